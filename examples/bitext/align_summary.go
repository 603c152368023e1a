package main

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/bitext/bitext/align"
	"github.com/bitext/bitext/corpus"
)

// An alignSummary counts the beads of one or more documents.
type alignSummary struct {
	shapes            map[corpus.Shape]int
	doubtful, leftOut int
}

func (s *alignSummary) add(all corpus.Alignment, kept int) {
	if s.shapes == nil {
		s.shapes = map[corpus.Shape]int{}
	}
	for _, b := range all {
		s.shapes[b.Shape()]++
		if b.Doubtful() {
			s.doubtful++
		}
	}
	s.leftOut += len(all) - kept
}

func (s *alignSummary) String() string {
	var sentences, unpaired corpus.Shape
	var shapes []string
	beads := 0
	for _, shape := range slices.SortedFunc(maps.Keys(s.shapes), func(a, b corpus.Shape) int {
		return cmp.Or(s.shapes[b]-s.shapes[a], a.Src-b.Src, a.Tgt-b.Tgt)
	}) {
		n := s.shapes[shape]
		beads += n
		sentences.Src, sentences.Tgt = sentences.Src+n*shape.Src, sentences.Tgt+n*shape.Tgt
		if !shape.Paired() {
			unpaired.Src, unpaired.Tgt = unpaired.Src+n*shape.Src, unpaired.Tgt+n*shape.Tgt
		}
		shapes = append(shapes, fmt.Sprintf("%d × %v", n, shape))
	}
	text := fmt.Sprintf("%d source and %d target sentences in %s: %s\nUnpaired: %d source and %d target sentences. Doubtful: %s.",
		sentences.Src, sentences.Tgt, plural(beads, "bead"), cmp.Or(strings.Join(shapes, ", "), "none"),
		unpaired.Src, unpaired.Tgt, plural(s.doubtful, "bead"))
	if s.leftOut > 0 {
		text += fmt.Sprintf("\n--min-confidence left out %s.", plural(s.leftOut, "bead"))
	}
	return text
}

// placesShown is the most gaps, and the most doubtful stretches, that a summary lists.
const placesShown = 3

// noteResult prints the summary of one alignment, of which some beads were kept.
func (a *app) noteResult(r alignResult, kept int) {
	var s alignSummary
	s.add(r.beads, kept)
	a.notef("%v", &s)
	a.notePlaces(r)
	if w := r.warning(); w != "" {
		a.notef("Warning: %s.", w)
	}
}

// notePlaces prints the longest gaps and doubtful stretches.
func (a *app) notePlaces(r alignResult) {
	gaps := slices.DeleteFunc(align.Omissions(r.Src, r.Tgt, r.beads), func(o align.Omission) bool { return len(o.Sentences) < 2 })
	for _, o := range gaps[:min(len(gaps), placesShown)] {
		side := "source"
		if o.Inserted {
			side = "target"
		}
		a.notef("  gap: %s only in the %s: %s", sentenceRange(o.Sentences), side, snippet(o.Text))
	}
	stretches := doubtfulStretches(r.beads)
	for _, b := range stretches[:min(len(stretches), placesShown)] {
		side, doc, sentences := "source", r.Src, b.Src
		if len(sentences) == 0 {
			side, doc, sentences = "target", r.Tgt, b.Tgt
		}
		a.notef("  doubtful: %s %s: %s", side, sentenceRange(sentences), snippet(doc.Sentence(sentences[0])))
	}
	if more := max(0, len(gaps)-placesShown) + max(0, len(stretches)-placesShown); more > 0 {
		a.notef("  and %d more; --format html shows them all", more)
	}
}

// doubtfulStretches returns each run of doubtful beads as one bead, longest first.
func doubtfulStretches(beads corpus.Alignment) corpus.Alignment {
	var runs corpus.Alignment
	for k, b := range beads {
		if !b.Doubtful() {
			continue
		}
		if k == 0 || !beads[k-1].Doubtful() {
			runs = append(runs, corpus.Bead{})
		}
		run := &runs[len(runs)-1]
		run.Src, run.Tgt = append(run.Src, b.Src...), append(run.Tgt, b.Tgt...)
	}
	slices.SortStableFunc(runs, func(a, b corpus.Bead) int { return len(b.Src) + len(b.Tgt) - len(a.Src) - len(a.Tgt) })
	return runs
}

// sentenceRange names sentences as people count them, from 1.
func sentenceRange(sentences []int) string {
	if len(sentences) == 1 {
		return fmt.Sprintf("sentence %d", sentences[0]+1)
	}
	return fmt.Sprintf("sentences %d-%d", slices.Min(sentences)+1, slices.Max(sentences)+1)
}

func snippet(text string) string {
	short := fmt.Sprintf("%.50s", text)
	if short != text {
		short += "…"
	}
	return "“" + short + "”"
}

// warning says what is wrong with the result as a whole, or returns "".
func (r alignResult) warning() string {
	src, tgt := align.Coverage(r.Src, r.Tgt, r.beads)
	if max(src, tgt) < 0.5 {
		return fmt.Sprintf("only %.0f%% of the source and %.0f%% of the target are paired with confidence; the documents may not be translations of each other, or not in the same order",
			100*src, 100*tgt)
	}
	paired, jumps, last := 0, 0, 0
	for _, b := range r.beads {
		if b.Shape().Paired() {
			if paired++; b.Tgt[0] < last {
				jumps++
			}
			last = b.Tgt[0]
		}
	}
	if jumps >= 2 && 10*jumps > paired {
		return fmt.Sprintf("the target is in another order than the source, and jumps back %d times; such pairs rest on their words alone", jumps)
	}
	return ""
}
