package hmm

import "math"

// A cell is a possible link, as one direction sees it.
type cell struct {
	pos    int32   // of the token on the other side
	twin   int32   // the same cell in the other direction's chain
	weight float32 // how much likelier than chance the link makes the word
	post   float32
}

// A state is a position on the other side: the one that the latest linked word
// came from.
type state struct {
	pos    int32
	cell   int32   // that leads here, or -1
	next   int32   // the state that an unlinked next word leads to, or -1
	alpha  float32 // the chance of being here, given the words so far
	linked float32 // the part of alpha that came through cell
	norm   float32 // 1 over the weight of all jumps from here
	beta   float32
}

// A step is the emission of one word.
type step struct {
	weights [16]float32 // by bucket; padded so that indexing needs no check
	scale   float32
	first   int32 // its first state
}

// A chain is the hidden Markov model that emits the tokens of one side of a
// pair. It holds only the cells that are still in question.
type chain struct {
	tokens []token
	starts []int32 // by token: its first cell; then the number of cells
	cells  []cell  // by token, then by position
	states []state
	steps  []step
	scaled []source
}

// A source is what the inner loop of a step needs of an earlier state.
type source struct {
	offset int32 // MaxTokens minus its position
	mass   float32
}

func (c *chain) cellsOf(token int) []cell { return c.cells[c.starts[token]:c.starts[token+1]] }

func (c *chain) classBefore(token int) int32 {
	if token == 0 {
		return start
	}
	return c.tokens[token-1].class
}

// run sets the posterior of every cell. The other side has n tokens. It adds the
// expected jumps to counts, unless that is nil.
func (c *chain) run(j *jumps, n int, counts *jumpCounts) {
	c.states = append(c.states[:0], state{pos: -1, cell: -1, alpha: 1})
	c.steps = resize(c.steps, len(c.tokens)+1)
	first := 0
	for t := range c.tokens {
		s := &c.steps[t]
		to, from := &j.to[c.tokens[t].class], &j.from[c.classBefore(t)]
		for b := range buckets {
			s.weights[b] = to[b] * from[b]
		}
		last := len(c.states)
		s.first = int32(first)
		c.leave(s, c.states[first:], n)
		c.prune(s, first, last, c.advance(s, t, first, last))
		first = last
	}
	c.steps[len(c.tokens)].first = int32(first)
	c.finish(c.states[first:], n)
	for t, mass := len(c.tokens)-1, float32(1); t >= 0; t-- {
		mass = c.retreat(t, mass, counts)
	}
}

// leave normalises the jumps from each state over the n positions.
func (c *chain) leave(s *step, states []state, n int) {
	// sums[k] is the weight of the k shortest buckets, from jump -reach on.
	var sums [2*reach + 2]float32
	sum := float32(0)
	for k := 1; k < len(sums); k++ {
		sum += s.weights[k]
		sums[k] = sum
	}
	spans := spans()
	c.scaled = resize(c.scaled, len(states))
	for k := range states {
		st := &states[k]
		pos := int(st.pos)
		total := sums[min(n-pos, reach+1)+reach] - sums[reach-min(pos, reach)] +
			s.weights[0]*spans[MaxTokens-pos].below + s.weights[buckets-1]*spans[MaxTokens+n-1-pos].below
		st.norm, st.next = 1/atLeast(1e-6, total), -1
		c.scaled[k] = source{MaxTokens - st.pos, st.alpha * st.norm}
	}
}

// advance appends the states after token t, in order of position, and returns
// their mass. The states before it are those from first to last. For now, next
// points back to the state that a new one continues.
func (c *chain) advance(s *step, t, first, last int) (total float32) {
	spans, null, sources := spans(), c.tokens[t].null, c.scaled
	lo, hi := int(c.starts[t]), int(c.starts[t+1])
	states := resize(c.states, last+(last-first)+(hi-lo))
	before, end := first, last
	for k := lo; k < hi; k++ {
		cell := &c.cells[k]
		pos, sum := cell.pos, float32(0)
		for _, from := range sources {
			jump := &spans[pos+from.offset]
			sum += from.mass * jump.share * s.weights[jump.bucket&15]
		}
		cell.post = 0
		sum *= cell.weight
		total += sum
		for ; before < last && states[before].pos < pos; before, end = before+1, end+1 {
			states[end].stay(&states[before], before, null)
		}
		st := &states[end]
		st.pos, st.cell, st.next, st.alpha, st.linked = pos, int32(k), -1, sum, sum
		end++
		if before < last && states[before].pos == pos {
			st.alpha += states[before].alpha * null
			st.next = int32(before)
			before++
		}
	}
	for ; before < last; before, end = before+1, end+1 {
		states[end].stay(&states[before], before, null)
	}
	c.states = states[:end]
	return total + null
}

