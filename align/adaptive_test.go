package align_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"
	"pgregory.net/rapid"

	"github.com/bitext/bitext/align"
	"github.com/bitext/bitext/align/aligntest"
	"github.com/bitext/bitext/align/eval"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/corpus/corpustest"
	"github.com/bitext/bitext/extract"
	"github.com/bitext/bitext/internal/gold"
)

func invented(beads int, seed uint64) gold.Text {
	p := corpustest.Translation{Beads: beads, Merge: 0.1}.Make(seed)
	return gold.Text{Src: p.Src, Tgt: p.Tgt, Gold: p.Truth}
}

func document(sentences ...string) *corpus.Document {
	return corpus.NewDocument(language.Und, sentences)
}

// rewritten returns d with f applied to each sentence.
func rewritten(d *corpus.Document, f func(string) string) *corpus.Document {
	sentences := make([]string, len(d.Sentences))
	for i := range sentences {
		sentences[i] = f(d.Sentence(i))
	}
	return document(sentences...)
}

// inGeorgian leaves a sentence no letter or digit in common with its source.
func inGeorgian(s string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r >= 'a' && r <= 'z':
			return 'ა' + r - 'a'
		case r >= '0' && r <= '9':
			return 'ა' + r - '0'
		}
		return r
	}, strings.ToLower(s))
}

func mustAlign(tb testing.TB, a align.Aligner, src, tgt *corpus.Document) corpus.Alignment {
	tb.Helper()
	beads, err := a.Align(tb.Context(), src, tgt)
	if err == nil {
		err = beads.Validate(src, tgt)
	}
	if err != nil {
		tb.Fatal(err)
	}
	return beads
}

func strictF1(tb testing.TB, a align.Aligner, texts ...gold.Text) float64 {
	tb.Helper()
	var score eval.Score
	for _, t := range texts {
		score = score.Add(eval.Beads(t.Gold, mustAlign(tb, a, t.Src, t.Tgt)).Strict)
	}
	return score.F1()
}

func outline(beads corpus.Alignment) string {
	var parts []string
	for _, b := range beads {
		parts = append(parts, fmt.Sprintf("%v:%v", b.Src, b.Tgt))
	}
	return strings.Join(parts, " ")
}

func TestAdaptiveConformance(t *testing.T) {
	aligntest.Check(t, align.Adaptive{})
	aligntest.Check(t, align.Adaptive{Monotone: true, MaxShape: corpus.Shape{Src: 1}})
}

func TestAdaptiveKeepsItsLimits(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		p := corpustest.Translation{Beads: rapid.IntRange(1, 60).Draw(rt, "beads"), Merge: 0.3, Omit: 0.1}.Generator().Draw(rt, "texts")
		text := gold.Text{Src: p.Src, Tgt: p.Tgt}
		if rapid.Bool().Draw(rt, "shuffle") {
			text = text.Rearrange(gold.Target, rapid.Permutation(gold.Range(0, len(p.Tgt.Sentences))).Draw(rt, "order"))
		}
		a := align.Adaptive{
			Monotone: rapid.Bool().Draw(rt, "monotone"),
			MaxShape: corpus.Shape{Src: rapid.IntRange(1, 8).Draw(rt, "src"), Tgt: rapid.IntRange(1, 8).Draw(rt, "tgt")},
		}
		beads := mustAlign(t, a, text.Src, text.Tgt)
		if a.Monotone && !beads.Monotone() {
			rt.Errorf("out of order: %s", outline(beads))
		}
		for _, b := range beads {
			if len(b.Src) > a.MaxShape.Src || len(b.Tgt) > a.MaxShape.Tgt || b.Confidence == 0 {
				rt.Errorf("bead %v", b)
			}
		}
	})
	if _, err := (align.Adaptive{MaxShape: corpus.Shape{Src: -1}}).Align(t.Context(), document("a"), document("b")); err == nil {
		t.Error("a negative MaxShape gives no error")
	}
}

