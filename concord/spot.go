package concord

import (
	"cmp"
	"context"
	"encoding/binary"
	"maps"
	"slices"
	"strings"

	"github.com/bitext/bitext/cognate"
	"github.com/bitext/bitext/corpus"
)

// A Translation is a group of hits whose translations differ at most in case.
type Translation struct {
	Text  string // the commonest spelling, with " … " between its pieces
	Count int
}

// Translations groups the hits by their translation, commonest first. Hits with
// no known translation are in no group.
func (r *Results) Translations(ctx context.Context) ([]Translation, error) {
	if !r.view.Linked() && !r.query.Guess {
		return nil, ctx.Err()
	}
	spotter, spellings := r.newSpotter(ctx), map[*spelling]int{}
	err := r.each(ctx, func(_ *scan, pair int, found []tokenRange) bool {
		for _, tokens := range found {
			spellings[spotter.spelling(match{pair, tokens})]++
		}
		return true
	})
	if err != nil {
		return nil, err
	}
	best, counts := map[string]Translation{}, map[string]int{}
	for s, count := range spellings {
		counts[s.key] += count
		// On a tie the later spelling wins, which is the one in small letters.
		if old := best[s.key]; cmp.Or(count-old.Count, strings.Compare(s.text, old.Text)) > 0 {
			best[s.key] = Translation{s.text, count}
		}
	}
	delete(best, "")
	for key, t := range best {
		best[key] = Translation{t.Text, counts[key]}
	}
	return slices.SortedFunc(maps.Values(best), func(a, b Translation) int {
		return cmp.Or(b.Count-a.Count, strings.Compare(a.Text, b.Text))
	}), nil
}

// A spelling is a translation as it is written, and the key of its group.
type spelling struct{ text, key string }

func translationKey(text string) string {
	return cognate.FoldCase(strings.Join(strings.Fields(text), " "))
}

// A spotter finds the translations of matches. It is for one goroutine.
type spotter struct {
	*Results
	ctx context.Context // if it ends, guesses are missing

	pair   int
	tokens []int32       // of the other side of pair
	links  []corpus.Link // from the searched side to the other, sorted
	linked []bool        // for each of tokens
	marks  []int
	pieces []tokenRange

	forms  []byte
	byForm map[string]*spelling
	byText map[string]*spelling
}

func (r *Results) newSpotter(ctx context.Context) *spotter {
	return &spotter{Results: r, ctx: ctx, pair: -1}
}

func (s *spotter) mayGuess() bool { return s.query.Guess && s.text != nil }

func (s *spotter) load(pair int) {
	s.pair, s.links = pair, s.view.Links(s.links[:0], pair)
	if len(s.links) == 0 && !s.mayGuess() {
		return
	}
	s.tokens = s.other.Tokens(s.tokens[:0], pair)
	s.linked = append(s.linked[:0], make([]bool, len(s.tokens))...)
	kept := s.links[:0]
	for _, l := range s.links {
		if s.query.Side == Tgt {
			l.Src, l.Tgt = l.Tgt, l.Src
		}
		if l.Tgt < len(s.tokens) {
			kept, s.linked[l.Tgt] = append(kept, l), true
		}
	}
	s.links = kept
	slices.SortFunc(s.links, func(a, b corpus.Link) int { return a.Src - b.Src })
	if len(s.links) == 0 && s.mayGuess() {
		s.pieces = s.learnGuesses(s.ctx).find(s.pieces[:0], s.other, s.tokens)
	}
}

// maxBridge is the most unlinked tokens that join two pieces of a translation.
const maxBridge = 2

// spot returns the tokens that translate m, as places in s.tokens. They are
// those linked to it, and short runs between them that are linked to nothing.
// The result lasts until the next call.
func (s *spotter) spot(m match) []tokenRange {
	if m.pair != s.pair {
		s.pieces = s.pieces[:0]
		s.load(m.pair)
	}
	if len(s.links) == 0 {
		return s.pieces
	}
	first, _ := slices.BinarySearchFunc(s.links, m.start, func(l corpus.Link, start int) int { return l.Src - start })
	s.marks, s.pieces = s.marks[:0], s.pieces[:0]
	for _, l := range s.links[first:] {
		if l.Src >= m.end {
			break
		}
		s.marks = append(s.marks, l.Tgt)
	}
	slices.Sort(s.marks)
	for _, mark := range slices.Compact(s.marks) {
		if n := len(s.pieces); n > 0 {
			if last := &s.pieces[n-1]; mark-last.end <= maxBridge && !slices.Contains(s.linked[last.end:mark], true) {
				last.end = mark + 1
				continue
			}
		}
		s.pieces = append(s.pieces, tokenRange{mark, mark + 1})
	}
	return s.pieces
}

// spelling returns the translation of m. Equal texts give the same pointer.
func (s *spotter) spelling(m match) *spelling {
	pieces := s.spot(m)
	s.forms = s.forms[:0]
	for _, piece := range pieces {
		for _, form := range s.tokens[piece.start:piece.end] {
			s.forms = binary.AppendUvarint(s.forms, uint64(form)+1)
		}
		s.forms = append(s.forms, 0)
	}
	if known := s.byForm[string(s.forms)]; known != nil {
		return known
	}
	if s.byForm == nil {
		s.byForm, s.byText = map[string]*spelling{}, map[string]*spelling{}
	}
	texts := make([]string, len(pieces))
	for i, piece := range pieces {
		texts[i] = s.other.Spell(s.tokens[piece.start:piece.end])
	}
	text := corpus.Collapse(strings.Join(texts, " … "))
	if s.byText[text] == nil {
		s.byText[text] = &spelling{text, translationKey(text)}
	}
	s.byForm[string(s.forms)] = s.byText[text]
	return s.byText[text]
}
