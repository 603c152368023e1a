package word

import (
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/bitext/bitext/cognate"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/extract"
)

// isContent reports whether a piece is a listed phrase or a single content word.
func (r *uppsalaRun) isContent(side int, p piece) bool {
	inv := r.sides[side]
	return inv.roles[p.item] == fixed || inv.isWord(p.item) && inv.category[p.item] == ""
}

// only returns the one free content piece of a side that keep accepts, if there
// is just one.
func (r *uppsalaRun) only(w *bench, side int, keep func(piece) bool) (piece, bool) {
	var found piece
	n := 0
	for _, p := range w.free[side] {
		if r.isContent(side, p) && keep(p) {
			found, n = p, n+1
		}
	}
	return found, n == 1
}

// offerOnly offers two pieces if each is the only one of its side that keep accepts.
func (r *uppsalaRun) offerOnly(w *bench, keep func(side int, p piece) bool) {
	src, okSrc := r.only(w, 0, func(p piece) bool { return keep(0, p) })
	tgt, okTgt := r.only(w, 1, func(p piece) bool { return keep(1, p) })
	if okSrc && okTgt {
		w.offers = append(w.offers, match{src, tgt, 1})
	}
}

func (r *uppsalaRun) lastLeft(w *bench) { r.offerOnly(w, func(int, piece) bool { return true }) }

// reduce links the safe cases, then their other instances, and repeats.
func (r *uppsalaRun) reduce(ctx context.Context) error {
	if _, err := r.link(ctx, func(w *bench) { r.known.offer(w, nil) }); err != nil {
		return err
	}
	r.oneWordSides()
	const maxRounds = 4 // Each round rests on the last, so errors grow.
	for range maxRounds {
		found := make(accepted, r.sides[0].len())
		for _, t := range tallies(r.matches) {
			if t.count >= r.MinCount {
				found[t.src] = append(found[t.src], translation{t.tgt, float32(t.count)})
			}
		}
		spread, err := r.link(ctx, func(w *bench) { found.offer(w, nil) })
		if err != nil {
			return err
		}
		left, err := r.link(ctx, r.lastLeft)
		if err != nil || !spread && !left {
			return err
		}
	}
	return nil
}

// oneWordSides matches a side of one word with a side of up to three, apart
// from the punctuation around them.
func (r *uppsalaRun) oneWordSides() {
	for pair, matches := range r.matches {
		var sides [2][]corpus.WordID
		var whole [2]piece
		sides[0], sides[1] = words(r.b, pair)
		for side, words := range sides {
			p, category := piece{end: int16(len(words))}, r.sides[side].category
			for p.len() > 0 && category[words[p.start]] == punctuation {
				p.start++
			}
			for p.len() > 0 && category[words[p.end-1]] == punctuation {
				p.end--
			}
			whole[side] = p
		}
		if n, m := whole[0].len(), whole[1].len(); len(matches) == 0 && min(n, m) == 1 && max(n, m) <= 3 {
			r.matches[pair] = append(matches, r.named(pair, match{whole[0], whole[1], 1}))
		}
	}
}

// named returns m with the items of its pieces, which it adds to the inventories.
func (r *uppsalaRun) named(pair int, m match) match {
	m.src.item = r.sides[0].add(r.b.Src().Words(pair)[m.src.start:m.src.end], optional)
	m.tgt.item = r.sides[1].add(r.b.Tgt().Words(pair)[m.tgt.start:m.tgt.end], optional)
	return m
}

// similar offers the single words whose similarity is at least least.
func (r *uppsalaRun) similar(least float64) func(*bench) {
	return func(w *bench) {
		w.offerAll(func(src, tgt piece) (float64, bool) {
			if src.len()+tgt.len() > 2 {
				return 0, false
			}
			a, b := r.latin[0][src.item], r.latin[1][tgt.item]
			if a == b {
				return 1, true
			}
			if r.sides[0].category[src.item] != "" || r.sides[1].category[tgt.item] != "" {
				return 0, false
			}
			n, m := utf8.RuneCountInString(a), utf8.RuneCountInString(b)
			if min(n, m) < r.MinLength || max(n, m) > maxCompared || float64(min(n, m)) < least*float64(max(n, m)) {
				return 0, false
			}
			ratio := cognate.LCSR(a, b)
			return ratio, ratio >= least
		})
	}
}

// maxCompared is the length of the longest word that is compared letter by letter.
const maxCompared = 64

