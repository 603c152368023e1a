package term

import (
	"math"
	"slices"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/phrase"
)

// A stretch is a run of target tokens that may translate one occurrence of a term.
type stretch struct {
	at       phrase.Pos
	n        int
	slot     int32 // in the ballot
	score    float32
	covered  float32 // the share of the term's content words and end words that are linked into it
	features features
}

// The features of a stretch. The first are sums over its tokens, each of which
// is linked to the term ("own"), linked elsewhere ("foreign") or not linked.
const (
	support         = iota // how surely the corpus translates the term's words by the tokens
	ownShared              // own tokens that are foreign too
	foreignContent         // content words
	foreignFunction        // function words
	coveredWords           // the term's content words that have a link into the stretch
	coveredEdge            // likewise, a function word that starts or ends the term
	repaired               // unlinked content words that stand in for uncovered ones
	tooShort               // in letters, against the term
	tooLong
	tooFewWords
	functionEdge // ends that are function words
	unlinkedEdge // ends that are not linked to the term
	cutBond      // how strongly the ends hold to the words outside
	cutWord      // ends inside a hyphenated word
	cutOpen      // ends, such as adjectives, that need the content word beside them
	distance     // from where the term's neighbours are translated, if it has no links
	phraseCosine // the association of the whole stretch with the term's other occurrences
	numFeatures
)

// Sums over tokens are kept for the first features, and for two counts.
const (
	contentTokens = foreignFunction + 1 + iota
	unlinkedContent
	numSums
)

type sums [numSums]float32

type features [numFeatures]float32

func (f *features) dot(weights *features) float32 {
	var sum float32
	for i, value := range f {
		sum += float32(value * weights[i]) // The conversion keeps machines from fusing the two.
	}
	return sum
}

// A pairView is the target side of a pair as seen from one occurrence of a term.
type pairView struct {
	start   phrase.Pos
	words   []corpus.WordID
	own     []uint64 // for each token, a bit for each word of the term that it is linked to
	foreign []bool
	anchors []int // tokens that the translation probably holds, in order
	guess   int   // if the term has no links, where its translation is expected; else -1

	sums          []sums // of the tokens from the first start up to each
	starts, stops []int
}

// reach is how many tokens a stretch may extend beyond its anchors.
const reach = 3

func (v *voter) view(p phrase.Pos) {
	pair, first := v.src.phrases.Locate(p)
	w := &v.pair
	w.start, w.words = v.tgt.phrases.Start(pair), v.tgt.side.Words(pair)
	w.own, w.foreign = zeroed(w.own, len(w.words)), zeroed(w.foreign, len(w.words))
	w.anchors, w.guess = w.anchors[:0], -1
	nearest, guess := math.MaxInt, first*len(w.words)/len(v.src.side.Words(pair))
	for _, l := range v.links[pair] {
		if k := l.Src - first; k >= 0 && k < len(v.words) {
			w.own[l.Tgt] |= 1 << (k % 64)
		} else if w.foreign[l.Tgt] = true; max(-k, k-len(v.words)+1) < nearest {
			nearest, guess = max(-k, k-len(v.words)+1), l.Tgt
		}
	}
	for k, own := range w.own {
		if own != 0 && v.tgt.words[w.words[k]].kind <= digits {
			w.anchors = append(w.anchors, k)
		}
	}
	if len(w.anchors) == 0 {
		w.guess = guess
		v.guessAnchors()
	}
}

// guessAnchors picks the tokens that most look like a translation of the term.
func (v *voter) guessAnchors() {
	w := &v.pair
	var best [2]struct {
		token int
		score float32
	}
	for k, word := range w.words {
		score := v.tgt.weight(word) * (v.supportOf(word) + v.association(word) + 0.5/float32(1+max(k-w.guess, w.guess-k)))
		if w.foreign[k] {
			score /= 3
		}
		if score > best[1].score {
			best[1].token, best[1].score = k, score
			if score > best[0].score {
				best[0], best[1] = best[1], best[0]
			}
		}
	}
	for _, b := range best {
		if b.score > 0.1 {
			w.anchors = append(w.anchors, b.token)
		}
	}
	slices.Sort(w.anchors)
}

func zeroed[T any](s []T, n int) []T {
	s = slices.Grow(s[:0], n)[:n]
	clear(s)
	return s
}

