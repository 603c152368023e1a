package docpair

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/text/language"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/corpus/corpustest"
	"github.com/bitext/bitext/internal/gold"
)

const (
	english = "The office is closed on Sundays, and this is why you have to write to us."
	german  = "Das Büro ist sonntags geschlossen, und Sie müssen sich mit der Post an uns wenden."
	french  = "Le bureau est fermé le dimanche, et vous devez nous écrire pour les questions."
)

var enDe = Finder{SrcLang: language.English, TgtLang: language.German}

// tree makes files from names and texts in turn.
func tree(entries ...string) fstest.MapFS {
	fsys := fstest.MapFS{}
	for entry := range slices.Chunk(entries, 2) {
		fsys[entry[0]] = &fstest.MapFile{Data: []byte(entry[1])}
	}
	return fsys
}

func partners(r *Result) map[string]string {
	found := map[string]string{}
	for _, p := range r.Pairs {
		found[p.Src] = p.Tgt
	}
	return found
}

func checkPairs(t *testing.T, r *Result, err error, want map[string]string) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, partners(r), cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

// The texts are all alike, so only the names can tell.
func TestMarkers(t *testing.T) {
	want := map[string]string{
		"en/a.txt":            "de/a.txt",
		"en/de.txt":           "de/de.txt",
		"en/it/help.txt":      "de/it/help.txt",
		"b.en.txt":            "b.de.md",
		"c_EN.txt":            "c-de.txt",
		"docs/en-US/d.txt":    "docs/de_DE/D.TXT",
		"README.md":           "README.de.md",
		"e.txt":               "de/e.txt",
		"f (English) v2.txt":  "f (Deutsch) v2.txt",
		"g.html.en":           "g.html.de",
		"eng/h.txt":           "ger/h.txt",
		"en/i_en.txt":         "de/i_de.txt",
		"staff/it/m.en.txt":   "staff/it/m.de.txt",
		"staff/hr/m.en.txt":   "staff/hr/m.de.txt",
		"j.en":                "j.de",
		"k.php?lang=en.html":  "k.php?lang=de.html",
		"tour-de-france.txt":  "tour-de-france.de.txt",
		"en/caf\u00e9.txt":    "de/cafe\u0301.txt",
		"en.example.org/l.md": "de.example.org/l.md",
	}
	files := tree("fr/a.txt", english, "b.fr.txt", french, "docs/de-CH/d.txt", german, "README.fr.md", french, "lone.txt", french,
		".git/m.en.txt", english, ".git/m.de.txt", german, "de/~$a.docx", "lock", "logo.png", "\x89PNG", "program", "\x7fELF\x00\x00\xff")
	for src, tgt := range want {
		files[src], files[tgt] = &fstest.MapFile{Data: []byte(english)}, &fstest.MapFile{Data: []byte(german)}
	}
	r, err := enDe.Within(t.Context(), files)
	checkPairs(t, r, err, want)
	if len(r.UnpairedSrc)+len(r.UnpairedTgt)+len(r.Unreadable) > 0 {
		t.Errorf("left over: %q, %q, %v", r.UnpairedSrc, r.UnpairedTgt, r.Unreadable)
	}
}

func TestMarkersInTwoTrees(t *testing.T) {
	src := tree("a_en.txt", english, "b.txt", english, "de.txt", english, "fr.txt", english, "c.txt", english, "a_fr.txt", french)
	tgt := tree("a_de.txt", german, "b.de.txt", german, "de.txt", german, "fr.txt", german, "c.html", german)
	for _, f := range []Finder{enDe, {SrcLang: language.English}} {
		r, err := f.Between(t.Context(), src, tgt)
		checkPairs(t, r, err, map[string]string{"a_en.txt": "a_de.txt", "b.txt": "b.de.txt", "de.txt": "de.txt", "fr.txt": "fr.txt", "c.txt": "c.html"})
	}
	if _, err := enDe.Between(t.Context(), tgt, src); err == nil || !strings.Contains(err.Error(), "swap") {
		t.Errorf("swapped trees give %v", err)
	}
}

func TestLanguageLinks(t *testing.T) {
	page := func(text, link string) string { return "<html>" + link + "<p>" + text }
	r, err := enDe.Within(t.Context(), tree(
		"ships.html", page(english, `<link rel="alternate" hreflang="de-DE" href="https://example.org/z/schiffe/">`),
		"z/schiffe/index.html", page(german, ""),
		"prices.html", page(english, ""),
		"y/geb\u00fchr.html", page(german, `<a href="../prices.html#top">In English</a>`),
		"times.html", page(english, `<a href="/an%20und%20ab"><img src="flag.png" alt="Deutsch"></a>`),
		"an und ab.html", page(german, ""),
		"choice.html", page("", `<a href="u.html">EN</a> <a href="a.html">DE</a>`),
		"u.html", page(english, ""),
		"a.html", page(german, ""),
	))
	checkPairs(t, r, err, map[string]string{
		"ships.html": "z/schiffe/index.html", "prices.html": "y/geb\u00fchr.html", "times.html": "an und ab.html", "u.html": "a.html",
	})
}

