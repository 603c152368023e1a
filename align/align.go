package align

import (
	"context"
	"errors"

	"github.com/bitext/bitext/corpus"
)

// An Aligner joins the sentences of a document and its translation into beads.
// It never changes its inputs. Every sentence is in exactly one bead, and no
// bead is empty on both sides. If one document has no text, every sentence of
// the other is unpaired. An Aligner is safe for concurrent use.
type Aligner interface {
	Align(ctx context.Context, src, tgt *corpus.Document) (corpus.Alignment, error)
}

// ErrNoSentences reports a document that has text but no sentence spans.
var ErrNoSentences = errors.New("the document has not been split into sentences; call segment.Split")

// Check returns an error unless src and tgt are fit for an [Aligner]: valid
// and, if they have any text, split into sentences. Implementations call it first.
func Check(src, tgt *corpus.Document) error {
	for _, d := range []*corpus.Document{src, tgt} {
		if d == nil {
			return errors.New("align: nil document")
		}
		if err := d.Validate(); err != nil {
			return err
		}
		if len(d.Sentences) == 0 && corpus.Collapse(d.Text) != "" {
			return corpus.InFile(d.ID, ErrNoSentences)
		}
	}
	return nil
}
