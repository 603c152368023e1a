package align

import (
	"context"
	"fmt"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/extract"
	"github.com/bitext/bitext/internal/adaptive"
)

// Adaptive is the default sentence aligner, for any pair of languages. It
// needs no dictionary: it starts from sentence lengths and the names and numbers
// that both texts share, learns a lexicon from its own alignment, and aligns
// again until little changes. It finds beads of up to 1:6 and 3:4, leaves
// sentences with no translation unpaired, and pairs text that has moved. Blocks
// are evidence, and never have to match. Time and memory grow with the length
// of the texts, and the work is spread over all cores.
//
// Many short documents in the same languages align better with one [Model]
// from [Adaptive.Train] than each alone.
//
// The length model follows Gale and Church, "A Program for Aligning Sentences in
// Bilingual Corpora" (1993), and the self-trained lexicon Moore, "Fast and
// Accurate Sentence Alignment of Bilingual Corpora" (2002).
//
// The zero value is ready to use. Results may improve between releases.
type Adaptive struct {
	// Lexicon is an optional dictionary from the source to the target language.
	// It helps most on short texts.
	Lexicon extract.Lexicon
	// Evidence is added to the aligner's own.
	Evidence []Evidence
	// MaxShape limits the number of sentences on each side of a bead:
	// corpus.Shape{Src: 1} allows only 1:n. A side of 0, or of over 6, has the
	// default limit of 6.
	MaxShape corpus.Shape
	// Monotone keeps the beads in the order of both texts, as a ladder file
	// needs. Text that has moved then stays unpaired.
	Monotone bool
	// Progress, if not nil, is told how many steps are done. Calls never overlap.
	Progress func(done, total int)
}

// Evidence judges a candidate bead by means that the aligner lacks, such as
// sentence embeddings or machine translation. The bead has sentences on both
// sides; src.Join(bead.Src) and tgt.Join(bead.Tgt) are their texts.
//
// The result is a log-likelihood ratio: ln of how much likelier what the
// function sees is for a translation than for unrelated text. 0 is no opinion,
// ±2 a hint and ±10 near certainty; -Inf forbids the bead and NaN counts as 0.
// For a cosine similarity s, 20·(s − 0.5) is a fair start.
//
// Align calls the function from the goroutine that called Align, at most once
// for a bead, and for some tens of beads a sentence, so cache whatever is costly
// by sentence. It asks about beads near the path that it found by itself.
// Train does not call it. It must not change or keep the bead's slices.
type Evidence func(src, tgt *corpus.Document, bead corpus.Bead) float64

// Align learns from src and tgt and aligns them. Texts that are not
// translations give unpaired beads and no error, or doubtful ones if they have
// under about 60 sentences; see [Coverage].
func (a Adaptive) Align(ctx context.Context, src, tgt *corpus.Document) (corpus.Alignment, error) {
	return a.align(ctx, nil, src, tgt)
}

func (a Adaptive) align(ctx context.Context, m *adaptive.Model, src, tgt *corpus.Document) (corpus.Alignment, error) {
	if err := Check(src, tgt); err != nil {
		return nil, err
	}
	opt, err := a.options()
	if err != nil {
		return nil, err
	}
	for _, e := range a.Evidence {
		if e != nil {
			opt.Evidence = append(opt.Evidence, func(b corpus.Bead) float64 { return e(src, tgt, b) })
		}
	}
	return adaptive.Align(ctx, m, opt, src, tgt)
}

func (a Adaptive) options() (adaptive.Options, error) {
	if a.MaxShape.Src < 0 || a.MaxShape.Tgt < 0 {
		return adaptive.Options{}, fmt.Errorf("align: MaxShape %v is negative; use 0 for the default limit", a.MaxShape)
	}
	return adaptive.Options{Lexicon: a.Lexicon, MaxShape: a.MaxShape, Monotone: a.Monotone, Progress: a.Progress}, nil
}

// Coverage returns the share of the text of each document, from 0 to 1, that
// lies in beads which have both sides and a confidence of at least one half, or
// none. If both shares are under one half, the documents are probably not
// translations of each other; if one is, the other document is a translation
// of a part. The beads must be valid for the documents.
func Coverage(src, tgt *corpus.Document, beads corpus.Alignment) (srcShare, tgtShare float64) {
	var paired, all [2]int
	for _, b := range beads {
		size := [2]int{textSize(src, b.Src), textSize(tgt, b.Tgt)}
		sure := b.Shape().Paired() && (b.Confidence == 0 || b.Confidence >= 0.5)
		for side, n := range size {
			all[side] += n
			if sure {
				paired[side] += n
			}
		}
	}
	return float64(paired[0]) / float64(max(all[0], 1)), float64(paired[1]) / float64(max(all[1], 1))
}

func textSize(d *corpus.Document, sentences []int) (n int) {
	for _, i := range sentences {
		n += d.Sentences[i].Len()
	}
	return n
}
