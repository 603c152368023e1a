package xces_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/language"
	"pgregory.net/rapid"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/corpus/corpustest"
	"github.com/bitext/bitext/corpus/xces"
)

// folder returns files from their names and contents.
func folder(files ...string) fstest.MapFS {
	m := fstest.MapFS{}
	for pair := range slices.Chunk(files, 2) {
		m[pair[0]] = &fstest.MapFile{Data: []byte(pair[1])}
	}
	return m
}

// pairsOf returns each pair as "src|tgt", and each error.
func pairsOf(links string, roots ...fs.FS) (got []string) {
	for p, err := range xces.ReadPairs(strings.NewReader(links), roots...) {
		if err != nil {
			got = append(got, err.Error())
		} else {
			got = append(got, p.Src+"|"+p.Tgt)
		}
	}
	return got
}

const (
	english = `<text><teiHeader>Skip me</teiHeader><p id="p1"><s id="1">One.</s><s id="2">Two.</s></p><p><s id="3"><w id="w1">Three</w><w>!</w></s></p></text>`
	german  = `<text><p><s xml:id="a">Eins, zwei.</s> <s xml:id="b">Drei!</s><s id="c">Vier.</s></p></text>`
)

func TestFormatsOfLinks(t *testing.T) {
	root := folder("en.xml", english, "de.xml", german)
	want := []string{"One. Two.|Eins, zwei.", "Three !|Drei!", "|Vier."}
	for name, links := range map[string]string{
		"OPUS": `<cesAlign><linkGrp targType="s" fromDoc="en.xml.gz" toDoc="de.xml.gz">
			<link xtargets="1 2;a"/><link xtargets="3;b"/><link xtargets=";c"/></linkGrp></cesAlign>`,
		"InterText, with its sides reversed": `<linkGrp fromDoc="en.xml" toDoc="de.xml">
			<link type="1-2" xtargets="a;1 2" status="man"/><link xtargets="b;3"/></linkGrp>`,
		"Uplug, unclosed and unquoted": `<cesAlign fromDoc="C:\texts\en.xml" toDoc="/home/de.xml"><linkGrp>
			<link id=x xtargets="1 ; a"><link xtargets="2 ; a"><link xtargets="3 ; b"></linkGrp></cesAlign>`,
		"PLUG links to a paragraph": `<liuAlign fromDoc="en.xml" toDoc="de.xml"><sentLink xtargets="p1+2;a"/>
			<sentLink xtargets="3;b"><wordLink xtargets="w1+w2;w3"/></sentLink></liuAlign>`,
		"XAlign": `<TEI><teiHeader><ptr target="en.xml"/><ptr target="de.xml"/></teiHeader>
			<linkGrp><link targets="en.xml#1 en.xml#2 " type="linking" xml:id="l1"/></linkGrp>
			<linkGrp><link targets="de.xml#c" type="noCorresp"></linkGrp>
			<linkGrp><link targets="#l1 de.xml#a" type="alignment"/><link targets="en.xml#3 de.xml#b" type="alignment"/></linkGrp></TEI>`,
		"PLUG XML": `<PLUG><header/><corpus><align id=1><seg lang="en"><s>One.</s> <s>Two.</s></seg><seg lang="de">Eins, zwei.</seg></align>
			<align id=2><seg lang="de">Drei!</seg><seg lang="en">Three !</seg></align><align><seg lang="de">Vier.</seg></align></corpus></PLUG>`,
	} {
		if diff := cmp.Diff(want, pairsOf(links, root)); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func group(src, tgt, xtargets string) string {
	return `<linkGrp targType="s" fromDoc="` + src + `" toDoc="` + tgt + `"><link xtargets="` + xtargets + `"/></linkGrp>`
}

func TestABadDocumentIsNamedAndPassed(t *testing.T) {
	root := folder("en/1.xml", `<s id="1">A</s>`, "de/1.xml", `<s id="1">a</s>`, "en/2.xml", "<s id='1'>\n1 < 2</s>",
		"de/2.xml", `<s id="1">b</s>`, "en/3.xml", `<s id="1">C</s>`, "de/3.xml", `<s id="1">c</s>`)
	got := pairsOf("<cesAlign>"+group("en/1.xml", "de/1.xml", "1;1")+group("en/2.xml", "de/2.xml", "1;1")+group("en/3.xml", "de/3.xml", "1;1")+"</cesAlign>", root)
	if len(got) != 3 || got[0] != "A|a" || !strings.HasPrefix(got[1], "en/2.xml: line 2, column 3") || got[2] != "C|c" {
		t.Errorf("got %q", got)
	}
}

func TestOPUSZipFiles(t *testing.T) {
	var roots []fs.FS
	for lang, text := range map[string]string{"en": english, "de": german} {
		var b bytes.Buffer
		w := zip.NewWriter(&b)
		if err := errors.Join(w.AddFS(folder("Books/xml/"+lang+"/1.xml", text, "README", "")), w.Close()); err != nil {
			t.Fatal(err)
		}
		z, err := zip.NewReader(bytes.NewReader(b.Bytes()), int64(b.Len()))
		if err != nil {
			t.Fatal(err)
		}
		roots = append(roots, z)
	}
	if got := pairsOf(group("en/1.xml.gz", "de/1.xml.gz", "1 2 3;a b c"), roots...); !slices.Equal(got, []string{"One. Two. Three !|Eins, zwei. Drei! Vier."}) {
		t.Errorf("got %q", got)
	}
}

func TestFaultyLinks(t *testing.T) {
	root := folder("en.xml", english, "de.xml", german, "twice.xml", `<p><s id="1">A</s><s id="1">B</s></p>`, "plain.xml.gz", english)
	for links, want := range map[string]string{
		group("en.xml", "de.xml", "9;a"):      `link 1 points to "9", which en.xml lacks`,
		group("twice.xml", "de.xml", "1;a"):   "the ID of several sentences",
		group("en.xml", "de.xml", "1 a"):      "one semicolon",
		group("en.xml", "fr.xml", "1;a"):      `"fr.xml": file does not exist`,
		group("plain.xml", "de.xml", "1;a"):   "plain.xml.gz: not a gzip file",
		group("en.xml", "de.xml", "1;a")[:75]: "cut off",
		english:                               "has no links",
		"":                                    "empty",
	} {
		if got := pairsOf(links, root); len(got) != 1 || !strings.Contains(got[0], want) {
			t.Errorf("%s: got %q, want an error with %q", links, got, want)
		}
	}
}

// hugeFS claims that each of its files has 2 GiB.
type hugeFS struct{ files fs.FS }

type hugeFile struct{ fs.File }

type hugeInfo struct{ fs.FileInfo }

func (h hugeFS) Open(name string) (fs.File, error) {
	f, err := h.files.Open(name)
	return hugeFile{f}, err
}

func (f hugeFile) Stat() (fs.FileInfo, error) {
	info, err := f.File.Stat()
	return hugeInfo{info}, err
}

func (hugeInfo) Size() int64 { return 2 << 30 }

func TestHugeDocumentsAreRefusedUnread(t *testing.T) {
	g := xces.Group{SrcName: "en.xml", TgtName: "de.xml"}
	if err := g.Load(hugeFS{folder("en.xml", english, "de.xml", german)}); !errors.Is(err, corpus.ErrTooLarge) {
		t.Errorf("error %v", err)
	}
}

func TestHugeGzipFilesAreRefusedUnread(t *testing.T) {
	packed := "\x1F\x8B" + strings.Repeat("\x00", 3<<20) + "\x00\x00\x00\x80" // It says that it holds 2 GiB.
	g := xces.Group{SrcName: "en.xml", TgtName: "de.xml"}
	if err := g.Load(folder("en.xml.gz", packed, "de.xml", german)); !errors.Is(err, corpus.ErrTooLarge) {
		t.Errorf("error %v", err)
	}
}

// written returns the group that reads back from what write writes.
func written(t *rapid.T, write func(xces.Files) error) *xces.Group {
	var links, src, tgt bytes.Buffer
	if err := write(xces.Files{Links: &links, Src: &src, Tgt: &tgt, SrcName: "a&.xml", TgtName: "b.xml", InterText: rapid.Bool().Draw(t, "InterText")}); err != nil {
		t.Fatal(err)
	}
	for g, err := range xces.ReadLinks(&links) {
		if err == nil {
			err = g.Load(folder("a&.xml", src.String(), "b.xml", tgt.String()))
		}
		if err != nil {
			t.Fatal(err)
		}
		return g
	}
	t.Fatal("no links were read")
	return nil
}

// kept is what the format keeps of a text.
func kept(s string) string {
	return corpus.Collapse(strings.NewReplacer("\x01", "\uFFFD", "\f", " ").Replace(s))
}

func TestPairsReadBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := rapid.SliceOfN(corpustest.Pair().Filter(func(p corpus.Pair) bool { return p.Src+p.Tgt != "" }), 0, 5).Draw(t, "pairs")
		g := written(t, func(f xces.Files) error {
			return xces.WritePairs(f, language.English, language.German, corpus.Stream(want))
		})
		got, err := corpus.Collect(g.Pairs())
		for i, p := range want {
			want[i].Src, want[i].Tgt, want[i].Doc = kept(p.Src), kept(p.Tgt), "a&.xml"
			want[i].Shape = corpus.Shape{Src: min(1, len(p.Src)), Tgt: min(1, len(p.Tgt))}
		}
		if diff := cmp.Diff(want, got, corpustest.Equate()); err != nil || diff != "" {
			t.Fatal(err, diff)
		}
	})
}

func TestAlignmentReadsBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		src, tgt := corpustest.Document().Draw(t, "src"), corpustest.Document().Draw(t, "tgt")
		want := make(corpus.Alignment, 20)
		for i := range src.Sentences {
			b := &want[rapid.IntRange(0, 19).Draw(t, "bead")]
			b.Src, b.Confidence = append(b.Src, i), 0.75
		}
		for i := range tgt.Sentences {
			b := &want[rapid.IntRange(0, 19).Draw(t, "bead")]
			b.Tgt = append(b.Tgt, i)
		}
		want = slices.DeleteFunc(want, func(b corpus.Bead) bool { return b.Shape() == corpus.Shape{} })
		g := written(t, func(f xces.Files) error { return xces.WriteAlignment(f, src, tgt, want) })
		got, err := g.Alignment()
		if diff := cmp.Diff(want, got, corpustest.Equate()); err != nil || diff != "" || g.Src.Doc.Lang != src.Lang {
			t.Fatal(err, diff, g.Src.Doc.Lang)
		}
		for i := range src.Sentences {
			if got, want := g.Src.Doc.Sentence(i), kept(src.Sentence(i)); got != want {
				t.Fatalf("sentence %d is %q, want %q", i, got, want)
			}
		}
		for i, b := range src.Blocks {
			if len(g.Src.Doc.Blocks) != len(src.Blocks) || g.Src.Doc.Blocks[i].Kind != b.Kind {
				t.Fatalf("the blocks are %v, want %v", g.Src.Doc.Blocks, src.Blocks)
			}
		}
	})
}

