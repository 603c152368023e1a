package adaptive

// A hit is a source and a target token that the lexicon links.
type hit struct {
	token [2]uint16 // in their sentences
	place [2]uint8
	ratio [2]float32
}

// A mark is a link from a token of the current source sentence.
type mark struct {
	link     *link
	previous int32 // the mark before it with the same target word, plus one
	token    uint16
	place    uint8
}

// A matcher finds the hits of one source sentence after another.
type matcher struct {
	last  []int32 // the latest mark of each target word, plus one
	marks []mark
	hits  []hit
}

// mostHits limits the hits of a target token in one sentence, which keeps the
// work linear in very long sentences.
const mostHits = 12

// setSource prepares for the hits of source sentence i.
func (m *matcher) setSource(j *job, i int) {
	m.last = resize(m.last, len(j.sides[tgt].keys))
	last := m.last
	for _, k := range m.marks {
		last[k.link.f] = 0
	}
	marks, s := m.marks[:0], j.sides[src]
	places := s.places[s.first[i]:]
	for t, e := range s.wordsOf(i) {
		links := j.lexicon.of(e)
		for k := range links {
			l := &links[k]
			marks = append(marks, mark{l, last[l.f], uint16(t), places[t]})
			last[l.f] = int32(len(marks))
		}
	}
	m.marks = marks
}

// release forgets the marks, which point into a lexicon that is about to change.
func (m *matcher) release() {
	for _, k := range m.marks {
		m.last[k.link.f] = 0
	}
	m.marks = m.marks[:0]
}

// match adds the hits of the current source sentence, which is i, in target sentence k.
func (m *matcher) match(j *job, i, k int) {
	own := 0
	if j.unitOf[src] != nil && j.unitOf[src][i] == j.unitOf[tgt][k] {
		own = 1
	}
	s, hits, last := j.sides[tgt], m.hits, m.last
	places := s.places[s.first[k]:]
	for t, f := range s.wordsOf(k) {
		for at, n := last[f], 0; at != 0 && n < mostHits; n++ {
			mark := &m.marks[at-1]
			hits = append(hits, hit{[2]uint16{mark.token, uint16(t)}, [2]uint8{mark.place, places[t]}, mark.link.ratio[own]})
			at = mark.previous
		}
	}
	m.hits = hits
}

// A hitTable holds the hits of the pairs of sentences in a band.
type hitTable struct {
	matcher
	firstRow int
	rows     []hitRow
	ends     []int32 // of the hits of each pair, after a leading 0
}

// A hitRow is the pairs of one source sentence with the target sentences from lo up to hi.
type hitRow struct{ lo, hi, first int }

func (t *hitTable) fill(j *job, b *band) {
	t.firstRow, t.rows, t.ends, t.hits = b.from[src], t.rows[:0], append(t.ends[:0], 0), t.hits[:0]
	for r := range b.size(src) {
		i := b.from[src] + r
		row := hitRow{b.lo[r], b.hi[r+1], len(t.ends) - 1}
		t.hits = reserve(t.hits, 2*(row.hi-row.lo)*j.sides[src].tokens(i, i+1))
		t.setSource(j, i)
		for k := row.lo; k < row.hi; k++ {
			t.match(j, i, k)
			t.ends = append(t.ends, int32(len(t.hits)))
		}
		t.rows = append(t.rows, row)
	}
	t.release()
}

// pair returns the number of a pair of sentences, or -1 if the table lacks it.
func (t *hitTable) pair(i, k int) int {
	if row := &t.rows[i-t.firstRow]; k >= row.lo && k < row.hi {
		return row.first + k - row.lo
	}
	return -1
}

func (t *hitTable) of(i, k int) []hit {
	if p := t.pair(i, k); p >= 0 {
		return t.hits[t.ends[p]:t.ends[p+1]]
	}
	return nil
}