// stay makes st the state after an unlinked word.
func (st *state) stay(before *state, index int, null float32) {
	st.pos, st.cell, st.next, st.alpha, st.linked = before.pos, -1, int32(index), before.alpha*null, 0
}

// prune drops the states from last on that are too unlikely, and scales the rest.
func (c *chain) prune(s *step, first, last int, total float32) {
	states := c.states
	least := total * beam
	if n := float32(len(states) - last); n*beam > 0.5 {
		least = total * 0.5 / n // So that some state stays.
	}
	end, kept := last, float32(0)
	for k := last; k < len(states); k++ {
		if st := &states[k]; st.alpha >= least {
			if st.next >= 0 {
				states[st.next].next = int32(end)
			}
			kept += st.alpha
			states[end] = *st
			end++
		}
	}
	s.scale = 1 / kept
	for k := last; k < end; k++ {
		states[k].alpha *= s.scale
	}
	c.states = states[:end]
}

// finish favours ending near the end of the other side.
func (c *chain) finish(states []state, n int) {
	sum := float32(0)
	for k := range states {
		st := &states[k]
		st.beta = 1 / float32(n-int(st.pos))
		sum += st.alpha * st.beta
	}
	for k := range states {
		states[k].beta /= sum
	}
}

// retreat takes the backward pass from the states after token t to those before.
// It skips unlikely cells, so it is given and returns the sum of the states'
// posteriors, and makes up for the loss. Otherwise a long pair would fade out.
func (c *chain) retreat(t int, after float32, counts *jumpCounts) (before float32) {
	s, end := &c.steps[t], len(c.states)
	scale := s.scale / atLeast(1e-3, after)
	if t+2 < len(c.steps) {
		end = int(c.steps[t+2].first)
	}
	last := int(c.steps[t+1].first)
	targets := c.scaled[:0]
	for k := last; k < end; k++ {
		if st := &c.states[k]; st.cell >= 0 {
			cell, beta := &c.cells[st.cell], st.beta*scale
			cell.post = st.linked * beta
			if cell.post > leastBack {
				targets = append(targets, source{MaxTokens + st.pos, cell.weight * beta})
			}
		}
	}
	c.scaled = targets
	spans, null := spans(), c.tokens[t].null*scale
	var expected [16]float32
	for k := int(s.first); k < last; k++ {
		st := &c.states[k]
		sum, mass := float32(0), st.alpha*st.norm
		for _, to := range targets {
			jump := &spans[to.offset-st.pos]
			x := to.mass * jump.share * s.weights[jump.bucket&15]
			sum += x
			expected[jump.bucket&15] += x * mass
		}
		st.beta = sum * st.norm
		if st.next >= 0 {
			st.beta += null * c.states[st.next].beta
		}
		before += st.alpha * st.beta
	}
	if counts != nil {
		counts.add(c.tokens[t].class, c.classBefore(t), (*[buckets]float32)(expected[:]))
	}
	return before
}

// evidence returns the log of how much likelier the latest run found the tokens
// than chance would.
func (c *chain) evidence() (sum float64) {
	product := 1.0
	for t := range c.tokens {
		if product *= float64(c.steps[t].scale); t%8 == 7 {
			sum, product = sum-math.Log(product), 1
		}
	}
	return sum - math.Log(product)
}

// atLeast is max without the care for NaN that makes that slow.
func atLeast(least, x float32) float32 {
	if x < least {
		return least
	}
	return x
}

// resize returns s with length n. It keeps the items that s has, and does not
// clear the rest.
func resize[T any](s []T, n int) []T {
	if n > cap(s) {
		return append(s, make([]T, n-len(s))...)
	}
	return s[:n]
}
