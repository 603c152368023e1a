package corpus_test

import (
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/language"
	"pgregory.net/rapid"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/corpus/corpustest"
)

type beadFormat struct {
	read  func(io.Reader) (corpus.Alignment, error)
	write func(io.Writer, corpus.Alignment) error
}

var (
	beadFile   = beadFormat{corpus.ReadBeads, corpus.WriteBeads}
	ladderFile = beadFormat{corpus.ReadLadder, corpus.WriteLadder}
)

func (f beadFormat) checkRoundTrip(t rapid.TB, want corpus.Alignment) {
	var file strings.Builder
	if err := f.write(&file, want); err != nil {
		t.Fatal(err)
	}
	got, err := f.read(strings.NewReader(file.String()))
	if diff := cmp.Diff(want, got, corpustest.IgnoreConfidence()); err != nil || diff != "" {
		t.Fatalf("error %v, beads (-want +got):\n%s", err, diff)
	}
}

func TestBeadFilesRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a := corpustest.Translation{Beads: 20, Merge: 0.3, Omit: 0.3}.Generator().Draw(t, "text").Truth
		beadFile.checkRoundTrip(t, a)
		ladderFile.checkRoundTrip(t, a)
	})
}

func TestBeadFilesAsTyped(t *testing.T) {
	want := corpus.Alignment{{Src: []int{0, 1}, Tgt: []int{0}, Confidence: 0.5}, {Tgt: []int{1}}}
	for text, format := range map[string]beadFormat{
		"[0, 1]:[0]:0.5\n[]:[1]\n":                           beadFile,
		"\ufeff[1,0] : [0] : 0.5\r\n\r\n[]:[]\r\n[ ]:[1]:-3": beadFile,
		"0\t0\t0.5\n2\t1\t-0.3\n2\t2\t0\n":                   ladderFile,
		"\ufeff0 0 0.5\r\r2 1\r2 2":                          ladderFile,
	} {
		got, err := format.read(strings.NewReader(text))
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%q: error %v, beads (-want +got):\n%s", text, err, diff)
		}
	}
}

func TestBeadFileErrorsGiveTheLine(t *testing.T) {
	for text, format := range map[string]beadFormat{
		"[0]:[0]\n[1]":      beadFile,
		"[0]:[0]\n[-1]:[1]": beadFile,
		"[0]:[0]\n\xff":     beadFile,
		"3 3\n2 4":          ladderFile,
		"0 0\n1":            ladderFile,
		"0 0\n1 999999999":  ladderFile,
	} {
		_, err := format.read(strings.NewReader(text))
		if pe, ok := errors.AsType[*corpus.ParseError](err); !ok || pe.Line != 2 {
			t.Errorf("%q: error %v, want one on line 2", text, err)
		}
	}
}

func TestLadderRefusesCrossingBeads(t *testing.T) {
	var file strings.Builder
	err := corpus.WriteLadder(&file, corpus.Alignment{{Src: []int{0}, Tgt: []int{1}}, {Src: []int{1}, Tgt: []int{0}}})
	if !errors.Is(err, corpus.ErrNotMonotone) || file.Len() > 0 {
		t.Errorf("wrote %q with error %v", file.String(), err)
	}
}

func TestReadSentencesKeepsEmptyLines(t *testing.T) {
	d, err := corpus.ReadSentences(strings.NewReader("\ufeffOne.\r\n\r\nThree."), language.English)
	if diff := cmp.Diff(corpus.NewDocument(language.English, []string{"One.", "", "Three."}), d, corpustest.Equate()); err != nil || diff != "" {
		t.Errorf("error %v, document (-want +got):\n%s", err, diff)
	}
}

func (f beadFormat) fuzz(fz *testing.F, seed string) {
	fz.Add(seed)
	fz.Fuzz(func(t *testing.T, text string) {
		if a, err := f.read(strings.NewReader(text)); err == nil && (len(a) == 0 || len(a[0].Src)+len(a[0].Tgt) < 1000) {
			f.checkRoundTrip(t, a[:min(len(a), 1)])
		}
	})
}

func FuzzReadBeads(f *testing.F)  { beadFile.fuzz(f, "[0, 1]:[2]:0.5\n[]:[3]\n") }
func FuzzReadLadder(f *testing.F) { ladderFile.fuzz(f, "0\t0\t0.5\n2\t1\n") }