func TestWriterRefusesBeadsOutsideTheDocuments(t *testing.T) {
	d := corpus.NewDocument(language.English, []string{"One."})
	if xces.WriteAlignment(xces.Files{Links: io.Discard, Src: io.Discard, Tgt: io.Discard}, d, d, corpus.Alignment{{Src: []int{1}}}) == nil {
		t.Error("no error")
	}
}

func FuzzRead(f *testing.F) {
	f.Add(group("a.xml", "b.xml", "p1 3;1"), english)
	f.Add(`<PLUG><align id=1><seg lang="en"><s>a</s></seg><seg>b</seg></align></PLUG>`, german)
	f.Add(`<TEI><ptr target="a.xml"/><ptr target="b.xml"/><link targets="#a #b" type="linking" id="l"/><link targets="#l #c" type="alignment"/></TEI>`, german)
	f.Fuzz(func(t *testing.T, links, text string) {
		for g, err := range xces.ReadLinks(strings.NewReader(links)) {
			if err != nil || g.Load(folder("a.xml", text, "b.xml", text)) != nil {
				continue
			}
			if a, err := g.Alignment(); err == nil {
				if err := errors.Join(g.Src.Doc.Validate(), g.Tgt.Doc.Validate(), a.Validate(g.Src.Doc, g.Tgt.Doc)); err != nil {
					t.Fatal(err)
				}
			}
		}
	})
}
