package term

import (
	"context"
	"math"
	"slices"
	"unicode/utf8"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/par"
	"github.com/bitext/bitext/internal/phrase"
	"github.com/bitext/bitext/internal/spell"
)

// Function words are sought among this many of the commonest words.
const commonWords = 1000

// A usage is how a common word behaves.
type usage struct {
	burst    float64 // see burstiness
	framed   float64 // how often a very common token is next to it, on the side where that is rarer
	closing  float64 // how often punctuation or the end of a segment follows
	cohesion float64 // the mean cosine with the neighbour that it is closer to
}

// guessFunctionWords gives each word its chance of being a function word.
// Frequency alone would take "system" for one in a manual and miss "into", so
// the word's length and usage count too.
func (x *Index) guessFunctionWords(ctx context.Context) error {
	err := par.For(ctx, par.Workers(), len(x.words), 16, func(_, lo, hi int) {
		for w := lo; w < hi; w++ {
			x.words[w].burst = float32(x.burstiness(x.phrases.Word(corpus.WordID(w))))
		}
	})
	if err != nil {
		return err
	}
	ids := x.commonest()
	usages := make([]usage, len(ids))
	err = par.For(ctx, par.Workers(), len(ids), 4, func(_, lo, hi int) {
		for i := lo; i < hi; i++ {
			usages[i] = x.usageOf(ids[i])
		}
	})
	if err != nil {
		return err
	}
	usual, length := x.usualWord(ids, usages)
	x.usualBurst = usual.burst
	for i, w := range ids {
		x.words[w].function = float32(x.functionChance(w, usages[i], usual, length))
	}
	x.judgeCharacters()
	for w := 0; x.classes != nil && w < len(x.words); w++ {
		if info := &x.words[w]; info.kind == letters {
			info.function = x.taggedFunction(corpus.WordID(w), info.function)
		}
	}
	return nil
}

// functionChance is a logistic model, whose weights were fitted to lists of the
// closed-class words of five languages.
func (x *Index) functionChance(w corpus.WordID, u, usual usage, usualLength float64) float64 {
	count := float64(x.side.Count(w))
	// In a small text every word has a high rate; its count must vouch for it.
	frequency := math.Log(min(1000*count/float64(x.side.NumTokens()), count/8))
	shortness := math.Log(usualLength / max(2, float64(x.words[w].length)))
	evenness := max(-0.8, (0.6*usual.burst-u.burst)/max(usual.burst, 0.5))
	open := math.Log((usual.closing + 0.03) / (u.closing + 0.03))
	z := -0.45 + 1.35*min(frequency, 1.3) + 3*shortness - 9.7*u.cohesion +
		(2.2*evenness+3.9*(usual.framed-u.framed)+1.2*open)*count/(count+10)
	if spell.StartsUpper(x.side.Spelling(w)) && x.words[w].length > 1 {
		z -= 1.2
	}
	return sigmoid(z)
}

// commonest returns the commonest words that have letters, in order.
func (x *Index) commonest() []corpus.WordID {
	var ids []corpus.WordID
	for w, info := range x.words {
		if info.kind == letters && x.side.Count(corpus.WordID(w)) > 2 {
			ids = append(ids, corpus.WordID(w))
		}
	}
	slices.SortStableFunc(ids, func(a, b corpus.WordID) int { return x.side.Count(b) - x.side.Count(a) })
	return ids[:min(len(ids), commonWords)]
}

func (x *Index) usageOf(w corpus.WordID) usage {
	const veryCommon = 250 // one token in so many
	at := x.phrases.Word(w)
	u := usage{burst: float64(x.words[w].burst)}
	var framed [2]float64
	some := sample(at, 100)
	for _, p := range some {
		closest := 0.0
		for side, q := range [2]phrase.Pos{p - 1, p + 1} {
			next := x.phrases.At(q)
			if next == phrase.End || x.words[next].kind > digits && !x.attach[q] {
				framed[side]++
				u.closing += float64(side)
				continue
			}
			if x.side.Count(next) > x.side.NumTokens()/veryCommon {
				framed[side]++
			}
			both := len(x.phrases.Find(x.phrases.Words(min(p, q), 2)))
			closest = max(closest, x.cosine(both, w, next))
		}
		u.cohesion += closest
	}
	n := float64(len(some))
	u.framed, u.closing, u.cohesion = min(framed[0], framed[1])/n, u.closing/n, u.cohesion/n
	return u
}

// cosine measures the bond of two words that meet so many times. One meeting
// may be chance, and does not count.
func (x *Index) cosine(both int, a, b corpus.WordID) float64 {
	return float64(both-1) / math.Sqrt(float64(x.side.Count(a))*float64(x.side.Count(b)))
}

