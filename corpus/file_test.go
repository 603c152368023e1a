package corpus_test

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/gold"
)

func fillWith(text string, result error) func(io.Writer) error {
	return func(w io.Writer) error {
		fmt.Fprint(w, text)
		return result
	}
}

func TestWriteFileReplacesOnlyOnSuccess(t *testing.T) {
	for _, base := range []string{"a.txt", "a.txt.GZ"} {
		dir := t.TempDir()
		name, failure := filepath.Join(dir, base), errors.New("failure")
		if err := corpus.WriteFile(name, fillWith("old", nil)); err != nil {
			t.Fatal(err)
		}
		if err := corpus.WriteFile(name, fillWith(strings.Repeat("new", 1e5), failure)); !errors.Is(err, failure) {
			t.Errorf("error %v, want %v", err, failure)
		}
		data, err := gold.ReadFile(name, io.ReadAll)
		if files, _ := os.ReadDir(dir); err != nil || string(data) != "old" || len(files) != 1 {
			t.Errorf("%s holds %.20q, error %v, in a folder of %d files", base, data, err, len(files))
		}
	}
}

func TestWriteFileKeepsLinksAndPermissions(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs Unix permissions")
	}
	file, link := filepath.Join(t.TempDir(), "private"), filepath.Join(t.TempDir(), "link")
	if err := errors.Join(os.WriteFile(file, nil, 0o600), os.Symlink(file, link), corpus.WriteFile(link, fillWith("new", nil))); err != nil {
		t.Fatal(err)
	}
	if info, err := os.Stat(file); err != nil || info.Size() != 3 || info.Mode().Perm() != 0o600 {
		t.Errorf("the linked file is %v, error %v", info, err)
	}
}

func TestWriteFileErrorNamesTheFile(t *testing.T) {
	name := filepath.Join(t.TempDir(), "missing", "a.txt")
	if err := corpus.WriteFile(name, fillWith("", nil)); !errors.Is(err, fs.ErrNotExist) || !strings.Contains(err.Error(), name) {
		t.Errorf("error %v", err)
	}
}

func TestInFile(t *testing.T) {
	cause := errors.New("bad")
	for want, err := range map[string]error{
		"a: bad":                   cause,
		"a: line 2, column 3: bad": &corpus.ParseError{Line: 2, Column: 3, Err: cause},
		"a: unit 1: line 2: bad":   fmt.Errorf("unit 1: %w", &corpus.ParseError{Line: 2, Err: cause}),
		"b: bad":                   corpus.InFile("b", cause),
	} {
		if got := corpus.InFile("a", err); got.Error() != want || !errors.Is(got, cause) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
