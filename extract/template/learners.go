package template

import (
	"context"

	"github.com/bitext/bitext/corpus"
)

// Learners is a [Learner] that pools the results of several. A template that
// more than one finds is given once, with its highest Count.
type Learners []Learner

// Learn implements [Learner].
func (ls Learners) Learn(ctx context.Context, b *corpus.Bitext, links [][]corpus.Link) ([]Template, error) {
	var all []sighting
	places := map[[3]string]int{}
	for _, l := range ls {
		templates, err := l.Learn(ctx, b, links)
		if err != nil || len(ls) == 1 {
			return templates, err
		}
		for i, t := range templates {
			if i%4096 == 0 && ctx.Err() != nil {
				return nil, ctx.Err()
			}
			key := t.key()
			if k, ok := places[key]; ok {
				all[k].Count = max(all[k].Count, t.Count)
			} else {
				places[key], all = len(all), append(all, sighting{Template: t})
			}
		}
	}
	return rank(all, 0), nil
}
