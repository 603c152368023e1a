package align

import (
	"context"
	"io"
	"iter"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/adaptive"
	"github.com/bitext/bitext/internal/saved"
)

// A DocumentPair is a document and its translation, split into sentences.
type DocumentPair struct{ Src, Tgt *corpus.Document }

// A Model is what [Adaptive] has learnt about a pair of languages. It is an
// [Aligner] for any documents in those languages, in the same direction, and is
// safe for concurrent use: aligning never changes it. The zero Model knows
// nothing and aligns as Adaptive does.
type Model struct {
	learnt   *adaptive.Model
	settings Adaptive
}

// Train learns one model from many documents. It reads docs once, to its end or
// its first error, and learns from an even sample of 16 MB, so memory does not
// grow with the stream. The same stream gives the same model. The model aligns
// with the settings of a, apart from Progress, which reports on training only.
func (a Adaptive) Train(ctx context.Context, docs iter.Seq2[DocumentPair, error]) (*Model, error) {
	opt, err := a.options()
	if err != nil {
		return nil, err
	}
	var sample adaptive.Sample
	for d, err := range docs {
		if err == nil {
			err = ctx.Err()
		}
		if err == nil {
			err = Check(d.Src, d.Tgt)
		}
		if err != nil {
			return nil, err
		}
		sample.Add(d.Src, d.Tgt)
	}
	learnt, err := adaptive.Train(ctx, opt, &sample)
	if err != nil {
		return nil, err
	}
	a.Progress = nil
	return &Model{learnt, a}, nil
}

// Align aligns src and tgt with what the model knows and what they add to it.
func (m *Model) Align(ctx context.Context, src, tgt *corpus.Document) (corpus.Alignment, error) {
	return m.settings.align(ctx, m.learnt, src, tgt)
}

// With returns a model that knows what m knows and aligns with the given
// settings. It copies nothing large. Settings are not saved, so a loaded model
// has the default ones.
func (m *Model) With(settings Adaptive) *Model { return &Model{m.learnt, settings} }

// WriteTo writes the model, without its settings, in a form that every later
// release reads.
func (m *Model) WriteTo(w io.Writer) (int64, error) { return adaptive.Write(w, m.learnt) }

// MarshalBinary returns the bytes that [Model.WriteTo] writes.
func (m *Model) MarshalBinary() ([]byte, error) { return saved.Bytes(m) }

// UnmarshalBinary replaces m, which must not be in use, by the model in data.
// Its errors wrap [corpus.ErrDamaged] or [corpus.ErrVersion].
func (m *Model) UnmarshalBinary(data []byte) error {
	learnt, err := adaptive.Decode(data)
	if err == nil {
		*m = Model{learnt: learnt}
	}
	return err
}

// Save writes the model to the named file, as [corpus.WriteFile] does.
func (m *Model) Save(name string) error { return saved.Save(name, m) }

// LoadModel reads a model that [Model.Save] wrote.
func LoadModel(name string) (*Model, error) { return saved.Load[Model](name) }