func TestAdaptivePairsTinyTranslations(t *testing.T) {
	en := []string{"Good morning.", "The shop on the corner closed for good last winter.", "Why?", "Nobody here seems to know the reason.", "It is a pity."}
	for _, other := range [][]string{
		{"早上好。", "街角的那家商店去年冬天永远关门了。", "为什么？", "这里似乎没有人知道原因。", "真可惜。"},
		{"Доброе утро.", "Магазин на углу навсегда закрылся прошлой зимой.", "Почему?", "Причины здесь, похоже, никто не знает.", "Очень жаль."},
		{"สวัสดีตอนเช้า", "ร้านตรงหัวมุมปิดถาวรไปเมื่อฤดูหนาวที่แล้ว", "ทำไม", "ดูเหมือนไม่มีใครที่นี่รู้เหตุผล", "น่าเสียดาย"},
	} {
		for from := range en {
			for to := from + 1; to <= len(en); to++ {
				beads := mustAlign(t, align.Adaptive{}, document(en[from:to]...), document(other[from:to]...))
				if slices.ContainsFunc(beads, func(b corpus.Bead) bool { return b.Shape() != corpus.Shape{Src: 1, Tgt: 1} || b.Confidence < 0.5 }) {
					t.Errorf("%q: %v", other[from:to], beads)
				}
			}
		}
	}
}

func TestAdaptivePairsIdenticalTexts(t *testing.T) {
	for _, d := range []*corpus.Document{invented(300, 1).Src, document(slices.Repeat([]string{"Yes."}, 500)...), document("", "One.", "")} {
		for i, b := range mustAlign(t, align.Adaptive{}, d, d) {
			if !slices.Equal(b.Src, []int{i}) || !slices.Equal(b.Tgt, []int{i}) {
				t.Fatalf("of %d sentences, bead %d is %v", len(d.Sentences), i, b)
			}
		}
	}
}

func TestAdaptiveFindsAnExcerpt(t *testing.T) {
	whole := invented(3000, 2)
	for side := range 2 {
		from := whole.Edge(side, 0.6)
		if f1 := strictF1(t, align.Adaptive{}, whole.Rearrange(side, gold.Range(from, from+30))); f1 < 0.95 {
			t.Errorf("30 sentences of side %d: strict F1 is %.3f", side, f1)
		}
	}
}

func TestAdaptiveAlignsAroundAGap(t *testing.T) {
	shared := invented(2400, 3)
	foreign := shared
	foreign.Tgt = rewritten(shared.Tgt, inGeorgian)
	for name, text := range map[string]gold.Text{"shared tokens": shared, "no shared tokens": foreign} {
		for third := range 3 {
			side := third % 2
			cut := text.Cut(side, float64(third)/3, float64(third+1)/3)
			beads := mustAlign(t, align.Adaptive{}, cut.Src, cut.Tgt)
			longest := 0
			for _, o := range align.Omissions(cut.Src, cut.Tgt, beads) {
				longest = max(longest, len(o.Sentences))
			}
			if f1 := eval.Beads(cut.Gold, beads).Strict.F1(); f1 < 0.98 || longest < 780 {
				t.Errorf("%s, without third %d: strict F1 is %.3f, and the longest gap has %d sentences", name, third, f1, longest)
			}
		}
	}
}

func TestAdaptivePairsMovedText(t *testing.T) {
	text := invented(1000, 4)
	list := gold.Range(0, len(text.Tgt.Sentences))
	rand.New(rand.NewPCG(1, 1)).Shuffle(60, func(a, b int) { list[400+a], list[400+b] = list[400+b], list[400+a] })
	for name, moved := range map[string]gold.Text{
		"two chapters":  text.Swap(0.1, 0.25, 0.6, 0.7),
		"a sorted list": text.Rearrange(gold.Target, list),
	} {
		if f1 := strictF1(t, align.Adaptive{}, moved); f1 < 0.975 {
			t.Errorf("%s: strict F1 is %.3f", name, f1)
		}
		if !mustAlign(t, align.Adaptive{Monotone: true}, moved.Src, moved.Tgt).Monotone() {
			t.Errorf("%s: Monotone is ignored", name)
		}
	}
}

