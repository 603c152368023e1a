package concord

import (
	"context"
	"slices"

	"github.com/bitext/bitext/concord/internal/store"
)

// A node is part of a pattern.
type node interface {
	// candidates returns a new set that holds at least the pairs where the node
	// matches, or nil for all pairs. It gives up if ctx ends.
	candidates(ctx context.Context, s *store.Side) store.Set
	// size returns a bound on the states and edges that link makes, up to a
	// little over maxStates.
	size() int
	// link adds the paths that match the node between two states. It adds no
	// edge into from and none out of to.
	link(a *automaton, from, to int32)
}

// A class matches one token.
type class struct {
	// terms lists the terms that a matching token can have, unless wide is set.
	terms []int32
	wide  bool
	// test is a further condition on the form. It may be nil if the class is wide
	// or has at most one term.
	test func(form int32) bool
	// part, if set, tests one of the words in a token of several.
	part func(form int32, part int) bool
}

func anyToken() *class { return &class{wide: true} }

func (c *class) matches(s *store.Side, form int32) bool {
	if c.test != nil {
		return c.test(form)
	}
	return c.wide || len(c.terms) > 0 && s.Terms[form] == c.terms[0]
}

// formClass returns the class of the forms that pass a test.
func formClass(s *store.Side, test func(form int32) bool) *class {
	forms, terms := store.NewSet(len(s.Forms)), store.NewSet(len(s.Keys))
	c := &class{test: func(form int32) bool { return forms.Has(int(form)) }}
	for form, term := range s.Terms {
		if !test(int32(form)) {
			continue
		}
		if forms.Add(form); !terms.Has(int(term)) {
			terms.Add(int(term))
			c.terms = append(c.terms, term)
		}
	}
	c.wide = len(c.terms) > len(s.Keys)/4+100
	return c
}

func (c *class) candidates(ctx context.Context, s *store.Side) store.Set {
	if c.wide {
		return nil
	}
	set := store.NewSet(s.Len())
	for i := 0; i < len(c.terms) && ctx.Err() == nil; i++ {
		s.AddHolders(set, c.terms[i])
	}
	return set
}

func (c *class) size() int { return 1 }

func (c *class) link(a *automaton, from, to int32) { a.edge(from, to, c) }

// A sequence matches its parts in order.
type sequence []node

// then returns q followed by n.
func (q sequence) then(n node) sequence {
	if parts, ok := n.(sequence); ok && len(parts) > 0 {
		return append(q, parts...)
	}
	return append(q, n)
}

func (q sequence) candidates(ctx context.Context, s *store.Side) (set store.Set) {
	var seen []int32
	for _, part := range q {
		if ctx.Err() != nil {
			break
		}
		if c, ok := part.(*class); ok && !c.wide && len(c.terms) == 1 {
			// A term that the sequence has twice must be in the pair twice.
			earlier := 0
			for _, term := range seen {
				if term == c.terms[0] {
					earlier++
				}
			}
			if c.part == nil {
				seen = append(seen, c.terms[0])
			} else {
				earlier = 0
			}
			if set == nil {
				set = store.FullSet(s.Len())
			}
			s.KeepHolders(set, c.terms[0], min(earlier, 2))
			continue
		}
		set = intersect(set, part.candidates(ctx, s))
	}
	return set
}

// intersect returns the members of both sets, where nil has all. It may change a.
func intersect(a, b store.Set) store.Set {
	if a == nil {
		return b
	}
	if b != nil {
		a.And(b)
	}
	return a
}

func (q sequence) size() int { return sizeOf(q) }

func sizeOf(nodes []node) int {
	size := 1
	for _, n := range nodes {
		size = min(size+n.size(), maxStates+1)
	}
	return size
}

func (q sequence) link(a *automaton, from, to int32) {
	for _, part := range q {
		next := a.state()
		part.link(a, from, next)
		from = next
	}
	a.edge(from, to, nil)
}

// A choice matches any of its options.
type choice []node

func (c choice) candidates(ctx context.Context, s *store.Side) store.Set {
	all := store.NewSet(s.Len())
	for _, option := range c {
		set := option.candidates(ctx, s)
		if set == nil {
			return nil
		}
		all.Or(set)
	}
	return all
}

func (c choice) size() int { return sizeOf(c) }

func (c choice) link(a *automaton, from, to int32) {
	for _, option := range c {
		option.link(a, from, to)
	}
}

// A repeat matches its body from min to max times; a max of -1 is no limit.
type repeat struct {
	body     node
	min, max int
}

func (r repeat) candidates(ctx context.Context, s *store.Side) store.Set {
	if r.min == 0 {
		return nil
	}
	return r.body.candidates(ctx, s)
}

func (r repeat) size() int { return min((r.body.size()+1)*max(r.min+1, r.max), maxStates+1) }

func (r repeat) link(a *automaton, from, to int32) {
	for i := range max(r.min, r.max) {
		if i >= r.min {
			a.edge(from, to, nil)
		}
		next := a.state()
		r.body.link(a, from, next)
		from = next
	}
	if r.max < 0 {
		loop, back := a.state(), a.state()
		a.edge(from, loop, nil)
		r.body.link(a, loop, back)
		a.edge(back, loop, nil)
		from = loop
	}
	a.edge(from, to, nil)
}

// A lattice matches any path of arcs from place 0 to place end. The arcs go
// forward, and are in order of their starts.
type lattice struct {
	end  int
	arcs []arc
}

type arc struct {
	from, to int
	node     node
}

func (l lattice) candidates(ctx context.Context, s *store.Side) store.Set {
	reach := map[int]store.Set{0: nil}
	for i, arc := range l.arcs {
		if start, ok := reach[arc.from]; ok {
			set := intersect(arc.node.candidates(ctx, s), slices.Clone(start))
			if old, ok := reach[arc.to]; ok && old != nil && set != nil {
				set.Or(old)
			} else if ok {
				set = nil
			}
			reach[arc.to] = set
		}
		if i+1 < len(l.arcs) && l.arcs[i+1].from > arc.from {
			delete(reach, arc.from)
		}
	}
	if set, ok := reach[l.end]; ok {
		return set
	}
	return store.NewSet(s.Len())
}

func (l lattice) size() int {
	size := 1
	for _, arc := range l.arcs {
		size = min(size+arc.node.size(), maxStates+1)
	}
	return size
}

func (l lattice) link(a *automaton, from, to int32) {
	states := map[int]int32{0: from, l.end: to}
	state := func(place int) int32 {
		if _, ok := states[place]; !ok {
			states[place] = a.state()
		}
		return states[place]
	}
	for _, arc := range l.arcs {
		arc.node.link(a, state(arc.from), state(arc.to))
	}
}
