package mapping

import (
	"context"
	"slices"

	"github.com/bitext/bitext/align"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/extract"
	"github.com/bitext/bitext/internal/chain"
	"github.com/bitext/bitext/internal/tokens"
)

// A Learner is a method that pairs words by where they occur in the texts, and
// then finds the line through the pairs.
type Learner struct {
	Name, Needs string // for [NoEvidence]
	Run         func(context.Context, tokens.Pair) (chain.Line, []tokens.Link, error)
}

// Map returns the map through the method's line.
func (l Learner) Map(ctx context.Context, src, tgt *corpus.Document) (align.Map, error) {
	return Find(ctx, src, tgt, func(p tokens.Pair) ([]chain.Dot, error) {
		line, _, err := l.learn(ctx, p)
		return line.Dots, err
	})
}

// Extract returns the method's pairs of words.
func (l Learner) Extract(ctx context.Context, src, tgt *corpus.Document) (*extract.Table, error) {
	p, err := Read(ctx, src, tgt)
	if err != nil {
		return nil, err
	}
	if Blank(src, tgt) {
		return nil, NoEvidence(l.Name, l.Needs)
	}
	_, links, err := l.learn(ctx, p)
	if err != nil {
		return nil, err
	}
	return p.Table(links), nil
}

// learn runs the method and checks its result. Words that were paired for lying
// near a line make that line look real even in unrelated texts. So unless the
// texts are long and the line is heavy, it must also beat the one that the
// method finds when the target's words are in reverse order.
func (l Learner) learn(ctx context.Context, p tokens.Pair) (chain.Line, []tokens.Link, error) {
	line, links, err := l.Run(ctx, p)
	if err != nil {
		return line, nil, err
	}
	s := p.Space()
	size := float64(max(s.Width, s.Height))
	heavy := line.Score > size/300 || line.Score > max(3000, 3*line.Chance)
	if line.Significant && (size < 100_000 || !heavy) {
		reversed := *p.Tgt
		reversed.IDs = slices.Clone(reversed.IDs)
		slices.Reverse(reversed.IDs)
		decoy, _, err := l.Run(ctx, tokens.Pair{Src: p.Src, Tgt: &reversed})
		if err != nil {
			return line, nil, err
		}
		line.Significant = line.Score > 2*max(decoy.Score, 0)+20
	}
	if !line.Significant {
		return line, nil, NoEvidence(l.Name, l.Needs)
	}
	return line, links, nil
}