// cooccurring links associated items, and then those that are associated once
// the first are removed.
func (r *uppsalaRun) cooccurring(ctx context.Context) error {
	for range 2 {
		s := newScorer(r.freeSets(ctx, nil), r.b.Len(), r.Measure, r.MinScore, extract.Dice, 0.2)
		table, err := s.table(ctx, r.MinCount, func(src, tgt int32) bool {
			return (r.sides[0].categoryOf(src) == punctuation) == (r.sides[1].categoryOf(tgt) == punctuation)
		})
		if err == nil {
			_, err = r.link(ctx, func(w *bench) { w.offerAll(table.score) })
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *uppsalaRun) rare(w *bench) {
	const maxRare = 3
	r.offerOnly(w, func(side int, p piece) bool {
		return p.len() == 1 && r.sides[side].side.Count(corpus.WordID(p.item)) <= maxRare
	})
}

func (r *uppsalaRun) sameClass(w *bench) {
	if !r.b.Src().Analyzed() || !r.b.Tgt().Analyzed() {
		return
	}
	classes := [2][]string{classesOf(r.b.Src().Tokens(w.pair), r.Src.Classes), classesOf(r.b.Tgt().Tokens(w.pair), r.Tgt.Classes)}
	for i, class := range classes[0] {
		if class != "" && slices.Index(classes[0], class) == i {
			r.offerOnly(w, func(side int, p piece) bool { return p.len() == 1 && classes[side][p.start] == class })
		}
	}
}

// classesOf returns the class of each token, or "" where it is unknown or ambiguous.
func classesOf(tokens []corpus.Token, names map[string]string) []string {
	classes := make([]string, len(tokens))
	for i, t := range tokens {
		for k, a := range t.Analyses {
			class, ok := names[a.POS]
			if !ok {
				class = a.POS
			}
			if k > 0 && class != classes[i] {
				classes[i] = ""
				break
			}
			classes[i] = class
		}
	}
	return classes
}

// compounds adds a match for each closed compound whose parts stand apart on
// the other side. It may overlap earlier matches; the filter settles that.
func (r *uppsalaRun) compounds(ctx context.Context) error {
	glosses := r.glosses()
	found := make([][]match, r.b.Len())
	err := r.each(ctx, func(w *bench) {
		for side, words := range w.words {
			for i, word := range words {
				parts, score := r.partsOf(r.latin[side][word], 1-side, w.words[1-side], glosses[1-side])
				m := match{piece{start: int16(i), end: int16(i + 1)}, parts, score}
				if side == 1 {
					m.src, m.tgt = m.tgt, m.src
				}
				if score > 0 {
					found[w.pair] = append(found[w.pair], m)
				}
			}
		}
	})
	for pair, matches := range found {
		for _, m := range matches {
			r.matches[pair] = append(r.matches[pair], r.named(pair, m))
		}
	}
	return err
}

// glosses returns, by side and word, the spelling of its commonest translation
// by one word, or "".
func (r *uppsalaRun) glosses() (glosses [2][]string) {
	all := tallies(r.matches)
	for side := range glosses {
		glosses[side] = make([]string, len(r.latin[side]))
		most := make([]int, len(r.latin[side]))
		for _, t := range all {
			items := [2]int32{t.src, t.tgt}
			if own := items[side]; r.sides[0].isWord(t.src) && r.sides[1].isWord(t.tgt) && t.count > most[own] {
				glosses[side][own], most[own] = r.latin[1-side][items[1-side]], t.count
			}
		}
	}
	return glosses
}

// partsOf returns the two or three words of a side that best spell a compound,
// and their similarity to it, which is 0 if none spell it well.
func (r *uppsalaRun) partsOf(compound string, side int, words []corpus.WordID, glosses []string) (best piece, score float32) {
	const minCompound, minPart, minSimilarity = 7, 3, 0.8
	length := utf8.RuneCountInString(compound)
	if length < minCompound || length > maxCompared {
		return best, 0
	}
	// A part is a word, or else its gloss, that lies almost whole in the compound.
	part := func(w corpus.WordID) string {
		for _, text := range [2]string{r.latin[side][w], glosses[w]} {
			n := utf8.RuneCountInString(text)
			if r.sides[side].category[w] == "" && n >= minPart && n <= length-minPart+1 && 5*cognate.LCS(text, compound) >= 4*n {
				return text
			}
		}
		return ""
	}
	var run []string
	for end, w := range words {
		text := part(w)
		if run = append(run, text); text == "" {
			run = run[:0]
		}
		for n := 2; n <= min(len(run), 3); n++ {
			ratio := float32(cognate.LCSR(strings.Join(run[len(run)-n:], ""), compound))
			if ratio >= minSimilarity && ratio > score {
				best, score = piece{start: int16(end + 1 - n), end: int16(end + 1)}, ratio
			}
		}
	}
	return best, score
}
