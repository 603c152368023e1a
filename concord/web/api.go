package web

import (
	"context"
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/cognate"
	"github.com/bitext/bitext/concord"
	"github.com/bitext/bitext/concord/fuzzy"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/extract"
)

// Limits on an answer.
const (
	maxPage      = 500
	maxOffset    = 1_000_000
	maxPageBytes = 4 << 20 // of text; a page ends early after them
	maxListed    = 100     // translations, collocates, matches or entries
)

type sideJSON struct {
	Lang     string `json:"lang"`
	RTL      bool   `json:"rtl"`
	Analyzed bool   `json:"analyzed"`
	Lexicon  bool   `json:"lexicon"`
}

func (h Handler) info() any {
	side := func(s concord.Side) sideJSON {
		info := sideJSON{RTL: h.rightToLeft(s), Analyzed: h.Index.Analyzed(s), Lexicon: h.lexiconOf(s) != nil}
		if lang := h.Index.Lang(s); lang != language.Und {
			info.Lang = lang.String()
		}
		return info
	}
	return map[string]any{
		"title": h.Title, "pairs": h.Index.Len(), "linked": h.Index.Linked(), "synonyms": h.Synonyms != nil,
		"src": side(concord.Src), "tgt": side(concord.Tgt),
	}
}

// rightToLeft tells the direction of a side from a sample of its letters. The
// first letter of a segment, which browsers go by, may be that of a Latin name.
func (h Handler) rightToLeft(side concord.Side) bool {
	const segments, bytes = 100, 500
	n, balance := h.Index.Len(), 0
	for i := 0; i < n; i += 1 + n/segments {
		text := side.Of(h.Index.Pair(i))
		for _, r := range text[:min(len(text), bytes)] {
			if unicode.In(r, unicode.Arabic, unicode.Hebrew, unicode.Syriac, unicode.Thaana, unicode.Nko, unicode.Adlam) {
				balance += 2
			} else if unicode.IsLetter(r) {
				balance--
			}
		}
	}
	return balance > 0
}

type pairJSON struct {
	Number     int     `json:"pair"` // from 1
	Src        string  `json:"src"`
	Tgt        string  `json:"tgt"`
	ID         string  `json:"id,omitempty"`
	Doc        string  `json:"doc,omitempty"`
	Shape      string  `json:"shape,omitempty"`
	Confidence float64 `json:"confidence,omitempty"`
}

func newPairJSON(number int, p corpus.Pair) pairJSON {
	out := pairJSON{Number: number + 1, Src: p.Src, Tgt: p.Tgt, ID: p.ID, Doc: p.Doc, Confidence: finite(p.Confidence)}
	if p.Shape != (corpus.Shape{}) {
		out.Shape = p.Shape.String()
	}
	return out
}

// finite returns x, or 0 if JSON cannot hold it.
func finite(x float64) float64 {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return 0
	}
	return x
}

// A rangeJSON is a half-open range of code points.
type rangeJSON [2]int

func newRange(text string, s corpus.Span) rangeJSON {
	start := utf8.RuneCountInString(text[:s.Start])
	return rangeJSON{start, start + utf8.RuneCountInString(s.Of(text))}
}

type hitJSON struct {
	pairJSON
	Span        rangeJSON   `json:"span"`
	Translation []rangeJSON `json:"translation"`
}

func (h Handler) search(ctx context.Context, p *params) (any, error) {
	order := concord.Order(p.choice("order", "pair", "left", "right"))
	offset, limit := p.integer("offset", 0, 0, maxOffset), p.integer("limit", 25, 1, maxPage)
	results, err := h.results(ctx, p)
	if err != nil {
		return nil, err
	}
	page, err := results.Page(ctx, order, offset, limit+1)
	hits, size := []hitJSON{}, 0
	for _, hit := range page {
		if len(hits) == limit || size > maxPageBytes {
			break
		}
		out := hitJSON{newPairJSON(hit.Number, hit.Pair), newRange(hit.Side.Of(hit.Pair), hit.Span), []rangeJSON{}}
		for _, span := range hit.Translation {
			out.Translation = append(out.Translation, newRange(hit.Side.Other().Of(hit.Pair), span))
		}
		hits, size = append(hits, out), size+len(out.Src)+len(out.Tgt)
	}
	return map[string]any{"hits": hits, "more": len(page) > len(hits)}, err
}

