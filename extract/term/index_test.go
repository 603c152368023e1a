package term_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/language"
	"pgregory.net/rapid"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/extract/term"
	"github.com/bitext/bitext/segment"
	"github.com/bitext/bitext/segment/morph"
)

func TestLookup(t *testing.T) {
	pairs := []corpus.Pair{{Src: "The COVID-19 test", Tgt: "x"}, {Src: "un café de l'hôtel", Tgt: "x"}, {Src: "内核 模块", Tgt: "x"}}
	for _, words := range []segment.Segmenter{segment.Fields(), segment.Words(language.Und)} {
		x := must(term.NewIndex(t.Context(), must(segment.Bitext(corpus.Stream(pairs), words, words)).Src()))
		for text, count := range map[string]int{
			"covid-19 TEST": 1, "covid - 19": 1, "cafe\u0301  de l’hôtel": 1, "内核模块": 1, "test un": 0, "covid test": 0, "": 0,
		} {
			if p := x.Lookup(text); p.Count != count || (p.Words == nil) != (count == 0) || p.Text != corpus.Collapse(text) {
				t.Errorf("%q: got %+v, want count %d", text, p, count)
			}
		}
	}
}

func TestLemmas(t *testing.T) {
	b := morph.Lemmatize(tagged("red/ADJ mice/NOUN/mouse", "red/ADJ mice/NOUN/mouse", "red/ADJ mouse/NOUN", "cat/NOUN"), nil, nil)
	both := []corpus.Link{{Src: 0, Tgt: 0}, {Src: 1, Tgt: 1}}
	c := must(term.NewCorpus(t.Context(), b, [][]corpus.Link{both, both, both, nil}))
	for _, form := range []string{"red mice", "red mouse"} {
		equal(t, 3, c.Src().Lookup(form).Count)
		equal(t, form, best(translate(t, c, term.Linked{}, form)))
	}
}

func TestOccurrencesAsBruteForceFinds(t *testing.T) {
	words := rapid.SliceOfN(rapid.SampledFrom([]string{"x", "y", "z"}), 0, 8)
	outer := t
	rapid.Check(t, func(t *rapid.T) {
		segments := []string{"x y z"}
		for _, s := range rapid.SliceOfN(words, 0, 6).Draw(t, "text") {
			segments = append(segments, strings.Join(s, " "))
		}
		x := newIndex(outer, segments...)
		inner := rapid.SliceOfN(rapid.SampledFrom([]corpus.WordID{0, 1, 2, term.Gap}), 0, 3).Draw(t, "inner")
		phrase := append(inner, 1)
		want := []term.Occurrence{}
		for i := range segments {
			text := x.Side().Words(i)
			for k := 0; k+len(phrase) <= len(text); k++ {
				if slices.EqualFunc(text[k:k+len(phrase)], phrase, func(got, w corpus.WordID) bool { return got == w || w == term.Gap }) {
					want = append(want, term.Occurrence{Segment: i, Token: k})
				}
			}
		}
		equal(t, want, x.Occurrences(phrase))
	})
}

func TestFunctionWordsComeFromTheText(t *testing.T) {
	b, links := bitext(madeUp(400)...)
	x := must(term.NewIndex(t.Context(), b.Src()))
	equal(t, []string{"a", "and", "in", "of", "the"}, slices.Sorted(slices.Values(x.StopWords())))
	equal(t, []string{"de", "du", "et", "la", "le"}, slices.Sorted(slices.Values(must(term.NewCorpus(t.Context(), b, links)).Tgt().StopWords())))
	equal(t, []string{"valve"}, must(x.WithStopWords(t.Context(), []string{" VALVE", "absent"})).StopWords())
	equal(t, 5, len(x.StopWords()))
	equal(t, []string{"whereas"}, must(term.NewIndex(t.Context(), tagged("ox/NOUN whereas/SCONJ ox/NOUN").Src())).StopWords())
}

func TestReadList(t *testing.T) {
	want := []string{"hard disk", "Smith, J. method", "café"}
	for _, text := range []string{
		"hard disk\nSmith, J. method\ncafé",
		"\uFEFF hard  disk \r\n\r\nSmith, J. method\r\nHard Disk\r\ncafé\r\n",
		"hard disk\tFestplatte\nSmith, J. method\tx\ncafé\ty\n",
		"My terms\nid,target,source\n1,x,hard disk\n2,y,\"Smith, J. method\"\n3,z,café\n",
		"Term\nhard disk\nSmith, J. method\ncafé",
		"\"hard disk\"\n\"Smith, J. method\"\n\"café\"\n",
		"hard disk\n\"Smith, J. method\"\ncafé\n",
		"# my terms\nhard disk\nSmith, J. method\ncafé",
	} {
		equal(t, want, must(term.ReadList(strings.NewReader(text))))
	}
	_, err := term.ReadList(strings.NewReader("a\nb\xFF"))
	if pe, ok := errors.AsType[*corpus.ParseError](err); !ok || pe.Line != 2 || !errors.Is(err, corpus.ErrEncoding) {
		t.Errorf("got %v", err)
	}
}

func FuzzReadList(f *testing.F) {
	f.Add("hard disk\r\nSmith, J.\n")
	f.Add("source;target\n\"a;b\";c\n")
	x := newIndex(f, "hard disk", "a; b")
	f.Fuzz(func(t *testing.T, text string) {
		list, _ := term.ReadList(strings.NewReader(text))
		for i, entry := range list {
			if entry == "" || entry != corpus.Collapse(entry) || slices.Contains(list[:i], entry) {
				t.Errorf("entry %q of %q", entry, list)
			}
			if p := x.Lookup(entry); p.Count != len(x.Occurrences(p.Words)) {
				t.Errorf("got %+v", p)
			}
		}
	})
}
