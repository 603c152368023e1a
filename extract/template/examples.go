package template

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/par"
	"github.com/bitext/bitext/internal/phrasekey"
	"github.com/bitext/bitext/internal/spell"
)

// MaxTokens is the most tokens that a sentence may have. Learners pass over
// longer pairs, and a [Translator] refuses longer sentences.
const MaxTokens = 250

// An exampleSet is the distinct pairs of a corpus that templates are learnt from.
type exampleSet struct {
	sides  [2]*side
	links  [][]corpus.Link
	pairs  []int32 // the first copy of each
	copies []int32 // for each of those, by its place in the corpus
	ratio  float64 // of target to source bytes
}

// A side is one language of an exampleSet.
type side struct {
	*corpus.Side
	lexical []bool // for each word, whether it is more than punctuation
}

func newExampleSet(ctx context.Context, b *corpus.Bitext, links [][]corpus.Link) (*exampleSet, error) {
	if links != nil && len(links) != b.Len() {
		return nil, fmt.Errorf("template: links for %d pairs, but the corpus has %d", len(links), b.Len())
	}
	e := &exampleSet{sides: [2]*side{newSide(b.Src()), newSide(b.Tgt())}, links: links, copies: make([]int32, b.Len())}
	first := make(map[[2]string]int32, b.Len())
	var sizes [2]float64
	for i := range b.Len() {
		if i%4096 == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		src, tgt := len(b.Src().Words(i)), len(b.Tgt().Words(i))
		for k := 0; links != nil && k < len(links[i]); k++ {
			if l := links[i][k]; l.Src < 0 || l.Src >= src || l.Tgt < 0 || l.Tgt >= tgt {
				return nil, fmt.Errorf("template: pair %d: link %d-%d is outside its %d and %d tokens", i+1, l.Src, l.Tgt, src, tgt)
			}
		}
		if min(src, tgt) == 0 || max(src, tgt) > MaxTokens {
			continue
		}
		texts := e.texts(int32(i))
		pair, ok := first[texts]
		if !ok {
			pair, first[texts], e.pairs = int32(i), int32(i), append(e.pairs, int32(i))
			sizes[source] += float64(e.sides[source].size(b.Src().Words(i)))
			sizes[target] += float64(e.sides[target].size(b.Tgt().Words(i)))
		}
		e.copies[pair]++
	}
	e.ratio = (sizes[target] + 1) / (sizes[source] + 1)
	return e, ctx.Err()
}

func newSide(s *corpus.Side) *side {
	lexical := make([]bool, s.NumWords())
	for w := range lexical {
		lexical[w] = phrasekey.IsLexical(s.Word(corpus.WordID(w)))
	}
	return &side{Side: s, lexical: lexical}
}

func (e *exampleSet) texts(pair int32) [2]string {
	return [2]string{e.sides[source].Text(int(pair)), e.sides[target].Text(int(pair))}
}

// balanced reports whether texts of these numbers of bytes may translate each other.
func (e *exampleSet) balanced(src, tgt int) bool {
	const slack, most = 8, 2
	ratio := (float64(tgt)/e.ratio + slack) / (float64(src) + slack)
	return ratio <= most && ratio >= 1.0/most
}

// A sighting is a template that one pair gave.
type sighting struct {
	Template
	pair int32
}

// key is the same for templates that differ only in case or spacing.
func (t Template) key() [3]string {
	return [3]string{phrasekey.Of(t.Src), phrasekey.Of(t.Tgt), t.Class}
}

// gather calls find on n items in parallel, and returns the distinct templates
// that at least minCount pairs gave, ranked. The sightings of one pair must come
// from adjacent items. Of spellings that differ in case or spacing, the
// one that most pairs have stays.
func (e *exampleSet) gather(ctx context.Context, n, minCount int, progress func(done int),
	find func(worker, item int, found []sighting) []sighting,
) ([]Template, error) {
	type keyed struct {
		key  [3]string
		rule sighting
	}
	const chunk = 256
	chunks := make([][]keyed, (n+chunk-1)/chunk)
	err := par.For(ctx, par.Workers(), n, chunk, func(worker, lo, hi int) {
		var found []sighting
		for i := lo; i < hi && ctx.Err() == nil; i++ {
			found = find(worker, i, found)
		}
		for _, s := range found {
			chunks[lo/chunk] = append(chunks[lo/chunk], keyed{s.key(), s})
		}
		progress(hi - lo)
	})
	if err != nil {
		return nil, err
	}
	var all []sighting
	var leads []int // of each spelling over the others, by the vote of Boyer and Moore
	places := map[[3]string]int{}
	for _, found := range chunks {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for _, f := range found {
			k, ok := places[f.key]
			if !ok {
				k, places[f.key], all = len(all), len(all), append(all, sighting{f.rule.Template, -1})
				leads = append(leads, 0)
			}
			t := &all[k]
			if t.pair == f.rule.pair {
				continue
			}
			t.pair, t.Count = f.rule.pair, t.Count+int(e.copies[f.rule.pair])
			if t.Src == f.rule.Src && t.Tgt == f.rule.Tgt {
				leads[k]++
			} else if leads[k]--; leads[k] < 0 {
				t.Src, t.Tgt, leads[k] = f.rule.Src, f.rule.Tgt, 1
			}
		}
	}
	return rank(all, minCount), nil
}

// rank puts templates before lexical pairs, and each by falling count.
func rank(all []sighting, minCount int) []Template {
	type entry struct{ kind, count, place int32 }
	var order []entry
	for i, s := range all {
		if s.Count >= minCount {
			order = append(order, entry{int32(min(1, s.Slots())), int32(s.Count), int32(i)})
		}
	}
	slices.SortFunc(order, func(a, b entry) int { return int(cmp.Or(b.kind-a.kind, b.count-a.count, a.place-b.place)) })
	var templates []Template
	for _, o := range order {
		templates = append(templates, all[o.place].Template)
	}
	return templates
}

// lexicalPair returns the texts of a hole, without a capital that a word has
// only because it starts the sentence.
func (e *exampleSet) lexicalPair(texts [2]string, h hole) Template {
	var out [2]string
	for s, text := range texts {
		out[s] = h.at[s].Of(text)
		if h.at[s].Start > 0 || !spell.StartsUpper(out[s]) {
			continue
		}
		otherIsSmall := startsLower(h.at[1-s].Of(texts[1-s]))
		for atom := range phrasekey.Atoms(out[s]) {
			w, ok := e.sides[s].ID(atom)
			// A word that is seen once or twice has no usual spelling.
			if ok && (startsLower(e.sides[s].Spelling(w)) || e.sides[s].Count(w) <= 2 && otherIsSmall) {
				out[s] = recased(unicode.ToLower, out[s])
			}
			break
		}
	}
	return lexical(out[source], out[target], h.class)
}

func startsLower(s string) bool {
	r, _ := utf8.DecodeRuneInString(s)
	return unicode.IsLower(r)
}

// recased changes the first letter of s, unless its word has other capitals, as
// "iPhone" and "NATO" do.
func recased(change func(rune) rune, s string) string {
	r, size := utf8.DecodeRuneInString(s)
	rest := s[size:]
	if end := strings.IndexFunc(rest, func(r rune) bool { return !unicode.IsLetter(r) }); end >= 0 {
		rest = rest[:end]
	}
	if changed := change(r); changed != r && !strings.ContainsFunc(rest, unicode.IsUpper) {
		return string(changed) + s[size:]
	}
	return s
}
