package term

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/phrase"
)

// Whole is the default [Finder]. It finds whole terms, and needs no resources.
//
// An occurrence of a phrase counts only if its words hold together more strongly
// than they hold to their neighbours, which rules out fragments such as "Minister
// of Human". Repeats of the same context count once, which keeps boilerplate
// down. The Score is that count, weighted by how cohesive the phrase is, how
// surely it starts and ends in content words, and how much it keeps to some parts
// of the text. If the side has parts of speech, only noun phrases count; if not,
// a phrase sinks when the function words around it are unlike those around the
// other results, as a verb's are.
//
// The results include single words that are long enough to be closed compounds.
type Whole struct {
	// MinCount is the least number of occurrences that count. The default is 2.
	MinCount int
	// SingleWords includes all content words.
	SingleWords bool
}

const (
	compoundLength = 9  // the fewest letters of a closed compound
	maxTermLength  = 50 // the most letters of a term
	maxTermWords   = 5  // the most content words, where two ideographs make one
)

// Find implements [Finder].
func (f Whole) Find(ctx context.Context, x *Index) ([]Phrase, error) {
	least := cmp.Or(max(f.MinCount, 0), 2)
	all, err := x.collect(ctx, func(w corpus.WordID, found []Phrase) []Phrase {
		if !x.isContent(w) {
			return found
		}
		var free []phrase.Pos
		x.phrases.Walk(w, least, func(words []corpus.WordID, at []phrase.Pos) bool {
			n, size := len(words), x.size(words)
			if x.words[words[n-1]].kind == mark || size > maxTermWords || x.length(words) > maxTermLength {
				return false
			}
			if !x.isContent(words[n-1]) {
				return n < MaxWords && x.contentWords(words[max(0, n-1-maxFillers):]) > 0
			}
			if size > 1 || f.SingleWords || x.length(words) >= compoundLength {
				free = x.appendFree(free[:0], at, n)
				if contexts := x.contexts(free, n); contexts >= least && !x.fragment(at, n) {
					p := x.phraseAt(words, free, float64(contexts)*x.termhood(words, free))
					p.Count = len(at)
					found = append(found, p)
				}
			}
			return n < MaxWords
		})
		return found
	})
	if err != nil {
		return nil, err
	}
	likeness, err := x.nounLikeness(ctx, all)
	if err != nil {
		return nil, err
	}
	for i := range all {
		all[i].Score *= likeness[i]
	}
	rankPhrases(all)
	return all, nil
}

// size returns the number of content words in a phrase, where a character of a
// script without spaces is half a word.
func (x *Index) size(words []corpus.WordID) float64 {
	size := 0.0
	for _, w := range words {
		if x.isContent(w) {
			if size++; x.words[w].partial {
				size -= 0.5
			}
		}
	}
	return size
}

// appendFree appends the places where n tokens are a unit that may be a term.
func (x *Index) appendFree(free, at []phrase.Pos, n int) []phrase.Pos {
	for _, p := range at {
		if x.free(p, n) && !x.looseNumber(p, n) && (x.classes == nil || x.nominal(p, n)) {
			free = append(free, p)
		}
	}
	return free
}

// looseNumber reports whether n tokens hold a number that is not part of a word.
func (x *Index) looseNumber(p phrase.Pos, n int) bool {
	letter := false
	for k, w := range x.phrases.Words(p, n) {
		letter = letter || x.words[w].kind == letters
		joined := k > 0 && x.attach[int(p)+k-1] || k+1 < n && x.attach[int(p)+k+1]
		if x.words[w].kind == digits && !joined {
			return true
		}
	}
	return !letter
}

// contexts counts the distinct surroundings of n tokens at the given places.
func (x *Index) contexts(at []phrase.Pos, n int) int {
	const width = 4
	keys := make([]uint64, len(at))
	for i, p := range at {
		segment, token := x.phrases.Locate(p)
		words := x.side.Words(segment)
		keys[i] = phrase.Hash(0, words[max(0, token-width):min(len(words), token+n+width)])
	}
	slices.Sort(keys)
	return len(slices.Compact(keys))
}

// fragment reports whether most places of a phrase go on in the same way, on one
// side, to another content word.
func (x *Index) fragment(at []phrase.Pos, n int) bool {
	const most = 0.8
	at = sample(at, 50)
	keys := make([]uint64, 0, len(at))
	for _, edge := range [2]struct{ offset, step phrase.Pos }{{-1, -1}, {phrase.Pos(n), +1}} {
		keys = keys[:0]
		for _, p := range at {
			q := p + edge.offset
			for skipped := 0; x.roles[q] == filler && skipped < maxFillers; skipped++ {
				q += edge.step
			}
			if x.roles[q] == content && x.words[x.phrases.At(q)].kind == letters {
				keys = append(keys, uint64(x.phrases.At(q)))
			}
		}
		slices.Sort(keys)
		run := int(math.Ceil(most * float64(len(at))))
		for i := 0; i+run <= len(keys); i++ {
			if keys[i] == keys[i+run-1] {
				return true
			}
		}
	}
	return false
}

// termhood says from 0 to 1 how much a phrase looks like a term, given the places
// where it is a unit.
func (x *Index) termhood(words []corpus.WordID, free []phrase.Pos) float64 {
	n := len(words)
	edges := float64(x.weight(words[0]) * x.weight(words[n-1]))
	cohesion := math.Sqrt(min(1, float64(x.innerBond(free[0], n))/0.15))
	if x.size(words) <= 1 {
		// A single word is most likely a term if it is made of others.
		cohesion = 0.25 * float64(len(x.appendStems(nil, words[0])))
	}
	for _, w := range words {
		if x.words[w].kind == joiner && strings.ContainsAny(x.side.Word(w), "._") {
			cohesion /= 2 // more likely the name of a file
		}
	}
	return edges * edges * cohesion * x.closure(free, n) * x.topicality(words, free)
}

// closure is low if content words usually adjoin a phrase on one side, as they
// do a modifier.
func (x *Index) closure(at []phrase.Pos, n int) float64 {
	var bounds [2]int32
	for _, p := range at {
		bounds[0], bounds[1] = bounds[0]+outside[x.roles[p-1]], bounds[1]+outside[x.roles[int(p)+n]]
	}
	return min(1, (float64(min(bounds[0], bounds[1]))+0.5)/(float64(len(at))+1)/0.6)
}

// topicality is low if a phrase and its words are spread evenly over a text whose
// other words are not.
func (x *Index) topicality(words []corpus.WordID, at []phrase.Pos) float64 {
	const prior = 3 // A phrase's words are worth so many of its own occurrences.
	mean := 0.0
	for _, w := range words {
		if x.isContent(w) {
			mean += float64(x.words[w].burst)
		}
	}
	mean /= float64(x.contentWords(words))
	n := float64(len(at) - 1)
	own := (x.burstiness(at)*n + mean*prior) / (n + prior)
	burst := (own + mean) / 2 / max(x.usualBurst, 0.3)
	ordered := min(1, x.usualBurst/0.4)
	return 1 - ordered + ordered*sigmoid(4*(burst-1))
}
