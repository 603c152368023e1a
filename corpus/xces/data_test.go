package xces_test

import (
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/corpus/xces"
	"github.com/bitext/bitext/internal/gold"
)

// TestSamples reads every file as links or else as sentences. The links of a
// file are counted by a plain search of its text.
func TestSamples(t *testing.T) {
	var links, texts int
	for _, format := range []string{"xces", "intertext", "xalign", "plug"} {
		root := gold.Path(t, "formats", format)
		err := fs.WalkDir(os.DirFS(root), ".", func(name string, e fs.DirEntry, err error) error {
			if err != nil || e.IsDir() || path.Ext(name) == ".tsv" || path.Ext(name) == ".md" {
				return err
			}
			name = filepath.Join(root, name)
			r, err := corpus.Open(name)
			if err != nil {
				return err
			}
			defer r.Close()
			file, err := io.ReadAll(r)
			if err != nil {
				return err
			}
			if data := string(file); strings.Contains(data, "<link") {
				links++
				checkLinks(t, name, data)
			} else if text, err := xces.ReadText(strings.NewReader(data)); err != nil || len(slices.DeleteFunc(text.IDs, isEmpty)) != strings.Count(data, "<s ") {
				t.Errorf("%s: %v, or not %d sentences", name, err, strings.Count(data, "<s "))
			} else {
				texts++
			}
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	if links == 0 || texts == 0 {
		t.Errorf("read %d files of links and %d of sentences", links, texts)
	}
}

func isEmpty(id string) bool { return id == "" }

func checkLinks(t *testing.T, name, data string) {
	want := strings.Count(data, "xtargets=") - strings.Count(data, "<wordLink") + strings.Count(data, `" type="alignment"`)
	for g, err := range xces.ReadLinks(strings.NewReader(data)) {
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		want -= len(g.Links)
		switch base := filepath.Base(name); {
		case base == "constructed.xml": // It comes with no sentences.
			continue
		case base == "svenprf.gold":
			g.SrcName, g.TgtName = "svenprf-src.xml", "svenprf-trg.xml"
		case strings.HasPrefix(base, "dmk-"): // The three files were renamed.
			g.SrcName, g.TgtName = strings.Replace(base, ".cn", "", 1), strings.Replace(base, ".bo", "", 1)
		}
		dir := filepath.Dir(name)
		if err := g.Load(os.DirFS(dir), os.DirFS(filepath.Dir(dir))); err != nil {
			t.Errorf("%s: %v", name, err)
		} else if a, err := g.Alignment(); err != nil || a.Validate(g.Src.Doc, g.Tgt.Doc) != nil {
			t.Errorf("%s: the alignment is not valid: %v", name, err)
		}
	}
	if want != 0 {
		t.Errorf("%s: %d links are missing", name, want)
	}
}
