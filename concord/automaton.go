package concord

import (
	"context"
	"slices"

	"github.com/bitext/bitext/concord/internal/store"
)

// An automaton is a Thompson (1968) automaton over tokens. It runs from right to
// left, so each state lists the edges that come into it.
type automaton struct {
	into  [][]edge
	parts bool // some class tests the parts of a token
}

// The states where every match starts and ends.
const startState, endState = 0, 1

type edge struct {
	from  int32
	class *class // nil reads no token
}

func (a *automaton) state() int32 {
	a.into = append(a.into, nil)
	return int32(len(a.into) - 1)
}

func (a *automaton) edge(from, to int32, c *class) {
	a.into[to] = append(a.into[to], edge{from, c})
	a.parts = a.parts || c != nil && c.part != nil
}

// A pattern is a compiled pattern. It never changes.
type pattern struct {
	side *store.Side
	root node
	// A pattern that is a plain sequence of classes needs no automaton.
	phrase []*class
	automaton
}

func newPattern(side *store.Side, root node) *pattern {
	p := &pattern{side: side, root: root}
	parts, _ := root.(sequence)
	for _, part := range parts {
		if c, ok := part.(*class); ok && c.part == nil {
			p.phrase = append(p.phrase, c)
		}
	}
	if len(p.phrase) == 0 || len(p.phrase) < len(parts) {
		p.phrase, p.into = nil, make([][]edge, 2)
		root.link(&p.automaton, startState, endState)
	}
	return p
}

// A tokenRange is the tokens from start up to end.
type tokenRange struct{ start, end int }

// A thread is a state from which the tokens read so far lead to a match that ends at end.
type thread struct{ state, end int32 }

// A matcher is the working memory of one goroutine for one pattern.
type matcher struct {
	*pattern
	ctx     context.Context
	work    int      // since ctx was last checked
	visited []uint64 // for each state, the last round that reached it
	round   uint64
	ends    []*class // one of these matches the last token of every match
	threads []thread
	next    []thread
	found   []tokenRange
}

func (p *pattern) matcher(ctx context.Context) *matcher {
	if p == nil {
		return nil
	}
	m := &matcher{pattern: p, ctx: ctx, visited: make([]uint64, len(p.into)), round: 1}
	if p.phrase == nil {
		for _, t := range m.follow(nil, thread{endState, 0}) {
			for _, e := range p.into[t.state] {
				if e.class != nil {
					m.ends = append(m.ends, e.class)
				}
			}
		}
	}
	return m
}

// find returns the matches in a segment: the leftmost, the longest of those that
// start there, and so on from its end. None is empty. The result lasts until the
// next call, and is incomplete if the context has ended.
func (m *matcher) find(tokens []int32) []tokenRange {
	m.found = m.found[:0]
	if m.phrase != nil {
		m.findPhrase(tokens)
		return m.found
	}
	m.findLongest(tokens)
	slices.Reverse(m.found)
	end := 0
	m.found = slices.DeleteFunc(m.found, func(r tokenRange) bool {
		if r.start < end {
			return true
		}
		end = r.end
		return false
	})
	return m.found
}

// spend counts work, and reports whether to go on.
func (m *matcher) spend(work int) bool {
	if m.work += work; m.work < 1<<16 {
		return true
	}
	m.work = 0
	return m.ctx.Err() == nil
}

func (m *matcher) findPhrase(tokens []int32) {
	phrase, side := m.phrase, m.side
	for i := 0; i+len(phrase) <= len(tokens); i++ {
		k := 0
		for k < len(phrase) && phrase[k].matches(side, tokens[i+k]) {
			k++
		}
		if k == len(phrase) {
			m.found = append(m.found, tokenRange{i, i + k})
			i += k - 1
		} else if k > 0 && !m.spend(k) {
			return
		}
	}
}

// findLongest lists the longest match from each token, last token first. The
// threads are in order of falling end, and the first to reach a state keeps it,
// so one pass is enough: the time is the tokens times the states at most.
func (m *matcher) findLongest(tokens []int32) {
	m.threads = m.threads[:0]
	m.round++
	for i := len(tokens) - 1; i >= 0 && m.spend(len(m.threads)+len(m.ends)); i-- {
		form := tokens[i]
		if slices.ContainsFunc(m.ends, func(c *class) bool { return c.matches(m.side, form) }) {
			m.threads = m.follow(m.threads, thread{endState, int32(i + 1)})
		}
		if len(m.threads) == 0 {
			continue
		}
		m.threads, m.next = m.step(m.next[:0], m.threads, form), m.threads
		if m.visited[startState] == m.round {
			first := slices.IndexFunc(m.threads, func(t thread) bool { return t.state == startState })
			m.found = append(m.found, tokenRange{i, int(m.threads[first].end)})
		}
	}
}

// step appends to next the threads that are left after one more token.
func (m *matcher) step(next, threads []thread, form int32) []thread {
	var inParts []thread
	if m.parts {
		inParts = m.stepParts(threads, form)
	}
	m.round++
	for _, t := range threads {
		for len(inParts) > 0 && inParts[0].end >= t.end {
			next, inParts = m.follow(next, inParts[0]), inParts[1:]
		}
		for _, e := range m.into[t.state] {
			if e.class != nil && e.class.matches(m.side, form) {
				next = m.follow(next, thread{e.from, t.end})
			}
		}
	}
	return next
}

// stepParts returns the threads that are left after each of the words in a
// token of several, so that <PREP> <DET> matches "du".
func (m *matcher) stepParts(threads []thread, form int32) []thread {
	readings := readingsOf(m.side, form)
	if len(readings) == 0 || readings[len(readings)-1].Part == 0 {
		return nil
	}
	for part := readings[len(readings)-1].Part; part >= 0 && len(threads) > 0; part-- {
		var next []thread
		m.round++
		for _, t := range threads {
			for _, e := range m.into[t.state] {
				if e.class != nil && e.class.part != nil && e.class.part(form, part) {
					next = m.follow(next, thread{e.from, t.end})
				}
			}
		}
		threads = next
	}
	return threads
}

// follow appends t and the threads that it leads to without reading a token.
func (m *matcher) follow(threads []thread, t thread) []thread {
	if m.visited[t.state] == m.round {
		return threads
	}
	m.visited[t.state] = m.round
	threads = append(threads, t)
	for _, e := range m.into[t.state] {
		if e.class == nil {
			threads = m.follow(threads, thread{e.from, t.end})
		}
	}
	return threads
}
