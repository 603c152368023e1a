package morph

import (
	"cmp"
	"container/heap"
	"context"
	"slices"
)

// A learner finds rules. It keeps the effect of every possible rule up to date,
// and after each change counts again only the words that can see it (Ramshaw and
// Marcus 1994).
type learner struct {
	text []position
	gold []value // none for padding

	right   map[condition]int32 // the words that meet a condition and have the right tag
	wrong   map[condition][]fix // those that do not, by the tag that they need
	touched []condition         // whose rules may have become better
	queue   ruleQueue           // holds each good rule with at least its present score
	scratch []condition
}

type fix struct {
	to    value
	count int32
}

func (l *learner) learn(ctx context.Context, b Brill) ([]rule, error) {
	minScore, maxRules := int32(cmp.Or(min(max(0, b.MinScore), 1<<30), 3)), cmp.Or(b.MaxRules, 2000)
	l.right, l.wrong = map[condition]int32{}, map[condition][]fix{}
	for i := 0; i < len(l.text) && maxRules > 0; i++ {
		if i%4096 == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		l.count(i, 1)
	}
	var rules []rule
	for len(rules) < maxRules && ctx.Err() == nil {
		r, ok := l.best(minScore)
		if !ok {
			break
		}
		l.apply(r)
		if rules = append(rules, r); b.Progress != nil {
			b.Progress(len(rules), 0)
		}
	}
	return rules, ctx.Err()
}

// count adds word i to the counts, or with a delta of -1 takes it out.
func (l *learner) count(i int, delta int32) {
	gold := l.gold[i]
	if gold == none {
		return
	}
	l.scratch = appendConditions(l.scratch[:0], l.text, i)
	isRight := l.text[i][tagOf] == gold
	if isRight == (delta < 0) {
		l.touched = append(l.touched, l.scratch...)
	}
	for _, c := range l.scratch {
		if isRight {
			l.right[c] += delta
			continue
		}
		fixes := l.wrong[c]
		if k := slices.IndexFunc(fixes, func(f fix) bool { return f.to == gold }); k >= 0 {
			fixes[k].count += delta
		} else {
			l.wrong[c] = append(fixes, fix{gold, delta})
		}
	}
}

// score returns the best rule with a condition, and how many errors it removes.
func (l *learner) score(c condition) scoredRule {
	best := scoredRule{rule: rule{condition: c}}
	for _, f := range l.wrong[c] {
		if f.count > best.score || f.count == best.score && f.to < best.to {
			best.to, best.score = f.to, f.count
		}
	}
	if best.score > 0 {
		best.score -= l.right[c]
	}
	return best
}

// best returns the rule with the highest score, if that is at least minScore.
func (l *learner) best(minScore int32) (rule, bool) {
	slices.Sort(l.touched)
	for _, c := range slices.Compact(l.touched) {
		if r := l.score(c); r.score >= minScore {
			heap.Push(&l.queue, r)
		}
	}
	l.touched = l.touched[:0]
	for len(l.queue) > 0 {
		queued := heap.Pop(&l.queue).(scoredRule)
		switch now := l.score(queued.condition); {
		case now == queued:
			l.touched = append(l.touched, now.condition)
			return now.rule, true
		case now.score >= minScore:
			heap.Push(&l.queue, now)
		}
	}
	return rule{}, false
}

func (l *learner) apply(r rule) {
	changed := r.matches(nil, l.text)
	eachNear := func(delta int32) {
		next := 0
		for _, at := range changed {
			for i := max(next, at-reach); i <= at+reach; i++ {
				l.count(i, delta)
			}
			next = at + reach + 1
		}
	}
	eachNear(-1)
	for _, i := range changed {
		l.text[i][tagOf] = r.to
	}
	eachNear(1)
}

type scoredRule struct {
	rule
	score int32
}

// A ruleQueue is a heap with the highest score on top, and of equals the simplest rule.
type ruleQueue []scoredRule

func (q ruleQueue) Len() int      { return len(q) }
func (q ruleQueue) Swap(i, j int) { q[i], q[j] = q[j], q[i] }
func (q ruleQueue) Less(i, j int) bool {
	return q[i].score > q[j].score || q[i].score == q[j].score && q[i].condition < q[j].condition
}
func (q *ruleQueue) Push(r any) { *q = append(*q, r.(scoredRule)) }
func (q *ruleQueue) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}
