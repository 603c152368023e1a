package capture_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/language"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/corpus/capture"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func read(name, data string) (*corpus.Document, error) {
	return capture.Reader{}.Read(strings.NewReader(data), name, language.Und)
}

// outline has a line for each block, which starts with h, i or c and its level unless it is a paragraph.
func outline(doc *corpus.Document) string {
	var lines []string
	for _, b := range doc.Blocks {
		prefix := ""
		if b.Kind != corpus.Paragraph {
			prefix = fmt.Sprintf("%c%d ", " hic"[b.Kind], b.Level)
		}
		lines = append(lines, prefix+corpus.Collapse(b.Of(doc.Text)))
	}
	return strings.Join(lines, "\n")
}

// checkOutlines reads each key as a file of the given name, and wants its value as the outline.
func checkOutlines(t *testing.T, name string, cases map[string]string) {
	t.Helper()
	for data, want := range cases {
		doc, err := read(name, data)
		if err != nil {
			t.Errorf("%.300q: %v", data, err)
		} else if diff := cmp.Diff(want, outline(doc)); diff != "" {
			t.Errorf("%.300q (-want +got):\n%s", data, diff)
		}
	}
}

// checkRefused wants an error that has the name and the message, and wraps any kind given.
func checkRefused(t *testing.T, name, data, message string, kind ...error) {
	t.Helper()
	_, err := read(name, data)
	if err == nil || !strings.Contains(err.Error(), message) || !strings.Contains(err.Error(), name) || len(kind) > 0 && !errors.Is(err, kind[0]) {
		t.Errorf("%s, %.40q: got %v, want %q", name, data, err, message)
	}
}

func TestFilesAsSaved(t *testing.T) {
	for name, clean := range map[string]string{
		"a.txt":  "Привет, мир.\n\nВторой абзац.\n",
		"a.md":   "Привет, *мир*.\n\nВторой абзац.\n",
		"a.html": "<p>Привет, мир.\n<p>Второй абзац.\n",
		"a.xml":  "<?xml version='1.0' encoding='UTF-8'?>\n<text><p>Привет, мир.</p>\n<p>Второй абзац.</p></text>\n",
	} {
		const want = "Привет, мир.\nВторой абзац."
		checkOutlines(t, strings.ToUpper(name), map[string]string{
			clean: want, "\uFEFF" + clean: want, strings.ReplaceAll(clean, "\n", "\r\n"): want, strings.ReplaceAll(clean, "\n", "\r"): want,
			must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)): want,
			must(unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(clean)):    want,
		})
		koi8 := must(charmap.KOI8R.NewEncoder().String(clean))
		checkRefused(t, name, koi8, "encoding", corpus.ErrEncoding)
		var packed bytes.Buffer
		z := gzip.NewWriter(&packed)
		must(z.Write([]byte(koi8)))
		z.Close()
		doc := must(capture.Reader{Encoding: "koi8-r"}.FS(fstest.MapFS{name + ".gz": {Data: packed.Bytes()}}, name+".gz", language.Russian))
		if outline(doc) != want || doc.Lang != language.Russian || doc.ID != name+".gz" {
			t.Errorf("%s in KOI8-R, named: %+v", name, doc)
		}
	}
}

func TestFormatFromTheFirstBytes(t *testing.T) {
	checkOutlines(t, "download", map[string]string{
		"<!DOCTYPE html><h1>One</h1>":                "h1 One",
		`<?xml version="1.0"?><a><item>1</item></a>`: "i1 1",
		docx(`<w:p><w:r><w:t>Two</w:t></w:r></w:p>`): "Two",
		"<b> is a tag.": "<b> is a tag.",
		"":              "",
	})
}

func TestRefusals(t *testing.T) {
	checkRefused(t, "a.txt", "ok\nB\xfcro", "line 2, column 2")
	checkRefused(t, "a.txt", "%PDF-1.7", "pdftotext")
	checkRefused(t, "a.txt", docx(""), "ZIP")
	checkRefused(t, "a.doc", "\xD0\xCF\x11\xE0", "save it as DOCX")
	checkRefused(t, "a.tmx", `<?xml version="1.0"?><tmx/>`, "several languages")
	checkRefused(t, "a.xml", "<text>\n<p>Cut", "line 2")
	if _, err := capture.File("testdata/none.txt", language.Und); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file gives %v", err)
	}
	for name, data := range map[string]string{
		"a.html": strings.Repeat("<div>", 600),
		"a.md":   strings.Repeat("> ", 600) + "deep",
		"a.xml":  strings.Repeat("<a>", 300),
		"a.docx": docx(strings.Repeat("<w:tc>", 300)),
	} {
		checkRefused(t, name, data, "too large", corpus.ErrTooLarge)
	}
}

// Quadratic time would take minutes on any of these.
func TestRepetitiveInput(t *testing.T) {
	const size = 1 << 18
	for name, units := range map[string][]string{
		"a.md":   {"[", "[a](", "*a ", "a* ", "`", "a `` ` ", "<", "a <!-- ", "&", "[a]", "[^", "- ", "|", "\\", "a\n", "<div>\n\n", "**a* ", "] ", "a  \n"},
		"a.txt":  {"a", "a-\nb", "|a|\n", "\f1\n", "a   ", "1.\n", "+-", ". ", "a/", "word word word word word word word a-\n"},
		"a.html": {"<br>", "<script", "a<br>", "<p>", "<img alt=a>"},
	} {
		for _, unit := range units {
			doc, err := read(name, "x "+strings.Repeat(unit, size/len(unit)))
			if err != nil || !strings.HasPrefix(doc.Text, "x") {
				t.Errorf("%s, %q: %v", name, unit, err)
			}
		}
	}
}

// fuzz checks that whatever a format accepts is a sound document.
func fuzz(f *testing.F, name string, wrap func(string) string, seeds ...string) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, data string) {
		doc, err := read(name, wrap(data))
		if err != nil {
			return
		}
		if err := doc.Validate(); err != nil || !utf8.ValidString(doc.Text) {
			t.Fatalf("%v in %q", err, doc.Text)
		}
		var blocks []string
		for _, b := range doc.Blocks {
			blocks = append(blocks, b.Of(doc.Text))
		}
		if strings.Join(blocks, "\n\n") != doc.Text {
			t.Fatalf("the blocks %q do not make up %q", blocks, doc.Text)
		}
	})
}

func asIs(s string) string { return s }
