package tmx_test

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/language"
	"pgregory.net/rapid"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/corpus/corpustest"
	"github.com/bitext/bitext/tmx"
)

// xmlText generates text without the characters that only a segment can hold.
func xmlText() *rapid.Generator[string] {
	return rapid.Map(corpustest.Text(), strings.NewReplacer("\x01", "", "\f", "").Replace)
}

// drawSegment draws content that the DTD allows in a segment or, if code is set, in a native code.
func drawSegment(t *rapid.T, depth int, code bool) (s tmx.Segment) {
	names := []string{"bpt", "ept", "ph", "it", "ut", "hi"}
	if code {
		names = []string{"sub"}
	}
	s = tmx.Plain(corpustest.Text().Draw(t, "text"))
	for range rapid.IntRange(0, depth).Draw(t, "elements") {
		n := tmx.Node{Name: rapid.SampledFrom(names).Draw(t, "name")}
		n.Attrs = map[string][]tmx.Attr{"bpt": {{Name: "i", Value: "1"}}, "ept": {{Name: "i", Value: "1"}}, "it": {{Name: "pos", Value: "begin"}}}[n.Name]
		n.Content = drawSegment(t, depth-1, n.IsCode())
		s = append(append(s, n), tmx.Plain(corpustest.Text().Draw(t, "text"))...)
	}
	return s
}

func drawMeta(t *rapid.T) (m tmx.Meta) {
	if rapid.Bool().Draw(t, "attribute") {
		m.Attrs = []tmx.Attr{{Name: "creationid", Value: xmlText().Draw(t, "value")}}
	}
	for _, note := range rapid.SliceOfN(rapid.Bool(), 0, 3).Draw(t, "notes") {
		if text := xmlText().Draw(t, "text"); note {
			m.Notes = append(m.Notes, tmx.Note{Text: text, After: len(m.Props)})
		} else {
			m.Props = append(m.Props, tmx.Prop{Type: "x-any", Text: text, Attrs: []tmx.Attr{{Name: "xml:lang", Value: "en"}}})
		}
	}
	return m
}

func anyUnit() *rapid.Generator[tmx.Unit] {
	return rapid.Custom(func(t *rapid.T) tmx.Unit {
		u := tmx.Unit{ID: xmlText().Draw(t, "id"), SrcLang: rapid.SampledFrom([]string{"", "*all*"}).Draw(t, "srclang"), Meta: drawMeta(t)}
		for _, lang := range rapid.SliceOfN(rapid.SampledFrom([]string{"en", "DE_de", "CS-01"}), 1, 3).Draw(t, "languages") {
			u.Variants = append(u.Variants, tmx.Variant{Lang: lang, Meta: drawMeta(t), Segment: drawSegment(t, 2, false)})
		}
		return u
	})
}

func TestUnitsReadBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		h, want := tmx.Header{SrcLang: "EN_us", Meta: drawMeta(t)}, rapid.SliceOfN(anyUnit(), 0, 3).Draw(t, "units")
		gotHeader, got, err := readAll(writeAll(t, h, want))
		h.Version, gotHeader.Attrs = "1.4", gotHeader.Attrs[:len(h.Attrs)] // The writer adds those that are required.
		if diff := cmp.Diff(h, gotHeader, corpustest.Equate()) + cmp.Diff(want, got, corpustest.Equate()); err != nil || diff != "" {
			t.Fatal(err, diff)
		}
	})
}

func TestPairsReadBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := rapid.SliceOfN(corpustest.Pair(), 0, 5).Draw(t, "pairs")
		for i := range want {
			want[i].ID, want[i].Doc, want[i].Shape = strconv.Itoa(i), xmlText().Draw(t, "doc"), corpus.Shape{Src: i, Tgt: i % 2}
		}
		tgt := language.Make(rapid.SampledFrom([]string{"de", "en", "en-GB"}).Draw(t, "target"))
		var b bytes.Buffer
		if err := tmx.WritePairs(&b, language.English, tgt, corpus.Stream(want)); err != nil {
			t.Fatal(err)
		}
		got, err := corpus.Collect(tmx.ReadPairs(&b, language.English, tgt))
		if _, lacking := errors.AsType[*tmx.LanguageError](err); lacking &&
			(!slices.ContainsFunc(want, func(p corpus.Pair) bool { return p.Src != "" }) || !slices.ContainsFunc(want, func(p corpus.Pair) bool { return p.Tgt != "" })) {
			return
		}
		if diff := cmp.Diff(want, got, corpustest.Equate()); err != nil || diff != "" {
			t.Fatal(err, diff)
		}
	})
}

