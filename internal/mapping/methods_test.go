package mapping_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"

	"github.com/bitext/bitext/align"
	"github.com/bitext/bitext/align/anchor"
	"github.com/bitext/bitext/align/brown"
	"github.com/bitext/bitext/align/charalign"
	"github.com/bitext/bitext/align/dkvec"
	"github.com/bitext/bitext/align/eval"
	"github.com/bitext/bitext/align/galechurch"
	"github.com/bitext/bitext/align/kayroscheisen"
	"github.com/bitext/bitext/align/kvec"
	"github.com/bitext/bitext/align/simard"
	"github.com/bitext/bitext/align/simr"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/corpus/corpustest"
	"github.com/bitext/bitext/internal/gold"
)

// These tests hold all the classic methods to the same demands.

var methods = []struct {
	name    string
	aligner align.Aligner
	// The least strict F1 on the sets baf-science, baf-verne and 1984-hu.
	floors [3]float64
}{
	{"galechurch", galechurch.Aligner{}, [3]float64{0.87, 0.25, 0.96}},
	{"brown", brown.Aligner{}, [3]float64{0.83, 0.55, 0.96}},
	{"simard", simard.Aligner{}, [3]float64{0.865, 0.5, 0.96}},
	{"anchor", anchor.Aligner{}, [3]float64{0.88, 0.76, 0.975}},
	{"kayroscheisen", kayroscheisen.Aligner{}, [3]float64{0.875, 0.7, 0.975}},
	{"charalign", charalign.Aligner{}, [3]float64{0.88, 0.76, 0.975}},
	{"kvec", kvec.Aligner{}, [3]float64{0.875, 0.7, 0.975}},
	{"dkvec", dkvec.Aligner{}, [3]float64{0.875, 0.65, 0.975}},
	{"dkvec by edits", dkvec.Aligner{EditDistance: true}, [3]float64{0.875, 0, 0.975}},
	{"simr", simr.Aligner{}, [3]float64{0.88, 0.75, 0.975}},
}

func eachMapper(t *testing.T, f func(t *testing.T, m align.Mapper)) {
	for _, m := range methods {
		if mapper, ok := m.aligner.(align.Mapper); ok {
			t.Run(m.name, func(t *testing.T) { f(t, mapper) })
		}
	}
}

func TestAccuracyOnGold(t *testing.T) {
	for k, set := range []string{"baf-science", "baf-verne", "1984-hu"} {
		texts := gold.Sentences(t, set)
		for _, m := range methods {
			if m.floors[k] == 0 {
				continue
			}
			var score eval.Score
			for _, text := range texts {
				beads, err := m.aligner.Align(t.Context(), text.Src, text.Tgt)
				if err != nil {
					t.Errorf("%s on %s: %v", m.name, text.Name, err)
				}
				score = score.Add(eval.Beads(text.Gold, beads).Strict)
			}
			if score.F1() < m.floors[k] {
				t.Errorf("%s on %s: %v, want an F1 of at least %v", m.name, set, score, m.floors[k])
			}
		}
	}
}

// checkMap fails unless half of the true points are within so many characters of a mapper's map.
func checkMap(t *testing.T, m align.Mapper, truth align.Map, src, tgt *corpus.Document, median float64) {
	t.Helper()
	got, err := m.Map(t.Context(), src, tgt)
	if err != nil {
		t.Fatal(err)
	}
	if e := eval.Map(src, tgt, truth, got); e.Quantile(0.5) > median || e.Quantile(0.9) > 10*median {
		t.Errorf("the median error is %.0f and the 9th decile %.0f, want at most %v and ten times that", e.Quantile(0.5), e.Quantile(0.9), median)
	}
}