// listStretches appends the stretches that hold an anchor.
func (v *voter) listStretches() {
	w := &v.pair
	if len(w.anchors) == 0 {
		return
	}
	w.starts, w.stops = v.edges(w.starts[:0], -1), v.edges(w.stops[:0], +1)
	lo, hi := w.starts[0], w.stops[len(w.stops)-1]
	w.sums = zeroed(w.sums, hi-lo+2)
	for k := lo; k <= hi; k++ {
		w.sums[k-lo+1] = w.sums[k-lo]
		v.addToken(&w.sums[k-lo+1], k)
	}
	longest := 3*len(v.words) + 6
	for _, i := range w.starts {
		next, _ := slices.BinarySearch(w.anchors, i)
		for _, j := range w.stops {
			if j < w.anchors[next] || j-i >= longest {
				continue
			}
			v.stretches = append(v.stretches, stretch{at: w.start + phrase.Pos(i), n: j - i + 1})
			s := &v.stretches[len(v.stretches)-1]
			f := &s.features
			var inside sums
			for k := range inside {
				inside[k] = w.sums[j-lo+1][k] - w.sums[i-lo][k]
			}
			copy(f[:], inside[:contentTokens])
			s.covered = v.addCoverage(f, &inside, i, j)
			v.addEdges(f, i, j)
		}
	}
}

// edges returns in order the tokens where a stretch may start, if step is -1,
// or stop, if it is +1: the anchors and the content words just beyond them.
func (v *voter) edges(edges []int, step int) []int {
	// Only the outermost anchors of a long term are worth a stretch.
	const mostAnchors = 8
	w := &v.pair
	anchors := w.anchors[:min(len(w.anchors), mostAnchors)]
	if step > 0 {
		anchors = w.anchors[max(0, len(w.anchors)-mostAnchors):]
	}
	for _, anchor := range anchors {
		edges = append(edges, anchor)
		for k := anchor + step; k >= 0 && k < len(w.words) && (k-anchor)*step <= reach; k += step {
			if v.tgt.roles[int(w.start)+k] == barrier {
				break
			}
			if v.tgt.weight(w.words[k]) > 0.25 || v.edgeSupport(w.words[k]) > 0.2 {
				edges = append(edges, k)
			}
		}
	}
	slices.Sort(edges)
	return slices.Compact(edges)
}

func (v *voter) addToken(f *sums, k int) {
	w := &v.pair
	word := w.words[k]
	if v.tgt.words[word].kind > digits {
		return
	}
	content := v.tgt.weight(word)
	f[contentTokens] += content
	f[support] += v.supportOf(word)
	switch own := w.own[k] != 0; {
	case own && w.foreign[k]:
		f[ownShared]++
	case w.foreign[k]:
		f[foreignContent] += content
		f[foreignFunction] += 1 - content
	case !own:
		f[unlinkedContent] += content
	}
}

// addCoverage compares tokens i to j with the term.
func (v *voter) addCoverage(f *features, inside *sums, i, j int) float32 {
	w := &v.pair
	var own uint64
	for _, bits := range w.own[i : j+1] {
		own |= bits
	}
	var covered, all, edges float32
	for k, weight := range v.weights {
		var edge float32
		if weight > 0 && (k == 0 || k == len(v.weights)-1) {
			edge = 1 - weight
		}
		all, edges = all+weight, edges+edge
		if own>>(k%64)&1 != 0 {
			covered, f[coveredEdge] = covered+weight, f[coveredEdge]+edge
		}
	}
	f[coveredWords] = covered
	f[repaired] = min(all-covered, inside[unlinkedContent])

	length := float32(math.Log((v.tgt.length(w.words[i:j+1]) + 2) / (v.ratio*v.src.length(v.words) + 2)))
	f[tooShort], f[tooLong] = max(0, -length), max(0, length)
	f[tooFewWords] = min(1, max(0, all-inside[contentTokens]))
	return (covered + f[coveredEdge]) / max(all+edges, 0.01)
}

// addEdges judges the two ends of tokens i to j.
func (v *voter) addEdges(f *features, i, j int) {
	w := &v.pair
	// A term with a function word at an end may have one at either end of its translation.
	strict := min(v.weights[0], v.weights[len(v.weights)-1])
	for side, k := range [2]int{i, j} {
		if i < j || side == 0 {
			f[functionEdge] += strict * (1 - v.tgt.weight(w.words[k]))
		}
		if w.own[k] == 0 {
			f[unlinkedEdge]++
		}
		if next := k + 2*side - 1; v.tgt.roles[int(w.start)+next] == content {
			f[cutOpen] += max(0, v.bound-v.tgt.words[w.words[k]].bounds[side])
		}
		switch bond := v.tgt.bonds[int(w.start)+k+side]; {
		case bond == wordBond:
			f[cutWord]++
		case bond > 0:
			f[cutBond] += sqrt(bond)
		}
	}
	if w.guess >= 0 {
		f[distance] = float32(math.Log1p(float64(max(0, i-w.guess, w.guess-j))))
	}
}

// edgeSupport says how surely a word translates a function word at an end of the term.
func (v *voter) edgeSupport(w corpus.WordID) (support float32) {
	for _, k := range [2]int{0, len(v.words) - 1} {
		if weight := v.weights[k]; weight > 0 && weight < 0.5 {
			support = max(support, sqrt(v.stems.strength(v.src.words[v.words[k]].stem, v.tgt.words[w].stem)))
		}
	}
	return support
}
