package term

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sync"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/extract"
	"github.com/bitext/bitext/internal/par"
	"github.com/bitext/bitext/internal/phrase"
	"github.com/bitext/bitext/internal/phrasekey"
)

// The most translations of a term, and examples of a translation, that are kept.
const (
	maxTranslations = 5
	maxExamples     = 3
)

// A Term is a source phrase with its translations.
type Term struct {
	Phrase
	Translations []Translation // at most five, best first; empty if none was found
}

// A Translation is one rendering of a term.
type Translation struct {
	Phrase             // of the target side; Score is the method's
	Pairs    int       // how many pairs hold both the term and this
	Examples []Example // up to three of those pairs, the most readable first
}

// An Example is a pair that holds a term and its translation, and their places
// in its texts.
type Example struct {
	Pair     int // the index in the Bitext
	Src, Tgt corpus.Span
}

// A Translator finds how a corpus translates source phrases, which come from a
// [Finder] or from [Index.Lookup] on the source side. It returns one Term for
// each phrase, in the same order.
type Translator interface {
	Translate(ctx context.Context, c *Corpus, phrases []Phrase) ([]Term, error)
}

// Table returns terms as a lexicon, for the glossary writers and checks. Sources
// keep their order, and terms with no translation are left out. An entry's Count
// is the translation's Pairs, and its Prob their share of the term's Count.
func Table(terms []Term) *extract.Table {
	var entries []extract.Entry
	for _, t := range terms {
		for _, tr := range t.Translations {
			entries = append(entries, t.entry(tr))
		}
	}
	return extract.NewTable(entries)
}

func (t Term) entry(tr Translation) extract.Entry {
	prob := float64(tr.Pairs) / float64(max(t.Count, tr.Pairs, 1))
	return extract.Entry{Src: t.Text, Tgt: tr.Text, Score: tr.Score, Prob: prob, Count: tr.Pairs}
}

// A query is a source phrase with its places in usable pairs, in order.
type query struct {
	index int // among the phrases of the call
	text  string
	words []corpus.WordID
	at    []phrase.Pos
}

// A candidate is a target phrase with a method's score.
type candidate struct {
	words []corpus.WordID
	score float64
	loose bool // the words may stand anywhere in a segment
}

// translateEach runs a method on each phrase that occurs, in parallel.
// newMethod is called once for each goroutine, so the method may keep scratch
// space. Of candidates with equal scores, the first wins.
func (c *Corpus) translateEach(ctx context.Context, phrases []Phrase, progress func(done, total int),
	newMethod func() func(query) []candidate,
) ([]Term, error) {
	terms := make([]Term, len(phrases))
	methods := make([]func(query) []candidate, par.Workers())
	var mu sync.Mutex
	done := 0
	err := par.For(ctx, len(methods), len(phrases), 4, func(worker, lo, hi int) {
		if methods[worker] == nil {
			methods[worker] = newMethod()
		}
		for i := lo; i < hi && ctx.Err() == nil; i++ {
			terms[i].Phrase = phrases[i]
			if q := c.query(i, phrases[i]); len(q.at) > 0 {
				terms[i].Translations = c.describeAll(q, methods[worker](q))
			}
		}
		if progress != nil {
			mu.Lock()
			defer mu.Unlock()
			done += hi - lo
			progress(done, len(phrases))
		}
	})
	if err != nil {
		return nil, err
	}
	return terms, nil
}

func (c *Corpus) query(index int, term Phrase) query {
	at := slices.DeleteFunc(c.src.sorted(term.Words), func(p phrase.Pos) bool { return !c.usable(c.src.phrases.Segment(p)) })
	return query{index, term.Text, term.Words, at}
}

func rankCandidates(all []candidate) {
	slices.SortStableFunc(all, func(a, b candidate) int { return cmp.Compare(b.score, a.score) })
}

func (c *Corpus) describeAll(q query, all []candidate) []Translation {
	rankCandidates(all)
	if c.choose != nil {
		all = c.choose(q.words, all)
	}
	var translations []Translation
	for _, cand := range all[:min(len(all), maxTranslations)] {
		if t := c.describe(q, cand); t.Pairs > 0 {
			translations = append(translations, t)
		}
	}
	return translations
}

// A meeting is a place of a term, and the first and last token of a translation
// in the same pair.
type meeting struct{ src, first, last phrase.Pos }

// describe counts, spells and illustrates a candidate.
func (c *Corpus) describe(q query, cand candidate) Translation {
	var meetings []meeting
	previous := -1
	for _, p := range q.at {
		pair := c.src.phrases.Segment(p)
		if pair == previous {
			continue
		}
		previous = pair
		if first, last := locate(c.tgt.side.Words(pair), cand); first >= 0 {
			start := c.tgt.phrases.Start(pair)
			meetings = append(meetings, meeting{p, start + phrase.Pos(first), start + phrase.Pos(last)})
		}
	}
	if len(meetings) == 0 {
		return Translation{}
	}
	t := Translation{Pairs: len(meetings), Examples: c.examples(q, meetings)}
	if cand.loose {
		t.Phrase = c.tgt.loosePhrase(cand)
	} else {
		t.Phrase = c.tgt.phraseAt(cand.words, c.spellingPlaces(q, meetings), cand.score)
		t.Count = len(c.tgt.find(cand.words))
	}
	return t
}