func TestMappersNeedNoSentencesAndBearNoise(t *testing.T) {
	p := corpustest.Translation{Beads: 800, Merge: 0.1, Omit: 0.05}.Make(4)
	random := rand.New(rand.NewPCG(1, 1))
	scan := func(d *corpus.Document) *corpus.Document { // loses all full stops and misreads a letter in 50
		return &corpus.Document{Text: strings.Map(func(r rune) rune {
			switch {
			case r == '.' || r == '\n':
				return ' '
			case r >= 'a' && r <= 'z' && random.IntN(50) == 0:
				return 'l'
			}
			return r
		}, d.Text)}
	}
	src, tgt := scan(p.Src), scan(p.Tgt)
	eachMapper(t, func(t *testing.T, m align.Mapper) { checkMap(t, m, align.MapOf(p.Src, p.Tgt, p.Truth), src, tgt, 10) })
}

func TestMappersOnJapaneseAndEnglish(t *testing.T) {
	ja, en := gold.Lines(t, "scale", "kyoto.ja.gz"), gold.Lines(t, "scale", "kyoto.en.gz")
	for _, part := range [][2]int{{0, 6500}, {20_000, 20_500}, {300_000, 302_000}} {
		src, tgt := corpus.NewDocument(language.Japanese, ja[part[0]:part[1]]), corpus.NewDocument(language.English, en[part[0]:part[1]])
		var truth corpus.Alignment
		for i := range src.Sentences {
			truth = append(truth, corpus.Bead{Src: []int{i}, Tgt: []int{i}})
		}
		for _, m := range []align.Mapper{kvec.Aligner{}, dkvec.Aligner{}} {
			t.Run(fmt.Sprintf("%T from %d", m, part[0]), func(t *testing.T) { checkMap(t, m, align.MapOf(src, tgt, truth), src, tgt, 30) })
		}
	}
}

func TestUnrelatedTextsAreTooLittleEvidence(t *testing.T) {
	for _, beads := range []int{60, 600} {
		src, tgt := corpustest.Translation{Beads: beads}.Make(1).Src, corpustest.Translation{Beads: beads}.Make(2).Tgt
		for _, m := range methods {
			got, err := m.aligner.Align(t.Context(), src, tgt)
			if m.name == "galechurch" || m.name == "brown" { // lengths always give some alignment
				if s, g := align.Coverage(src, tgt, got); err != nil || beads > 100 && max(s, g) > 0.6 {
					t.Errorf("%s is sure of %.2f of %d unrelated sentences; error %v", m.name, max(s, g), beads, err)
				}
			} else if !errors.Is(err, align.ErrNoEvidence) {
				t.Errorf("%s on %d unrelated sentences: error %v, want ErrNoEvidence", m.name, beads, err)
			}
		}
	}
}

func TestMappersOnBlankAndNilDocuments(t *testing.T) {
	eachMapper(t, func(t *testing.T, m align.Mapper) {
		got, err := m.Map(t.Context(), &corpus.Document{Text: " "}, &corpus.Document{Text: "Eins."})
		if diff := cmp.Diff(align.Map{{}, {Src: 1, Tgt: 5}}, got); err != nil || diff != "" {
			t.Errorf("a blank source: %v\n%s", err, diff)
		}
		if _, err := m.Map(t.Context(), nil, &corpus.Document{}); err == nil {
			t.Error("a nil source: no error")
		}
	})
}

func TestUnicodeFormChangesNothing(t *testing.T) {
	p := corpustest.Translation{Beads: 300, Merge: 0.1, Omit: 0.05}.Make(5)
	accented := func(d *corpus.Document, form norm.Form) *corpus.Document {
		sentences := make([]string, len(d.Sentences))
		for i := range sentences {
			sentences[i] = form.String(strings.ReplaceAll(d.Sentence(i), "e", "é"))
		}
		return corpus.NewDocument(d.Lang, sentences)
	}
	for _, m := range methods {
		want, err1 := m.aligner.Align(t.Context(), accented(p.Src, norm.NFC), accented(p.Tgt, norm.NFC))
		got, err2 := m.aligner.Align(t.Context(), accented(p.Src, norm.NFD), accented(p.Tgt, norm.NFC))
		if diff := cmp.Diff(want, got); err1 != nil || err2 != nil || diff != "" {
			t.Errorf("%s: %v, %v\n%s", m.name, err1, err2, diff)
		}
	}
}

