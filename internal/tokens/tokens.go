// Package tokens reads a document and its translation as running words, and
// marks the words that match, for the classic aligners and mappers.
package tokens

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/cognate"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/chain"
	"github.com/bitext/bitext/internal/chars"
	"github.com/bitext/bitext/internal/par"
	"github.com/bitext/bitext/segment"
)

// A Text is a document as a list of tokens.
type Text struct {
	Lang  language.Tag
	Axis  *chars.Axis
	Words []Word  // the vocabulary
	IDs   []int32 // of each token, in Words
	Pos   []int32 // of each token's first character
}

// A Word is the tokens that differ only in letter case.
type Word struct {
	Key      string // folded by cognate.FoldCase
	Spelling string // in small letters if the text ever has it so
	Count    int
}

// IsLexical reports whether w is a word or number, and not punctuation.
func (w Word) IsLexical() bool {
	return strings.ContainsFunc(w.Key, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}

// A Pair is a text and its translation.
type Pair struct{ Src, Tgt *Text }

// CheckSize refuses documents whose positions do not fit 32 bits with room to add.
func CheckSize(docs ...*corpus.Document) error {
	for _, d := range docs {
		if len(d.Text) >= 1<<30 {
			return corpus.InFile(d.ID, fmt.Errorf("%w: this method takes under 1 GiB of text; align the document in parts", corpus.ErrTooLarge))
		}
	}
	return nil
}

// Read tokenises two documents.
func Read(ctx context.Context, src, tgt *corpus.Document) (Pair, error) {
	var p Pair
	if err := CheckSize(src, tgt); err != nil {
		return p, err
	}
	par.Both(func() { p.Src = read(ctx, src) }, func() { p.Tgt = read(ctx, tgt) })
	return p, ctx.Err()
}

func read(ctx context.Context, d *corpus.Document) *Text {
	t := &Text{Lang: d.Lang, Axis: chars.NewAxis(d.Text)}
	t.IDs, t.Pos = make([]int32, 0, len(d.Text)/5), make([]int32, 0, len(d.Text)/5)
	forms, keys := map[string]int32{}, map[string]int32{}
	cursor := chars.NewCursor(d.Text)
	for span := range segment.Words(d.Lang).Segment(d.Text) {
		if len(t.IDs)%8192 == 0 && ctx.Err() != nil {
			break
		}
		form := span.Of(d.Text)
		id, ok := forms[form]
		if !ok {
			id = t.addForm(keys, form)
			forms[form] = id
		}
		t.Words[id].Count++
		t.IDs, t.Pos = append(t.IDs, id), append(t.Pos, int32(cursor.Pos(span.Start)))
	}
	return t
}

func (t *Text) addForm(keys map[string]int32, form string) int32 {
	key := cognate.FoldCase(form)
	id, ok := keys[key]
	if !ok {
		id = int32(len(t.Words))
		keys[key], t.Words = id, append(t.Words, Word{Key: key, Spelling: form})
	}
	if !strings.ContainsFunc(form, unicode.IsUpper) {
		t.Words[id].Spelling = form
	}
	return id
}

// Space returns the rectangle that the two texts span.
func (p Pair) Space() chain.Space { return chain.NewSpace(p.Src.Axis.Len(), p.Tgt.Axis.Len()) }

// SentenceStarts returns the position of each sentence of d, which t was read
// from, and then of the end of the text.
func (t *Text) SentenceStarts(d *corpus.Document) []int32 {
	starts := make([]int32, 0, len(d.Sentences)+1)
	for _, s := range d.Sentences {
		starts = append(starts, int32(t.Axis.Pos(s.Start)))
	}
	return append(starts, int32(t.Axis.Len()))
}

// Sentences returns the sentence of each token, given [Text.SentenceStarts].
// Tokens outside all sentences go with the one before, or with the first.
func (t *Text) Sentences(starts []int32) []int32 {
	out, i := make([]int32, len(t.Pos)), int32(0)
	for k, pos := range t.Pos {
		for int(i)+2 < len(starts) && starts[i+1] <= pos {
			i++
		}
		out[k] = i
	}
	return out
}

// TokensBefore returns the number of tokens before each of the given positions.
func (t *Text) TokensBefore(positions []int32) []int {
	out := make([]int, len(positions))
	for i, pos := range positions {
		out[i], _ = slices.BinarySearch(t.Pos, pos)
	}
	return out
}

// Occurrences returns the indices of the tokens of each word.
func (t *Text) Occurrences() [][]int32 {
	lists, all := make([][]int32, len(t.Words)), make([]int32, len(t.IDs))
	for id, w := range t.Words {
		lists[id], all = all[:0:w.Count], all[w.Count:]
	}
	for k, id := range t.IDs {
		lists[id] = append(lists[id], int32(k))
	}
	return lists
}
