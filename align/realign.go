package align

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sort"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/lis"
)

// Realign returns an alignment that holds the pinned beads unchanged, and what
// the aligner finds in each stretch between them. Pins that are unpaired, or
// that cross other pins, are kept but divide nothing.
//
// An [Adaptive] aligner first learns from the whole documents, so that short
// stretches lose nothing; to save that step on repeated calls, pass its [Model].
// A stretch in which another aligner finds too little evidence is aligned by
// Adaptive.
func Realign(ctx context.Context, aligner Aligner, src, tgt *corpus.Document, pins corpus.Alignment) (corpus.Alignment, error) {
	if err := Check(src, tgt); err != nil {
		return nil, err
	}
	kept := make(corpus.Alignment, len(pins))
	for k, b := range pins {
		kept[k] = cloneBead(b)
	}
	all := slices.Concat(kept, singles(freeSentences(src, tgt, kept)))
	if err := all.Validate(src, tgt); err != nil {
		return nil, fmt.Errorf("align: bad pins: %w", err)
	}
	return realign(ctx, aligner, src, tgt, kept, mainChain(kept))
}

// mainChain marks a largest set of paired beads that start in the same order on
// both sides.
func mainChain(a corpus.Alignment) []bool {
	var paired []int
	for k, b := range a {
		if b.Shape().Paired() {
			paired = append(paired, k)
		}
	}
	slices.SortFunc(paired, func(k, l int) int { return cmp.Compare(a[k].Src[0], a[l].Src[0]) })
	starts := make([]int, len(paired))
	for n, k := range paired {
		starts[n] = a[k].Tgt[0]
	}
	inOrder := make([]bool, len(a))
	for _, n := range lis.Find(starts) {
		inOrder[paired[n]] = true
	}
	return inOrder
}

// realign aligns the sentences that are not in kept, in stretches that end at
// the beads marked in cuts.
func realign(ctx context.Context, aligner Aligner, src, tgt *corpus.Document, kept corpus.Alignment, cuts []bool) (corpus.Alignment, error) {
	ends := [][2]int{{len(src.Sentences), len(tgt.Sentences)}}
	for k, b := range kept {
		if cuts[k] {
			ends = append(ends, [2]int{b.Src[0], b.Tgt[0]})
		}
	}
	slices.SortFunc(ends, func(a, b [2]int) int { return cmp.Compare(a[0], b[0]) })

	if adaptive, ok := aligner.(Adaptive); ok && len(ends) > 1 {
		model, err := adaptive.Train(ctx, func(yield func(DocumentPair, error) bool) { yield(DocumentPair{src, tgt}, nil) })
		if err != nil {
			return nil, err
		}
		aligner = model
	}
	all := slices.Clone(kept)
	freeSrc, freeTgt := freeSentences(src, tgt, kept)
	for _, end := range ends {
		n, m := sort.SearchInts(freeSrc, end[0]), sort.SearchInts(freeTgt, end[1])
		beads, err := alignStretch(ctx, aligner, src, tgt, freeSrc[:n], freeTgt[:m])
		if err != nil {
			return nil, err
		}
		all, freeSrc, freeTgt = append(all, beads...), freeSrc[n:], freeTgt[m:]
	}
	return inSourceOrder(all, len(tgt.Sentences)), ctx.Err()
}

// freeSentences returns the sentences of each document that are in no bead.
func freeSentences(src, tgt *corpus.Document, a corpus.Alignment) (freeSrc, freeTgt []int) {
	used := map[sentence]bool{}
	for _, b := range a {
		for side, sentences := range [2][]int{b.Src, b.Tgt} {
			for _, i := range sentences {
				used[sentence{side, i}] = true
			}
		}
	}
	var free [2][]int
	for side, d := range [2]*corpus.Document{src, tgt} {
		for i := range d.Sentences {
			if !used[sentence{side, i}] {
				free[side] = append(free[side], i)
			}
		}
	}
	return free[0], free[1]
}

// singles returns a bead for each of the sentences.
func singles(src, tgt []int) corpus.Alignment {
	var a corpus.Alignment
	for _, i := range src {
		a = append(a, corpus.Bead{Src: []int{i}})
	}
	for _, j := range tgt {
		a = append(a, corpus.Bead{Tgt: []int{j}})
	}
	return a
}

// alignStretch aligns the given sentences as documents of their own.
func alignStretch(ctx context.Context, aligner Aligner, src, tgt *corpus.Document, srcPart, tgtPart []int) (corpus.Alignment, error) {
	if len(srcPart) == 0 || len(tgtPart) == 0 {
		return singles(srcPart, tgtPart), nil
	}
	src, tgt = excerpt(src, srcPart), excerpt(tgt, tgtPart)
	beads, err := aligner.Align(ctx, src, tgt)
	if errors.Is(err, ErrNoEvidence) {
		beads, err = Adaptive{}.Align(ctx, src, tgt)
	}
	if err == nil {
		err = beads.Validate(src, tgt)
	}
	if err != nil {
		return nil, err
	}
	renumbered := make(corpus.Alignment, len(beads))
	for k, b := range beads {
		b = cloneBead(b)
		for n, i := range b.Src {
			b.Src[n] = srcPart[i]
		}
		for n, j := range b.Tgt {
			b.Tgt[n] = tgtPart[j]
		}
		renumbered[k] = b
	}
	return renumbered, nil
}

// excerpt returns the part of d from the first to the last of the sentences,
// with only those sentences marked.
func excerpt(d *corpus.Document, sentences []int) *corpus.Document {
	start, end := d.Sentences[sentences[0]].Start, d.Sentences[sentences[len(sentences)-1]].End
	clip := func(s corpus.Span) corpus.Span {
		return corpus.Span{Start: max(s.Start, start) - start, End: min(s.End, end) - start}
	}
	part := &corpus.Document{ID: d.ID, Lang: d.Lang, Text: d.Text[start:end]}
	for _, i := range sentences {
		part.Sentences = append(part.Sentences, clip(d.Sentences[i]))
	}
	for _, b := range d.Blocks[sort.Search(len(d.Blocks), func(k int) bool { return d.Blocks[k].End > start }):] {
		if b.Start >= end {
			break
		}
		b.Span = clip(b.Span)
		part.Blocks = append(part.Blocks, b)
	}
	return part
}

// inSourceOrder sorts a complete alignment by source sentence. A bead with no
// source follows the bead that holds the target sentence before it.
func inSourceOrder(a corpus.Alignment, targets int) corpus.Alignment {
	after := make([]int, targets+1) // for target j-1, the source sentence that places its bead
	for j := range after {
		after[j] = -1
	}
	for _, b := range a {
		for _, j := range b.Tgt {
			if len(b.Src) > 0 {
				after[j+1] = b.Src[0]
			}
		}
	}
	for j := range targets {
		if after[j+1] < 0 {
			after[j+1] = after[j]
		}
	}
	key := func(b corpus.Bead) []int {
		if len(b.Src) > 0 {
			return []int{b.Src[0], -1}
		}
		return []int{after[b.Tgt[0]], b.Tgt[0]}
	}
	slices.SortFunc(a, func(x, y corpus.Bead) int { return slices.Compare(key(x), key(y)) })
	return a
}
