package word

import (
	"context"
	"io"
	"sync"

	"github.com/bitext/bitext/cognate"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/hmm"
	"github.com/bitext/bitext/internal/saved"
)

// A Model is what [HMM] has learnt about a pair of languages. It is an [Aligner]
// for new pairs in the same direction that are tokenised in the same way. Each
// pair is aligned on its own, so a corpus may be cut up in any way. A Model is
// safe for concurrent use. The zero Model knows no words, and goes by spelling
// and order.
//
// A model trusts the pairs that it was trained on. To find the bad ones among
// those, use [HMM.Results].
type Model struct{ learnt *hmm.Model }

var emptyModel = sync.OnceValue(hmm.Empty)

func (m *Model) engine() *hmm.Model {
	if m.learnt == nil {
		return emptyModel()
	}
	return m.learnt
}

// Align implements [Aligner].
func (m *Model) Align(ctx context.Context, b *corpus.Bitext) ([][]corpus.Link, error) {
	return collect(ctx, b, m.run, linksOf)
}

// Results is Align with posteriors and scores.
func (m *Model) Results(ctx context.Context, b *corpus.Bitext) ([]Result, error) {
	return collect(ctx, b, m.run, resultOf)
}

func (m *Model) run(ctx context.Context, b *corpus.Bitext, visit visitor) error {
	return m.engine().Align(ctx, b, func(pair int, r *hmm.Result) { visit(pair, pair, r) })
}

// AlignPair aligns the tokens of one pair, which may be in any letter case. The
// result is empty if a side has no tokens or more than [MaxTokens].
func (m *Model) AlignPair(src, tgt []string) Result {
	var r hmm.Result
	if hmm.Fits(len(src), len(tgt)) {
		m.engine().AlignPair(folded(src), folded(tgt), &r)
	}
	return Result(r)
}

func folded(tokens []string) []string {
	words := make([]string, len(tokens))
	for i, token := range tokens {
		words[i] = cognate.FoldCase(token)
	}
	return words
}

// Coverage returns the share of the tokens of b that m knows as words of their
// side. It is low if the languages, their order or the tokenisation differ from
// those of the training.
func (m *Model) Coverage(b *corpus.Bitext) float64 {
	known, all := 0, 0
	for k, side := range [2]*corpus.Side{b.Src(), b.Tgt()} {
		for w := range corpus.WordID(side.NumWords()) {
			if m.engine().Knows(k, side.Word(w)) {
				known += side.Count(w)
			}
		}
		all += side.NumTokens()
	}
	return float64(known) / float64(max(all, 1))
}

// WriteTo writes the model in a form that every later release reads.
func (m *Model) WriteTo(w io.Writer) (int64, error) { return m.engine().WriteTo(w) }

// MarshalBinary returns the bytes that [Model.WriteTo] writes.
func (m *Model) MarshalBinary() ([]byte, error) { return saved.Bytes(m) }

// UnmarshalBinary replaces m, which must not be in use, by the model in data.
// Its errors wrap [corpus.ErrDamaged] or [corpus.ErrVersion].
func (m *Model) UnmarshalBinary(data []byte) error {
	learnt, err := hmm.Decode(data)
	if err == nil {
		m.learnt = learnt
	}
	return err
}

// Save writes the model to the named file, as [corpus.WriteFile] does.
func (m *Model) Save(name string) error { return saved.Save(name, m) }

// LoadModel reads a model that [Model.Save] wrote.
func LoadModel(name string) (*Model, error) { return saved.Load[Model](name) }