func TestAdaptivePairsChaptersInAnyOrder(t *testing.T) {
	for seed := range uint64(12) {
		text := invented(400, seed)
		if seed%2 == 1 {
			text.Tgt = rewritten(text.Tgt, inGeorgian)
		}
		var order []int
		for _, k := range rand.New(rand.NewPCG(seed, 1)).Perm(5) {
			order = append(order, gold.Range(text.Edge(gold.Target, float64(k)/5), text.Edge(gold.Target, float64(k+1)/5))...)
		}
		if f1 := strictF1(t, align.Adaptive{}, text.Rearrange(gold.Target, order)); f1 < 0.95 {
			t.Errorf("seed %d: strict F1 is %.3f", seed, f1)
		}
	}
}

func TestAdaptiveJoinsAnInterruptedSentence(t *testing.T) {
	p := corpustest.Translation{Beads: 300}.Make(5)
	var target []string
	broken := -1
	for i := range p.Tgt.Sentences {
		words := strings.Fields(p.Tgt.Sentence(i))
		if broken >= 0 || i < 100 || len(words) < 16 {
			target = append(target, p.Tgt.Sentence(i))
			continue
		}
		broken = i
		target = append(target, strings.Join(words[:8], " "),
			"Photograph by kind permission of the county archive, which keeps the original glass plates", strings.Join(words[8:], " "))
	}
	got := outline(mustAlign(t, align.Adaptive{}, p.Src, document(target...)))
	if want := fmt.Sprintf("[%d]:[%d %d] []:[%d]", broken, broken, broken+2, broken+1); !strings.Contains(got, want) {
		t.Errorf("want %s in %s", want, got)
	}
}

func TestAdaptiveLeavesUnrelatedTextsUnpaired(t *testing.T) {
	for _, beads := range []int{80, 1500} {
		a, b := invented(beads, 6).Src, invented(beads, 7).Tgt
		for _, b := range []*corpus.Document{b, rewritten(b, inGeorgian)} {
			paired := 0
			for _, bead := range mustAlign(t, align.Adaptive{}, a, b) {
				if bead.Shape().Paired() {
					paired++
				}
			}
			if paired > beads/20 {
				t.Errorf("%d pairs in unrelated texts of %d sentences", paired, beads)
			}
		}
	}
}

func TestAdaptiveTellsShortTranslationsFromUnrelatedTexts(t *testing.T) {
	const texts = 40
	for _, script := range []func(string) string{strings.Clone, inGeorgian} {
		var paired [2]int // of the translations, and of the others
		for seed := range uint64(texts) {
			for shift := range uint64(2) {
				beads := mustAlign(t, align.Adaptive{}, invented(24, seed).Src, rewritten(invented(24, seed+shift).Tgt, script))
				if slices.ContainsFunc(beads, func(b corpus.Bead) bool { return b.Shape().Paired() }) {
					paired[shift]++
				}
			}
		}
		if paired[0] < texts || paired[1] > texts/10 {
			t.Errorf("of %d each, %d translations and %d unrelated texts have pairs", texts, paired[0], paired[1])
		}
	}
}

func TestAdaptiveDoubtsAShuffledTarget(t *testing.T) {
	for seed := range uint64(5) {
		text := invented(20, seed)
		text = text.Rearrange(gold.Target, rand.New(rand.NewPCG(seed, 1)).Perm(len(text.Tgt.Sentences)))
		beads := mustAlign(t, align.Adaptive{}, text.Src, text.Tgt)
		if src, tgt := align.Coverage(text.Src, text.Tgt, beads); src >= 0.5 || tgt >= 0.5 {
			t.Errorf("seed %d: the coverage is %.2f and %.2f", seed, src, tgt)
		}
	}
}

// inBlocks makes each sentence a block, and those with no full stop headings.
func inBlocks(sentences ...string) *corpus.Document {
	d := document(sentences...)
	for i, s := range d.Sentences {
		d.Blocks = append(d.Blocks, corpus.Block{Span: s})
		if !strings.HasSuffix(sentences[i], ".") {
			d.Blocks[i].Kind = corpus.Heading
		}
	}
	return d
}

