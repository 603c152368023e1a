package gold

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/corpus"
)

// A Text is a document, its translation and their reference alignment. The
// documents' IDs are their paths.
type Text struct {
	Name     string
	Src, Tgt *corpus.Document
	Gold     corpus.Alignment
}

// Sentences returns the texts of a sentence alignment set, such as
// "textberg-dev". It skips the test if the data is not there.
func Sentences(tb testing.TB, set string) []Text {
	tb.Helper()
	texts, err := ReadSet(Path(tb, "sentence", set))
	if err != nil {
		tb.Fatal(err)
	}
	return texts
}

// Lines returns the lines of a file in the evaluation data, which may be
// compressed. It skips the test if the data is not there.
func Lines(tb testing.TB, elem ...string) []string {
	tb.Helper()
	d, err := readDocument(Path(tb, elem...), language.Und)
	if err != nil {
		tb.Fatal(err)
	}
	lines := make([]string, len(d.Sentences))
	for i, s := range d.Sentences {
		lines[i] = s.Of(d.Text)
	}
	return lines
}

// ReadSet reads a folder that holds NAME.src, NAME.tgt and NAME.gold for each
// text, and the languages in meta.json.
func ReadSet(dir string) ([]Text, error) {
	data, err := os.ReadFile(filepath.Join(dir, "meta.json"))
	if err != nil {
		return nil, err
	}
	var meta struct{ Src, Tgt language.Tag }
	if err := json.Unmarshal(data, &meta); err != nil {
		return nil, fmt.Errorf("%s: %w", dir, err)
	}
	files, err := filepath.Glob(filepath.Join(dir, "*.gold"))
	if err != nil {
		return nil, err
	}
	texts := make([]Text, len(files))
	for i, file := range files {
		stem := strings.TrimSuffix(file, ".gold")
		t := &texts[i]
		t.Name = filepath.Base(stem)
		if t.Src, err = readDocument(stem+".src", meta.Src); err != nil {
			return nil, err
		}
		if t.Tgt, err = readDocument(stem+".tgt", meta.Tgt); err != nil {
			return nil, err
		}
		if t.Gold, err = ReadFile(file, corpus.ReadBeads); err != nil {
			return nil, err
		}
	}
	return texts, nil
}

func readDocument(name string, lang language.Tag) (*corpus.Document, error) {
	d, err := ReadFile(name, func(r io.Reader) (*corpus.Document, error) { return corpus.ReadSentences(r, lang) })
	if err != nil {
		return nil, err
	}
	d.ID = name
	return d, nil
}

// ReadFile calls read on the named file, which may be compressed.
func ReadFile[T any](name string, read func(io.Reader) (T, error)) (T, error) {
	f, err := corpus.Open(name)
	if err != nil {
		var zero T
		return zero, err
	}
	defer f.Close()
	v, err := read(f)
	return v, corpus.InFile(name, err)
}