// usualWord returns the median usage and length of the words that are common,
// but mostly not common enough to be function words. Their burstiness is near 0
// if the segments are shuffled.
func (x *Index) usualWord(ids []corpus.WordID, usages []usage) (usual usage, length float64) {
	if len(ids) == 0 {
		return usage{}, 1
	}
	median := func(value func(i int) float64) float64 {
		var all []float64
		for i := min(50, len(ids)/4); i < min(400, len(ids)); i++ {
			all = append(all, value(i))
		}
		slices.Sort(all)
		return max(0, all[len(all)/2])
	}
	usual.burst = median(func(i int) float64 { return usages[i].burst })
	usual.framed = median(func(i int) float64 { return usages[i].framed })
	usual.closing = median(func(i int) float64 { return usages[i].closing })
	return usual, median(func(i int) float64 { return float64(x.words[ids[i]].length) })
}

// burstiness measures how much places cluster, as those of a topic's words do
// and those of function words do not. It is the amount by which the mean
// logarithm of the distances between them falls short of what chance gives.
func (x *Index) burstiness(at []phrase.Pos) float64 {
	const (
		eulerGamma = 0.5772156649
		enough     = 4000
	)
	if len(at) < 2 {
		return 0
	}
	// The commonest words are judged on the start of the text.
	size := float64(len(x.attach))
	limit := phrase.Pos(size * min(1, enough/float64(len(at))))
	some := make([]phrase.Pos, 0, min(len(at), enough))
	for _, p := range at {
		if p < limit {
			some = append(some, p)
		}
	}
	if len(some) < min(len(at), enough/4) {
		some = slices.Clone(at)
	}
	slices.Sort(some)
	sum := 0.0
	for i := 1; i < len(some); i++ {
		sum += math.Log(float64(some[i] - some[i-1]))
	}
	if len(some) < len(at) {
		size = float64(limit)
	}
	n := float64(len(some))
	return math.Log(size/(n+0.5)) - eulerGamma - sum/(n-1)
}

func sigmoid(z float64) float64 { return 1 / (1 + math.Exp(-z)) }

// compareFunctionWords improves the guess at function words by the links:
// function words translate function words, are often left unlinked, and seldom
// have one translation.
func (c *Corpus) compareFunctionWords() {
	type evidence struct{ links, partners, strength float32 }
	sides := [2]*Index{c.src, c.tgt}
	var all [2][]evidence
	var logits [2][]float32
	for i, x := range sides {
		all[i], logits[i] = make([]evidence, len(x.words)), make([]float32, len(x.words))
		for w, info := range x.words {
			logits[i][w] = float32(logit(float64(info.function)))
		}
	}
	c.eachLink(func(s, t corpus.WordID) {
		src, tgt := &all[0][s], &all[1][t]
		src.links, src.partners = src.links+1, src.partners+logits[1][t]
		tgt.links, tgt.partners = tgt.links+1, tgt.partners+logits[0][s]
	})
	for s := range int32(len(c.src.words)) {
		for _, cell := range c.stems.row(s) {
			src, tgt, strength := &all[0][s], &all[1][cell.tgt], c.stems.cellStrength(s, cell)
			src.strength, tgt.strength = max(src.strength, strength), max(tgt.strength, strength)
		}
	}
	for i, x := range sides {
		if x.classes != nil {
			continue
		}
		for _, w := range x.commonest() {
			if x.words[w].partial {
				continue
			}
			e, own, count := all[i][w], float64(logits[i][w]), float64(x.side.Count(w))
			partners := (float64(e.partners) + own) / (float64(e.links) + 1)
			linked, strength := min(1, float64(e.links)/count), float64(all[i][x.words[w].stem].strength)
			x.words[w].function = float32(sigmoid(2.2 + 0.8*own + 0.5*partners - 1.9*linked - 0.6*strength))
		}
	}
}

// judgeCharacters corrects the guess for the tokens of scripts without spaces.
// Lone hiragana write the particles and endings of Japanese. A lone letter of Thai
// or the like ends a syllable. Any other character is no
// function word if it is often part of a longer word.
func (x *Index) judgeCharacters() {
	for w := range corpus.WordID(len(x.words)) {
		switch info, word := &x.words[w], x.side.Word(w); {
		case !info.partial:
		case word >= "ぁ" && word <= "ゖ":
			info.function = max(info.function, 0.8)
		case word < "\u2E80" && utf8.RuneCountInString(word) == 1:
			info.function = min(info.function, 0.1)
		case info.function > 0.1:
			info.function *= float32(sigmoid(15 * (0.42 - x.shareInWords(w))))
		}
	}
}

// shareInWords returns the share of a character's places where a neighbouring
// character predicts it, and does so far better than chance.
func (x *Index) shareInWords(w corpus.WordID) float64 {
	some, n := sample(x.phrases.Word(w), 100), 0
	chance := float64(x.side.Count(w)) / float64(x.side.NumTokens())
	for _, p := range some {
		predicts := func(q phrase.Pos) bool {
			next := x.phrases.At(q)
			if next == phrase.End || !x.words[next].partial {
				return false
			}
			both := len(x.phrases.Find(x.phrases.Words(min(p, q), 2)))
			return float64(both-1)/float64(x.side.Count(next)) > max(0.05, 10*chance)
		}
		if predicts(p-1) || predicts(p+1) {
			n++
		}
	}
	return float64(n) / float64(len(some))
}

func logit(p float64) float64 { return max(-5, min(5, math.Log(p/(1-p)))) }