func TestAdaptiveKeepsAHeadingApart(t *testing.T) {
	src := inBlocks("The tenant shall return the keys on the last day.", "Terms", "A dwelling is any room that is let for living in, with its cellar and garden.")
	tgt := inBlocks("Der Mieter gibt die Schlüssel am letzten Tag zurück.", "Begriffsbestimmungen", "Wohnung ist jeder zum Wohnen vermietete Raum samt Keller und Garten.")
	if got, want := outline(mustAlign(t, align.Adaptive{}, src, tgt)), "[0]:[0] [1]:[1] [2]:[2]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAdaptiveKeepsParagraphsWhole(t *testing.T) {
	p := corpustest.Translation{Beads: 9}.Make(8)
	src := document(p.Src.Join([]int{0, 1}), p.Src.Join([]int{2, 3, 4, 5}), p.Src.Join([]int{6, 7, 8}))
	got := outline(mustAlign(t, align.Adaptive{MaxShape: corpus.Shape{Src: 1}}, src, p.Tgt))
	if want := "[0]:[0 1] [1]:[2 3 4 5] [2]:[6 7 8]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAdaptiveUsesADictionary(t *testing.T) {
	var texts []gold.Text
	var entries []extract.Entry
	for seed := range uint64(20) {
		d := corpustest.Translation{Beads: 15}.Make(seed)
		text := gold.Text{Src: d.Src, Tgt: rewritten(d.Src, inGeorgian), Gold: d.Truth}
		texts = append(texts, text.Cut(gold.Source, 0.2, 0.3).Cut(gold.Target, 0.6, 0.7))
		for word := range strings.FieldsFuncSeq(d.Src.Text, func(r rune) bool { return !unicode.IsLetter(r) }) {
			entries = append(entries, extract.Entry{Src: word, Tgt: inGeorgian(word)})
		}
	}
	without, with := strictF1(t, align.Adaptive{}, texts...), strictF1(t, align.Adaptive{Lexicon: extract.NewTable(entries)}, texts...)
	if with < without+0.03 {
		t.Errorf("strict F1 is %.3f with the dictionary and %.3f without", with, without)
	}
}

func TestAdaptiveWeighsEvidence(t *testing.T) {
	// Only the evidence can tell that target sentences 5, 25 and 26 have no source.
	const n = 40
	src, tgt := document(slices.Repeat([]string{"One more line."}, n)...), document(slices.Repeat([]string{"Ещё одна строка."}, n+3)...)
	partner := slices.Concat(gold.Range(0, 5), gold.Range(6, 25), gold.Range(27, n+3))
	asked := map[string]int{}
	a := align.Adaptive{Evidence: []align.Evidence{
		nil,
		func(_, _ *corpus.Document, _ corpus.Bead) float64 { return math.NaN() },
		func(_, _ *corpus.Document, b corpus.Bead) float64 {
			asked[fmt.Sprint(b)]++
			if len(b.Src) == 1 && len(b.Tgt) == 1 && partner[b.Src[0]] == b.Tgt[0] {
				return 10
			}
			return -10
		},
	}}
	for _, b := range mustAlign(t, a, src, tgt) {
		if len(b.Src) > 0 && !slices.Equal(b.Tgt, []int{partner[b.Src[0]]}) {
			t.Fatalf("bead %v", b)
		}
	}
	for bead, times := range asked {
		if times > 1 {
			t.Errorf("asked %d times about %s", times, bead)
		}
	}
	if len(asked) > 100*n {
		t.Errorf("asked about %d beads", len(asked))
	}

	text := invented(50, 9)
	never := align.Adaptive{Evidence: []align.Evidence{func(_, _ *corpus.Document, _ corpus.Bead) float64 { return math.Inf(-1) }}}
	if beads := mustAlign(t, never, text.Src, text.Tgt); len(beads) != len(text.Src.Sentences)+len(text.Tgt.Sentences) {
		t.Errorf("forbidden beads: %s", outline(beads))
	}
}