type countJSON struct {
	Text  string  `json:"text"`
	Count int     `json:"count"`
	Score float64 `json:"score,omitempty"`
	Prob  float64 `json:"prob,omitempty"`
}

func (h Handler) summary(ctx context.Context, p *params) (any, error) {
	window := p.integer("window", 3, 1, 20)
	results, err := h.results(ctx, p)
	if err != nil {
		return nil, err
	}
	hits, pairs, err := results.Count(ctx)
	if err != nil {
		return nil, err
	}
	groups, err := results.Translations(ctx)
	if err != nil {
		return nil, err
	}
	near, err := results.Collocates(ctx, window, nil)
	return map[string]any{
		"hits": hits, "pairs": pairs, "synonyms": append([]string{}, p.synonyms...),
		"translations": listed(groups, func(t concord.Translation) countJSON { return countJSON{Text: t.Text, Count: t.Count} }),
		"collocates": listed(near, func(c concord.Collocate) countJSON {
			return countJSON{Text: c.Word, Count: c.Count, Score: finite(c.Score)}
		}),
	}, err
}

// listed converts the first items of a list. The result is never nil.
func listed[T, J any](items []T, convert func(T) J) []J {
	out := make([]J, min(len(items), maxListed))
	for i := range out {
		out[i] = convert(items[i])
	}
	return out
}

func (h Handler) context(p *params) (any, error) {
	number, n := p.integer("pair", 0, 1, h.Index.Len())-1, p.integer("n", 2, 0, 20)
	if number < 0 {
		p.fail("pair", "is missing")
	}
	if p.err != nil {
		return nil, p.err
	}
	before, after := h.Index.Context(number, n)
	from := func(next int) func(corpus.Pair) pairJSON {
		return func(pair corpus.Pair) pairJSON {
			next++
			return newPairJSON(next-1, pair)
		}
	}
	return map[string]any{"before": listed(before, from(number-len(before))), "after": listed(after, from(number+1))}, nil
}

type matchJSON struct {
	pairJSON
	Percent  int        `json:"percent"`
	Proposal string     `json:"proposal"`
	Edits    []editJSON `json:"edits"`
}

type editJSON struct {
	Op  string    `json:"op"`
	Old rangeJSON `json:"old"`
	New rangeJSON `json:"new"`
}

func (h Handler) match(ctx context.Context, p *params) (any, error) {
	text := p.Get("q")
	m := fuzzy.Matcher{
		MinPercent: p.integer("min", 70, 1, 100), Top: p.integer("top", 5, 1, maxListed),
		Side: p.side(), Numbers: p.flag("numbers"),
	}
	if p.err != nil {
		return nil, p.err
	}
	matches, err := m.Match(ctx, h.Index, text)
	return map[string]any{"matches": listed(matches, func(match fuzzy.Match) matchJSON {
		out := matchJSON{newPairJSON(match.Number, match.Pair), match.Percent, match.Proposal, []editJSON{}}
		for _, e := range match.Edits {
			out.Edits = append(out.Edits, editJSON{e.Op.String(), newRange(m.Side.Of(match.Pair), e.Old), newRange(text, e.New)})
		}
		return out
	})}, err
}

func (h Handler) lexiconOf(side concord.Side) extract.Lexicon {
	if side == concord.Src {
		return h.Lexicon
	}
	return h.ReverseLexicon
}

func (h Handler) lexicon(p *params) (any, error) {
	side, text := p.side(), p.Get("q")
	var entries []extract.Entry
	if lexicon := h.lexiconOf(side); lexicon != nil && p.err == nil {
		var tokens []string
		for span := range h.Index.Segmenter(side).Segment(text) {
			tokens = append(tokens, cognate.FoldCase(span.Of(text)))
		}
		entries = lexicon.Lookup(strings.Join(tokens, " "))
	}
	return map[string]any{"entries": listed(entries, func(e extract.Entry) countJSON {
		return countJSON{e.Tgt, e.Count, finite(e.Score), finite(e.Prob)}
	})}, p.err
}
