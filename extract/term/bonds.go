package term

import (
	"context"
	"slices"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/par"
	"github.com/bitext/bitext/internal/phrase"
	"github.com/bitext/bitext/internal/spell"
)

// A role is the part that a token can play in a term.
type role uint8

const (
	barrier role = iota // punctuation, or the end of a segment
	filler              // a function word or joining mark, which may stand inside a term
	content
)

// A bond says how strongly the text holds together just before a token. Between
// two content words, and the fillers that part them, it is the cosine of the
// two, which is below 1. Terms are the stretches that hold together better than
// they hold to their neighbours.
const (
	noBond   = -1 // at a barrier, or in a long run of fillers
	wordBond = 2  // around a hyphen or the like

	maxFillers = 3 // in a row, inside a term
)

// bind works out the roles and bonds of all tokens.
func (x *Index) bind(ctx context.Context) error {
	x.roles, x.bonds = make([]role, len(x.attach)), make([]float32, len(x.attach))
	for p := range x.roles {
		if p%(1<<18) == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		x.roles[p], x.bonds[p] = x.roleAt(phrase.Pos(p)), noBond
	}
	x.estimateBounds()
	err := par.For(ctx, par.Workers(), len(x.words), 16, func(_, lo, hi int) {
		for w := corpus.WordID(lo); w < corpus.WordID(hi); w++ {
			if x.words[w].parts = x.splitCompound(w); x.isContent(w) {
				x.phrases.Walk(w, 1, x.bindPair)
			}
		}
	})
	for p, attach := range x.attach {
		if attach && x.side.Word(x.phrases.At(phrase.Pos(p))) != "'" {
			x.bonds[p], x.bonds[p+1] = wordBond, wordBond
		}
	}
	return err
}

// estimateBounds sets the bounds of all words. A rare word is judged by the
// others that end in the same two letters.
func (x *Index) estimateBounds() {
	type counts struct {
		bounds [2]float32
		n      float32
	}
	own := make([][2]int32, len(x.words))
	for p := 1; p+1 < len(x.roles); p++ {
		if x.roles[p] == content {
			c := &own[x.phrases.At(phrase.Pos(p))]
			c[0], c[1] = c[0]+outside[x.roles[p-1]], c[1]+outside[x.roles[p+1]]
		}
	}
	endings, of := map[string]*counts{}, make([]*counts, len(x.words))
	for w := range corpus.WordID(len(x.words)) {
		ending := spell.LastLetters(x.side.Word(w), 2)
		if of[w] = endings[ending]; of[w] == nil {
			of[w] = &counts{[2]float32{1, 1}, 2}
			endings[ending] = of[w]
		}
		if n := float32(x.side.Count(w)); x.isContent(w) {
			of[w].bounds[0] += float32(own[w][0]) / n
			of[w].bounds[1] += float32(own[w][1]) / n
			of[w].n++
		}
	}
	const trust = 4 // An ending is worth so many occurrences.
	for w := range corpus.WordID(len(x.words)) {
		for side := range 2 {
			if x.words[w].bounds[side] = 0.5; x.isContent(w) {
				x.words[w].bounds[side] = (float32(own[w][side]) + trust*of[w].bounds[side]/of[w].n) / float32(x.side.Count(w)+trust)
			}
		}
	}
}

var outside = [...]int32{barrier: 1, filler: 1, content: 0}

func (x *Index) isContent(w corpus.WordID) bool {
	return w >= 0 && x.words[w].kind <= digits && !x.words[w].stop()
}

func (x *Index) roleAt(p phrase.Pos) role {
	switch w := x.phrases.At(p); {
	case x.isContent(w):
		return content
	case x.attach[p] || w != phrase.End && x.words[w].kind == letters:
		return filler
	}
	return barrier
}

// bindPair sets the bonds inside a phrase that runs from one content word to
// the next, and reports whether the phrase has yet to reach the next.
func (x *Index) bindPair(words []corpus.WordID, at []phrase.Pos) bool {
	n := len(words)
	first, last := words[0], words[n-1]
	if n == 1 || !x.isContent(last) {
		return n <= 1+maxFillers && x.words[last].kind != mark
	}
	bond := float32(x.cosine(len(at), first, last))
	if n > 2 {
		bond /= 2 // A function word loosens it.
	}
	for _, p := range at {
		if !slices.Contains(x.roles[p:][:n], barrier) {
			for k := 1; k < n; k++ {
				x.bonds[int(p)+k] = bond
			}
		}
	}
	return false
}

// shaped reports whether the n tokens from p on have the shape of a term: a
// content word at each end and no barrier between.
func (x *Index) shaped(p phrase.Pos, n int) bool {
	return x.roles[p] == content && x.roles[int(p)+n-1] == content && x.innerBond(p, n) > noBond
}

// innerBond returns the weakest bond inside the n tokens from p on.
func (x *Index) innerBond(p phrase.Pos, n int) float32 {
	if n == 1 {
		return 1
	}
	return slices.Min(x.bonds[p:][1:n])
}

// free reports whether the n tokens from p on are a unit there: they have the
// shape of a term, and no neighbour pulls at them harder than they hold together.
func (x *Index) free(p phrase.Pos, n int) bool {
	return x.shaped(p, n) && x.innerBond(p, n) >= max(x.bonds[p], x.bonds[int(p)+n])
}

// contentWords returns how many of the words are content words.
func (x *Index) contentWords(words []corpus.WordID) int {
	n := 0
	for _, w := range words {
		if x.isContent(w) {
			n++
		}
	}
	return n
}

// length returns the length of the words in Latin letters.
func (x *Index) length(words []corpus.WordID) float64 {
	var sum float32
	for _, w := range words {
		if w >= 0 {
			sum += x.words[w].length
		}
	}
	return float64(sum)
}