func TestAdaptiveTrustsEvidenceOverItsOwnDoubts(t *testing.T) {
	const n = 150
	a, b := corpustest.Translation{Beads: n}.Make(10).Src, corpustest.Translation{Beads: n}.Make(11).Tgt
	sameLine := func(_, _ *corpus.Document, b corpus.Bead) float64 {
		if len(b.Src) == 1 && slices.Equal(b.Src, b.Tgt) {
			return 20
		}
		return -20
	}
	if beads := mustAlign(t, align.Adaptive{Evidence: []align.Evidence{sameLine}}, a, b); len(beads) > n+n/20 {
		t.Errorf("%d beads for %d lines", len(beads), n)
	}
}

func TestAdaptiveIgnoresComposition(t *testing.T) {
	text := invented(100, 12)
	tgt := rewritten(text.Tgt, strings.NewReplacer("e", "é", "u", "й", "z", "한", "w", "が").Replace)
	want := mustAlign(t, align.Adaptive{}, text.Src, tgt)
	if diff := cmp.Diff(want, mustAlign(t, align.Adaptive{}, text.Src, rewritten(tgt, norm.NFD.String))); diff != "" {
		t.Errorf("NFD changes the result:\n%s", diff)
	}
}

func TestAdaptiveIsTheSameOnAnyCores(t *testing.T) {
	text := invented(4000, 13).Swap(0.1, 0.2, 0.5, 0.6).Cut(gold.Source, 0.8, 0.9)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	want := mustAlign(t, align.Adaptive{}, text.Src, text.Tgt)
	runtime.GOMAXPROCS(7)
	if !cmp.Equal(want, mustAlign(t, align.Adaptive{}, text.Src, text.Tgt)) {
		t.Error("seven cores give another result than one")
	}
}

func TestAdaptiveAlignsALongText(t *testing.T) {
	if testing.Short() {
		t.Skip("aligns 50,000 sentences")
	}
	if f1 := strictF1(t, align.Adaptive{}, invented(50_000, 14)); f1 < 0.99 {
		t.Errorf("strict F1 is %.3f", f1)
	}
}

// endingContext ends after it has been asked so many times.
type endingContext struct {
	context.Context
	cancel func()
	left   chan struct{}
}

func (c endingContext) Err() error {
	select {
	case c.left <- struct{}{}:
	default:
		c.cancel()
	}
	return c.Context.Err()
}

func TestAdaptiveStopsAtAnyPoint(t *testing.T) {
	text := invented(250, 15).Swap(0.1, 0.3, 0.6, 0.8)
	for name, run := range map[string]func(context.Context) error{
		"Align": func(ctx context.Context) error {
			_, err := align.Adaptive{}.Align(ctx, text.Src, text.Tgt)
			return err
		},
		"Train": func(ctx context.Context) error {
			_, err := align.Adaptive{}.Train(ctx, pairsOf(text))
			return err
		},
	} {
		for checks, finished := 0, false; !finished; checks += 1 + checks/8 {
			ctx, cancel := context.WithCancel(t.Context())
			err := run(endingContext{ctx, cancel, make(chan struct{}, checks)})
			if finished = ctx.Err() == nil; finished && err != nil || !finished && !errors.Is(err, context.Canceled) {
				t.Fatalf("%s, ended after %d checks: error %v", name, checks, err)
			}
			cancel()
		}
	}
}

func TestAdaptiveReportsProgress(t *testing.T) {
	text := invented(200, 16)
	var steps []int
	total := 0
	mustAlign(t, align.Adaptive{Progress: func(done, all int) { steps, total = append(steps, done), all }}, text.Src, text.Tgt)
	if len(steps) < 3 || !slices.IsSorted(steps) || steps[len(steps)-1] != total {
		t.Errorf("steps %v of %d", steps, total)
	}
}

func TestAdaptiveFindsAnExcerptByLengths(t *testing.T) {
	whole := invented(30_000, 17)
	whole.Tgt = rewritten(whole.Tgt, inGeorgian)
	for side := range 2 {
		from := whole.Edge(side, 0.7)
		if f1 := strictF1(t, align.Adaptive{}, whole.Rearrange(side, gold.Range(from, from+400))); f1 < 0.95 {
			t.Errorf("side %d: strict F1 is %.3f", side, f1)
		}
	}
}
