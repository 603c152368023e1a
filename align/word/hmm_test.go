package word

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/extract"
	"github.com/bitext/bitext/internal/hmm"
)

// halfShuffled returns 100 true pairs, and 100 whose targets belong to others.
func halfShuffled(pairs []corpus.Pair) []corpus.Pair {
	mixed := slices.Clone(pairs[:200])
	for k := range 100 {
		mixed[100+k].Tgt = pairs[100+(k+37)%100].Tgt
	}
	return mixed
}

// misjudged counts the results for halfShuffled that MinScore puts on the wrong side.
func misjudged(t *testing.T, results []Result) (n int) {
	t.Helper()
	for k, r := range results[:200] {
		if !(r.Score >= 0 && r.Score <= 1) || len(r.Posteriors) != len(r.Links) ||
			slices.ContainsFunc(r.Posteriors, func(p float64) bool { return !(p > 0 && p <= 1) }) {
			t.Fatalf("pair %d: %+v", k, r)
		}
		if (r.Score >= MinScore) != (k < 100) {
			n++
		}
	}
	return n
}

func TestScoresPartTrueFromShuffledPairs(t *testing.T) {
	pairs, _ := invented(4, 1200)
	mixed, rest := halfShuffled(pairs), pairs[200:]
	for name, results := range map[string][]Result{
		"alone":    must(HMM{}.Results(t.Context(), bitextOf(mixed))),
		"repeated": must(HMM{}.Results(t.Context(), bitextOf(slices.Repeat(mixed, 5))))[800:],
		"in more":  must(HMM{}.Results(t.Context(), bitextOf(slices.Concat(mixed, rest)))),
		"by model": must(must(HMM{}.Train(t.Context(), bitextOf(rest))).Results(t.Context(), bitextOf(mixed))),
	} {
		if n := misjudged(t, results); n > 6 {
			t.Errorf("%s: %d of 200 pairs are misjudged", name, n)
		}
	}
}

func TestLexiconSettlesWhatTheCorpusCannot(t *testing.T) {
	pairs, _ := invented(5, 100)
	b := bitextOf(append(pairs, corpus.Pair{Src: "Red kettles", Tgt: "bouilloires rouges"}))
	dictionary := extract.NewTable([]extract.Entry{{Src: "red", Tgt: "rouge"}, {Src: "kettles", Tgt: "Bouilloires"}})
	if got := show(must(HMM{Lexicon: dictionary}.Align(t.Context(), b))[100]); got != "0-1 1-0" {
		t.Errorf("with the lexicon: %s", got)
	}
	if got := show(must(HMM{}.Align(t.Context(), b))[100]); got == "0-1 1-0" {
		t.Errorf("the lexicon is not what gives %s", got)
	}
}

func TestOnePairGoesBySpelling(t *testing.T) {
	b := lines("Obama visited Berlin in 2013 | 2013 besuchte Обама Berlin")
	for _, a := range []Aligner{HMM{}, new(Model)} {
		got := must(a.Align(t.Context(), b))[0]
		if want := parse("0-2 2-3 4-0"); len(Intersection(got, want)) != len(want) {
			t.Errorf("%T: links %s lack some of %s", a, show(got), show(want))
		}
	}
}

func TestSplitKeepsEveryPairInEvenParts(t *testing.T) {
	pairs, _ := invented(6, 300)
	b := bitextOf(append(pairs, pairs[0], corpus.Pair{Src: "alone"}))
	parts := split(b, hmm.FirstCopies(b), 2500)
	if all := slices.Concat(parts...); len(all) != 300 || all[299] != 299 || !slices.IsSorted(all) || len(parts) != 4 {
		t.Fatalf("parts %v", parts)
	}
	for _, part := range parts {
		if len(part) < 65 || len(part) > 85 {
			t.Errorf("a part has %d of 300 pairs", len(part))
		}
	}
}

