package term

import (
	"slices"
	"strings"
	"unicode"

	"github.com/bitext/bitext/cognate"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/phrase"
	"github.com/bitext/bitext/internal/phrasekey"
	"github.com/bitext/bitext/internal/spell"
)

// gapText is written for a Gap.
const gapText = "…"

// Lookup returns the phrase that text spells, in any letter case and however the
// corpus is tokenised: "COVID-19" finds one token or three. If the corpus is
// counted by lemma, any form that it holds finds the lemma. The result keeps
// text as its Text, and has no Words if it does not occur.
func (x *Index) Lookup(text string) Phrase {
	found := Phrase{Text: corpus.Collapse(text)}
	key := phrasekey.Of(text)
	var ends []int // of the pieces of key that no tokeniser cuts
	end := 0
	for atom := range phrasekey.Atoms(key) {
		end += strings.Index(key[end:], atom) + len(atom)
		ends = append(ends, end)
	}
	var words []corpus.WordID
	var try func(start int, ends []int, at []phrase.Pos)
	try = func(start int, ends []int, at []phrase.Pos) {
		if len(ends) == 0 {
			if len(at) > found.Count {
				found.Words, found.Count = slices.Clone(words), len(at)
			}
			return
		}
		const maxAtoms = 32 // in one token
		for k, end := range ends[:min(len(ends), maxAtoms)] {
			w, ok := x.word(strings.TrimSpace(key[start:end]))
			if !ok {
				continue
			}
			longer := x.phrases.Word(w)
			if len(words) > 0 {
				longer = x.phrases.Extend(at, len(words), w)
			}
			if len(longer) > found.Count {
				words = append(words, w)
				try(end, ends[k+1:], longer)
				words = words[:len(words)-1]
			}
		}
	}
	try(0, ends, nil)
	return found
}

// word returns the word under which a form is counted.
func (x *Index) word(form string) (corpus.WordID, bool) {
	if w, ok := x.side.ID(form); ok {
		return w, true
	}
	w, ok := x.forms()[cognate.FoldCase(form)]
	return w, ok
}

// listForms maps the forms that are counted under another word to that word.
func (x *Index) listForms() map[string]corpus.WordID {
	forms := map[string]corpus.WordID{}
	scan := func(step int) {
		for i := 0; i < x.side.Len(); i += step {
			words, text := x.side.Words(i), x.side.Text(i)
			for k, span := range x.spans(i) {
				if form := span.Of(text); form != x.side.Spelling(words[k]) {
					if form = cognate.FoldCase(form); form != x.side.Word(words[k]) {
						forms[form] = words[k]
					}
				}
			}
		}
	}
	// A sample shows whether there are any.
	if scan(1 + x.side.Len()/2000); len(forms) > 0 {
		scan(1)
	}
	return forms
}

// longSegment is the number of tokens above which a segment's spans are kept,
// so that spelling a phrase never costs more than decoding that many.
const longSegment = 200

func (x *Index) spans(segment int) []corpus.Span {
	if spans, ok := x.long[segment]; ok {
		return spans
	}
	return x.side.Spans(segment)
}

// span returns the place in its segment's text of the n tokens from p on.
func (x *Index) span(p phrase.Pos, n int) corpus.Span {
	segment, token := x.phrases.Locate(p)
	spans := x.spans(segment)
	return corpus.Span{Start: spans[token].Start, End: max(spans[token].End, spans[token+n-1].End)}
}

// written returns a phrase as it stands at p.
func (x *Index) written(p phrase.Pos, words []corpus.WordID) string {
	n := slices.Index(words, Gap)
	if n < 0 {
		return corpus.Collapse(x.span(p, len(words)).Of(x.side.Text(x.phrases.Segment(p))))
	}
	parts := []string{gapText}
	if n > 0 {
		parts = []string{x.written(p, words[:n]), gapText}
	}
	if rest := words[n+1:]; len(rest) > 0 {
		parts = append(parts, x.written(p+phrase.Pos(n+1), rest))
	}
	return strings.Join(parts, " ")
}

// spell returns the commonest spelling of a phrase at some of its places. A
// place counts for less if its capitals may be those of a heading or of the start
// of a sentence.
func (x *Index) spell(words []corpus.WordID, at []phrase.Pos) string {
	const places, enough = 9, 20 // Two places settle it for a word in its usual spelling.
	var texts [places]string
	var votes [places]int
	best := 0
	for i, p := range sample(at, places) {
		texts[i] = x.written(p, words)
		k := slices.Index(texts[:], texts[i])
		switch text := texts[i]; {
		case x.length(words) > 7 && !strings.ContainsFunc(text, unicode.IsLower):
			votes[k]++
		case x.phrases.At(p-1) == phrase.End && spell.StartsUpper(text):
			votes[k] += 2
		default:
			votes[k] += 10
		}
		if votes[k] > votes[best] {
			best = k
		}
		if len(words) == 1 && votes[best] >= enough && texts[best] == x.side.Spelling(words[0]) {
			break
		}
	}
	return texts[best]
}

// phraseAt returns the phrase of the given words and places.
func (x *Index) phraseAt(words []corpus.WordID, at []phrase.Pos, score float64) Phrase {
	return Phrase{Text: x.spell(words, at), Words: slices.Clone(words), Count: len(at), Score: score}
}