func TestWriterFailures(t *testing.T) {
	broken := errors.New("broken")
	var b bytes.Buffer
	err := tmx.WritePairs(&b, language.English, language.German, func(yield func(corpus.Pair, error) bool) {
		_ = yield(corpus.Pair{Src: "a", Tgt: "b"}, nil) && yield(corpus.Pair{}, broken)
	})
	if _, units, readErr := readAll(b.Bytes()); !errors.Is(err, broken) || len(units) != 1 || !errors.Is(readErr, io.ErrUnexpectedEOF) {
		t.Errorf("a failed stream gives %v, and reads as %d units and %v", err, len(units), readErr)
	}
	r, w := io.Pipe()
	r.CloseWithError(broken)
	if err := tmx.NewWriter(w, tmx.Header{}).Close(); !errors.Is(err, broken) {
		t.Errorf("a failed file gives %v", err)
	}
	if tmx.NewWriter(io.Discard, tmx.Header{}).Write(tmx.Unit{Meta: tmx.Meta{Attrs: []tmx.Attr{{Name: `a="1" b`}}}}) == nil {
		t.Error("markup was taken for the name of an attribute")
	}
}

func TestMergeKeepsEverySentenceOnce(t *testing.T) {
	numbered := func(lang language.Tag, n int) *corpus.Document {
		var sentences []string
		for i := range n {
			sentences = append(sentences, lang.String()+strconv.Itoa(i))
		}
		return corpus.NewDocument(lang, sentences)
	}
	rapid.Check(t, func(t *rapid.T) {
		src := numbered(language.English, rapid.IntRange(0, 6).Draw(t, "sentences"))
		var targets []tmx.Target
		for _, lang := range []language.Tag{language.German, language.French} {
			target := tmx.Target{Doc: numbered(lang, rapid.IntRange(0, 6).Draw(t, "sentences")), Beads: make(corpus.Alignment, 6)}
			for i := range src.Sentences {
				b := &target.Beads[rapid.IntRange(0, 5).Draw(t, "bead")]
				b.Src = append(b.Src, i)
			}
			for i := range target.Doc.Sentences {
				b := &target.Beads[rapid.IntRange(0, 5).Draw(t, "bead")]
				b.Tgt = append(b.Tgt, i)
			}
			target.Beads = slices.DeleteFunc(target.Beads, func(b corpus.Bead) bool { return b.Shape() == corpus.Shape{} })
			targets = append(targets, target)
		}
		unitOf := map[string]string{}
		for u, err := range tmx.Merge(src, targets...) {
			for _, sentence := range strings.Fields(strings.Join(texts([]tmx.Unit{u}), " ")) {
				if unitOf[sentence] != "" || err != nil {
					t.Fatalf("%s is in two units, or %v", sentence, err)
				}
				unitOf[sentence] = u.ID
			}
		}
		for _, target := range targets {
			for p := range target.Beads.Pairs(src, target.Doc) {
				sentences := strings.Fields(p.Src + " " + p.Tgt)
				if slices.ContainsFunc(sentences, func(s string) bool { return unitOf[s] == "" || unitOf[s] != unitOf[sentences[0]] }) {
					t.Fatalf("the bead %v is not in one unit: %v", sentences, unitOf)
				}
			}
		}
	})
}

func TestStoredMemoryOpens(t *testing.T) {
	got, err := corpus.Collect(tmx.ReadPairs(bytes.NewReader(readFile(t, "testdata", "pairs.tmx")), language.Und, language.Und))
	want := []corpus.Pair{{ID: "1", Src: "=One.\vTwo.", Tgt: "Eins, zwei.", Confidence: 0.75, Shape: corpus.Shape{Src: 2, Tgt: 1}, Doc: "mill.txt"}, {Tgt: "Drei."}}
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Error(err, diff)
	}
}