func TestSavedModelAlignsAsBefore(t *testing.T) {
	pairs, truth := invented(7, 1050)
	var reported *Model
	training, fresh := bitextOf(pairs[:1000]), bitextOf(pairs[1000:])
	must(HMM{Trained: func(m *Model) { reported = m }}.Align(t.Context(), training))
	model := must(HMM{}.Train(t.Context(), training))
	name := filepath.Join(t.TempDir(), "model")
	if err := model.Save(name); err != nil {
		t.Fatal(err)
	}
	loaded := must(LoadModel(name))
	for _, m := range []*Model{loaded, reported} {
		if !bytes.Equal(must(m.MarshalBinary()), must(os.ReadFile(name))) {
			t.Error("the same model has other bytes")
		}
	}
	want := must(model.Results(t.Context(), fresh))
	if diff := cmp.Diff(want, must(loaded.Results(t.Context(), fresh))); diff != "" {
		t.Errorf("the loaded model differs:\n%s", diff)
	}
	for k, p := range pairs[1000:] {
		if diff := cmp.Diff(want[k], loaded.AlignPair(strings.Fields(strings.ToUpper(p.Src)), strings.Fields(p.Tgt))); diff != "" {
			t.Fatalf("pair %d on its own differs:\n%s", k, diff)
		}
	}
	if got := errorRate(truth[1000:], must(loaded.Align(t.Context(), fresh))); got > 0.01 {
		t.Errorf("error rate %.3f on new pairs", got)
	}
	if right, wrong := loaded.Coverage(fresh), loaded.Coverage(fresh.Swap()); right < 0.99 || wrong != 0 {
		t.Errorf("coverage %v, and swapped %v", right, wrong)
	}
	if got := loaded.AlignPair(nil, []string{"a"}); got.Links != nil || got.Score != 0 {
		t.Errorf("an empty side gives %+v", got)
	}
}

// The file was trained on invented(8, 120). It must open in every release.
const storedModel = "testdata/version1.words"

func TestStoredModel(t *testing.T) {
	pairs, truth := invented(9, 50)
	if got := errorRate(truth, must(must(LoadModel(storedModel)).Align(t.Context(), bitextOf(pairs)))); got > 0.06 {
		t.Errorf("error rate %.3f", got)
	}
}

func TestDamagedModel(t *testing.T) {
	data := must(os.ReadFile(storedModel))
	for at := 0; at < len(data); at += 1 + at/8 {
		changed := slices.Clone(data)
		changed[at] ^= 4
		for how, bad := range map[string][]byte{"cut": data[:at], "changed": changed} {
			if err := new(Model).UnmarshalBinary(bad); !errors.Is(err, corpus.ErrDamaged) {
				t.Errorf("%s at byte %d: %v", how, at, err)
			}
		}
	}
	if _, err := LoadModel("doc.go"); !strings.Contains(fmt.Sprint(err), "doc.go") || !strings.Contains(fmt.Sprint(err), "not a bitext word model") {
		t.Errorf("another kind of file: %v", err)
	}
}

func BenchmarkAlignPair(b *testing.B) {
	pairs, _ := invented(10, 1001)
	model := must(HMM{}.Train(b.Context(), bitextOf(pairs[1:])))
	src, tgt := strings.Fields(pairs[0].Src), strings.Fields(pairs[0].Tgt)
	for b.Loop() {
		model.AlignPair(src, tgt)
	}
}

func TestLongPairThatRepeatsItself(t *testing.T) {
	pairs, truth := invented(13, 500)
	const copies = 120
	p := pairs[0]
	n, m := len(strings.Fields(p.Src)), len(strings.Fields(p.Tgt))
	var want []corpus.Link
	for k := range copies {
		for _, l := range truth[0] {
			want = append(want, corpus.Link{Src: k*n + l.Src, Tgt: k*m + l.Tgt})
		}
	}
	pairs[0] = corpus.Pair{Src: strings.Repeat(p.Src+" ", copies), Tgt: strings.Repeat(p.Tgt+" ", copies)}
	if got := errorRate([][]corpus.Link{want}, must(HMM{}.Align(t.Context(), bitextOf(pairs)))); got > 0.05 {
		t.Errorf("error rate %.3f", got)
	}
}