func TestLinksToTheHomePageCountForNothing(t *testing.T) {
	home, a, b := &file{side: target}, &file{side: source}, &file{side: source, index: 1}
	if hints := linkHints([][2]*file{{a, home}, {b, home}}); len(hints) > 0 {
		t.Errorf("hints: %v", hints)
	}
}

func madeUp(n int) (src, tgt []string) {
	for i := range n {
		p := corpustest.Translation{Beads: 12, Merge: 0.1}.Make(uint64(i))
		src, tgt = append(src, p.Src.Text), append(tgt, p.Tgt.Text)
	}
	return src, tgt
}

func TestContentOutweighsNamesThatMislead(t *testing.T) {
	src, tgt := madeUp(60)
	c := gold.Shuffled(src, tgt, ".txt", true)
	var last [2]int
	r, err := Finder{Progress: func(done, total int) { last = [2]int{done, total} }}.Between(t.Context(), c.Src, c.Tgt)
	checkPairs(t, r, err, c.Truth)
	if len(r.UnpairedSrc) != 6 || len(r.UnpairedTgt) != 6 || last[0] != last[1] || last[0] == 0 {
		t.Errorf("unpaired: %q and %q; progress ends at %v", r.UnpairedSrc, r.UnpairedTgt, last)
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	again, _ := Finder{}.Between(t.Context(), c.Src, c.Tgt)
	if diff := cmp.Diff(r, again); diff != "" {
		t.Errorf("on one core (-want +got):\n%s", diff)
	}
}

func TestDocuments(t *testing.T) {
	var sides [2][]*corpus.Document
	want := map[string]string{}
	for i := range 8 {
		p := corpustest.Translation{Beads: 12}.Make(uint64(i))
		p.Src.ID, p.Tgt.ID = fmt.Sprint("s", i), fmt.Sprint("t", i)
		sides[source], sides[target] = append(sides[source], p.Src), slices.Insert(sides[target], 0, p.Tgt)
		want[p.Src.ID] = p.Tgt.ID
	}
	r, err := Finder{}.Documents(t.Context(), append(sides[source], &corpus.Document{}), sides[target])
	checkPairs(t, r, err, want)
	r, err = Finder{}.Documents(t.Context(), sides[source], nil)
	checkPairs(t, r, err, nil)

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := (Finder{}).Documents(ctx, sides[source], sides[target]); !errors.Is(err, context.Canceled) {
		t.Errorf("after cancelling: %v", err)
	}
	if _, err := (Finder{}).Documents(t.Context(), []*corpus.Document{{Sentences: []corpus.Span{{End: 3}}}}, nil); err == nil {
		t.Error("a sentence outside the text is accepted")
	}
}

func TestBadFilesAreReportedAndPassed(t *testing.T) {
	r, err := enDe.Between(t.Context(), tree("a.txt", english, "b.txt", english, "c.txt", ""), tree("a.txt", german, "b.txt", "B\xfcro", "c.txt", ""))
	checkPairs(t, r, err, map[string]string{"a.txt": "a.txt"})
	if len(r.Unreadable) != 1 || !errors.Is(r.Unreadable[0].Err, corpus.ErrEncoding) || !strings.Contains(r.Unreadable[0].Err.Error(), "b.txt: line 1") {
		t.Errorf("unreadable: %v", r.Unreadable)
	}
	if _, err := (Finder{}).Within(t.Context(), tree()); err == nil {
		t.Error("one tree and no languages is accepted")
	}
}

func FuzzNamesAndLinks(f *testing.F) {
	f.Add("en-US/a.en.html.gz", "de/a", `<a href="//x/../de/a?q" hreflang="de">`)
	f.Fuzz(func(t *testing.T, a, b, page string) {
		files := enDe.sortByMarkers([]*file{{name: a}, {name: b}}, 1)
		p, err := scanPage(strings.NewReader(page))
		if err != nil {
			t.Fatal(err)
		}
		for _, file := range files {
			file.anchors = p.anchors
		}
		if n := max(len(linkHints(enDe.languageLinks(files))), len(nameHints(files))); n > 1 {
			t.Errorf("two files make %d pairs", n)
		}
	})
}