// spellingPlaces returns the places from which a translation takes its spelling.
// In a corpus counted by lemma, they are those that translate the term's own
// form if there are any, so that a singular is not given a plural.
func (c *Corpus) spellingPlaces(q query, meetings []meeting) []phrase.Pos {
	var all, same []phrase.Pos
	for _, m := range meetings {
		all = append(all, m.first)
	}
	if len(c.src.forms()) == 0 {
		return all
	}
	form := phrasekey.Of(q.text)
	for _, m := range sample(meetings, 50) {
		if phrasekey.Of(c.src.written(m.src, q.words)) == form {
			same = append(same, m.first)
		}
	}
	if same == nil {
		return all
	}
	return same
}

// locate returns the first and last token of a candidate in a segment, or -1.
func locate(segment []corpus.WordID, cand candidate) (first, last int) {
	if !cand.loose {
		first = indexOf(segment, cand.words)
		return first, first + len(cand.words) - 1
	}
	first = len(segment)
	for _, w := range cand.words {
		k := slices.Index(segment, w)
		if k < 0 {
			return -1, -1
		}
		first, last = min(first, k), max(last, k)
	}
	return first, last
}

// indexOf returns the first place of a phrase in a sequence of words, or -1.
func indexOf(in, words []corpus.WordID) int {
	for k := 0; k+len(words) <= len(in); k++ {
		if in[k] == words[0] && startsWith(in[k:], words) {
			return k
		}
	}
	return -1
}

// examples picks pairs that are long enough to give context and short enough to
// read, with sides of matching length and no text twice.
func (c *Corpus) examples(q query, meetings []meeting) []Example {
	const idealContext = 12 // tokens
	type option struct {
		meeting
		pair int
		cost float64
	}
	var options []option
	for _, m := range sample(meetings, 12) {
		pair := c.src.phrases.Segment(m.src)
		src, tgt := c.src.side.Words(pair), c.tgt.side.Words(pair)
		size := math.Log(float64(len(src)) / float64(len(q.words)+idealContext))
		skew := math.Log(float64(len(tgt)) / float64(len(src)) * float64(c.src.side.NumTokens()) / float64(c.tgt.side.NumTokens()))
		options = append(options, option{m, pair, math.Abs(size) + math.Abs(skew)})
	}
	slices.SortStableFunc(options, func(a, b option) int { return cmp.Compare(a.cost, b.cost) })
	var examples []Example
	for _, o := range options {
		seen := func(e Example) bool { return c.src.side.Text(e.Pair) == c.src.side.Text(o.pair) }
		if len(examples) < maxExamples && !slices.ContainsFunc(examples, seen) {
			examples = append(examples, Example{o.pair, c.src.span(o.src, len(q.words)), c.tgt.span(o.first, int(o.last-o.first)+1)})
		}
	}
	return examples
}

// A ballot adds up scores by target phrase.
type ballot struct {
	slots   map[uint64]int32
	entries []ballotEntry // in order of first appearance
}

type ballotEntry struct {
	candidate
	groups, last int32 // how many groups, such as segments, voted for it, and the last
}

func (b *ballot) reset() {
	if b.slots == nil || len(b.slots) > 512 {
		b.slots = map[uint64]int32{} // Clearing a large map would slow every small term.
	}
	clear(b.slots)
	b.entries = b.entries[:0]
}

// add adds to the score of a phrase, and returns its place in entries.
func (b *ballot) add(words []corpus.WordID, group int32, score float64) int32 {
	key := phrase.Hash(0, words)
	slot, ok := b.slots[key]
	if !ok {
		slot = int32(len(b.entries))
		b.slots[key], b.entries = slot, append(b.entries, ballotEntry{candidate: candidate{words: words}, last: -1})
	}
	e := &b.entries[slot]
	e.score += score
	if e.last != group {
		e.groups, e.last = e.groups+1, group
	}
	return slot
}

// candidates returns the entries with at least the given score.
func (b *ballot) candidates(minScore float64) []candidate {
	var all []candidate
	for _, e := range b.entries {
		if e.score >= minScore {
			all = append(all, e.candidate)
		}
	}
	return all
}

// rank sorts the entries by falling score. Nothing can be added afterwards.
func (b *ballot) rank() {
	slices.SortStableFunc(b.entries, func(x, y ballotEntry) int { return cmp.Compare(y.score, x.score) })
}
