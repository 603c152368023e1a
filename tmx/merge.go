package tmx

import (
	"fmt"
	"iter"
	"slices"
	"strconv"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/partition"
)

// A Target is a translation and its alignment with the source.
type Target struct {
	Doc   *corpus.Document
	Beads corpus.Alignment
}

// Merge returns multilingual units for a source and its translations, in the
// order of the source. A unit is the smallest group of source sentences that no
// target's beads divide, with all that translates it. A sentence that only a
// target has is a unit of its own, so every sentence is in exactly one unit.
//
// Each translation carries its shape and the lowest confidence among its beads
// as properties, and the unit carries the lowest of all. Beads may cross or skip
// sentences, but each alignment must pass [corpus.Alignment.Validate].
func Merge(src *corpus.Document, targets ...Target) iter.Seq2[Unit, error] {
	return func(yield func(Unit, error) bool) {
		for _, t := range targets {
			if err := t.Beads.Validate(src, t.Doc); err != nil {
				yield(Unit{}, fmt.Errorf("tmx: the alignment with %v: %w", t.Doc.Lang, err))
				return
			}
		}
		n := 0
		emit := func(g group) bool {
			n++
			return yield(g.unit(strconv.Itoa(n), src, targets), nil)
		}
		for _, g := range gather(len(src.Sentences), targets) {
			if len(g.src) > 0 && !emit(g) {
				return
			}
			for _, insertion := range g.after {
				if !emit(insertion) {
					return
				}
			}
		}
	}
}

// A group is the sentences of one unit.
type group struct {
	src   []int
	parts []part  // in the order of the targets
	after []group // that follow it and have no source
}

// A part is what one target has in a group.
type part struct {
	target     int
	sentences  []int
	confidence float64
}

// gather returns the groups; group i+1 starts at source sentence i or is empty,
// and group 0 only holds what precedes the source.
func gather(sentences int, targets []Target) []group {
	joined := partition.New(sentences)
	for _, t := range targets {
		for _, b := range t.Beads {
			for _, i := range b.Src {
				joined.Join(b.Src[0], i)
			}
		}
	}
	groups := make([]group, sentences+1)
	for i := range sentences {
		g := &groups[joined.First(i)+1]
		g.src = append(g.src, i)
	}
	for k, t := range targets {
		g := &groups[0]
		for _, b := range t.Beads {
			p := part{k, slices.Clone(b.Tgt), b.Confidence}
			if len(b.Src) == 0 {
				g.after = append(g.after, group{parts: []part{p}})
				continue
			}
			g = &groups[joined.First(b.Src[0])+1]
			if last := len(g.parts) - 1; last >= 0 && g.parts[last].target == k {
				old := &g.parts[last]
				old.sentences, old.confidence = append(old.sentences, b.Tgt...), min(old.confidence, b.Confidence)
			} else {
				g.parts = append(g.parts, p)
			}
		}
	}
	return groups
}

func (g group) unit(id string, src *corpus.Document, targets []Target) Unit {
	u := Unit{ID: id}
	if len(g.src) > 0 {
		u.Variants = append(u.Variants, Variant{Lang: src.Lang.String(), Segment: Plain(src.Join(g.src))})
	}
	lowest := 0.0
	for k, p := range g.parts {
		if k == 0 || p.confidence < lowest {
			lowest = p.confidence
		}
		if len(p.sentences) == 0 {
			continue
		}
		slices.Sort(p.sentences)
		doc := targets[p.target].Doc
		props := appendProps(nil, corpus.Pair{Confidence: p.confidence, Shape: corpus.Shape{Src: len(g.src), Tgt: len(p.sentences)}})
		u.Variants = append(u.Variants, Variant{Lang: doc.Lang.String(), Meta: Meta{Props: props}, Segment: Plain(doc.Join(p.sentences))})
	}
	u.Props = appendProps(nil, corpus.Pair{Confidence: lowest, Doc: src.ID})
	return u
}