func TestBadParametersAreErrors(t *testing.T) {
	p := corpustest.Translation{Beads: 30}.Make(1)
	for _, a := range []align.Aligner{
		galechurch.Aligner{Ratio: -1}, galechurch.Aligner{Variance: math.NaN()}, brown.Aligner{Iterations: -1},
		simard.Aligner{Chance: 0.5}, kayroscheisen.Aligner{MinScore: 2}, kvec.Aligner{K: -1}, dkvec.Aligner{MinCount: -1},
		simr.Aligner{ChainSize: 2}, simr.Aligner{MaxAngle: math.NaN()},
	} {
		if _, err := a.Align(t.Context(), p.Src, p.Tgt); err == nil || errors.Is(err, align.ErrNoEvidence) {
			t.Errorf("%#v: error %v, want one about the parameter", a, err)
		}
	}
}

func TestExtremeParametersGiveAnAlignmentOrAnError(t *testing.T) {
	const most = math.MaxInt
	p := corpustest.Translation{Beads: 100}.Make(1)
	for _, a := range []align.Aligner{
		galechurch.Aligner{Ratio: 1e-4}, galechurch.Aligner{Ratio: 1e4, Variance: 1e-4}, galechurch.Aligner{Variance: 1e-320},
		brown.Aligner{Iterations: 1}, kayroscheisen.Aligner{Iterations: 1, MinCount: 1, MinScore: 1e-300}, kayroscheisen.Aligner{MinCount: most},
		kvec.Aligner{K: 1}, kvec.Aligner{K: most, MinCount: 1}, kvec.Aligner{MaxCount: 1}, dkvec.Aligner{MinCount: 1}, dkvec.Aligner{MinCount: most},
		simr.Aligner{ChainSize: most}, simr.Aligner{ChainSize: 3, MaxAmbiguity: most, MaxAngle: 9}, simr.Aligner{LexiconOnly: true},
	} {
		if beads, err := a.Align(t.Context(), p.Src, p.Tgt); err == nil && beads.Validate(p.Src, p.Tgt) != nil {
			t.Errorf("%#v: %v", a, beads.Validate(p.Src, p.Tgt))
		}
	}
}

func TestPlantedOmissionsComeBeforeFalseAlarms(t *testing.T) {
	text := gold.Sentences(t, "1984-ro")[0]
	for seed := range uint64(3) {
		p := gold.Plant(text, seed)
		m, err := simr.Aligner{}.Map(t.Context(), p.Src, p.Tgt)
		if err != nil {
			t.Fatal(err)
		}
		beads, err := align.GSA{}.Beads(t.Context(), p.Src, p.Tgt, m)
		if err != nil {
			t.Fatal(err)
		}
		for name, report := range map[string][]align.Omission{
			"ADOMIT": align.ADOMIT{}.Omissions(p.Src, p.Tgt, m), "Omissions": align.Omissions(p.Src, p.Tgt, beads),
		} {
			if n := p.Found(len(report), func(k int) ([]int, bool) { return report[k].Sentences, report[k].Inserted }); n < 9 {
				t.Errorf("seed %d: %s lists %d of 10 before a false alarm, want 9", seed, name, n)
			}
		}
	}
}

func BenchmarkAlign(b *testing.B) {
	for _, beads := range []int{100, 1000, 10_000} {
		p := corpustest.Translation{Beads: beads, Merge: 0.1, Omit: 0.02}.Make(1)
		for _, m := range methods {
			b.Run(fmt.Sprintf("%s/%d", m.name, beads), func(b *testing.B) {
				for b.Loop() {
					if _, err := m.aligner.Align(b.Context(), p.Src, p.Tgt); err != nil {
						b.Skip(err)
					}
				}
			})
		}
	}
}
