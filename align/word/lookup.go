package word

import (
	"context"
	"strings"

	"github.com/bitext/bitext/cognate"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/extract"
	"github.com/bitext/bitext/internal/hmm"
	"github.com/bitext/bitext/internal/phrase"
	"github.com/bitext/bitext/internal/phrasekey"
)

// maxLookup is the most tokens of a phrase that is looked up in a lexicon.
const maxLookup = 6

// lookUp calls found once for each word and phrase of a side that a lexicon
// lists. The lexicon may be nil.
func lookUp(ctx context.Context, lexicon extract.Lexicon, side *corpus.Side, found func([]corpus.WordID, []extract.Entry)) error {
	if lexicon == nil {
		return nil
	}
	longest := min(lexicon.MaxWords(), maxLookup)
	var texts []string
	visit := func(words []corpus.WordID, _ []phrase.Pos) bool {
		texts = append(texts[:len(words)-1], side.Word(words[len(words)-1]))
		if entries := lexicon.Lookup(strings.Join(texts, " ")); len(entries) > 0 {
			found(words, entries)
		}
		return len(words) < longest && ctx.Err() == nil
	}
	index, err := phrase.New(ctx, side)
	if err != nil {
		return err
	}
	for first := range corpus.WordID(side.NumWords()) {
		if ctx.Err() == nil {
			index.Walk(first, 1, visit)
		}
	}
	return ctx.Err()
}

// hints returns the pairs of words in the entries of the lexicon whose source
// occurs in b. A target that does not occur still tells of its other forms.
func (a HMM) hints(ctx context.Context, b *corpus.Bitext) (hints []hmm.Hint, err error) {
	err = lookUp(ctx, a.Lexicon, b.Src(), func(src []corpus.WordID, entries []extract.Entry) {
		for _, e := range entries {
			tgt := strings.Fields(cognate.FoldCase(e.Tgt))
			if ways := phrasekey.Spell(b.Tgt(), e.Tgt); len(ways) > 0 {
				tgt = tgt[:0]
				for _, w := range ways[0] {
					tgt = append(tgt, b.Tgt().Word(w))
				}
			}
			if len(tgt) > maxLookup {
				continue
			}
			for _, s := range src {
				for _, t := range tgt {
					hints = append(hints, hmm.Hint{Src: b.Src().Word(s), Tgt: t, Weight: 1 / float32(len(src)*len(tgt))})
				}
			}
		}
	})
	return hints, err
}
