package adaptive

// A pair is a target word and how often it is linked to some source word.
type pair struct {
	f     int32
	count float32
	own   float32 // the part of count that one of the beads with the pair gave
}

// A pairTable lists pairs by source word.
type pairTable struct {
	start []int32 // of each word's pairs, and the end; none if the table is empty
	pairs []pair
}

func (t *pairTable) of(e int32) []pair {
	if len(t.start) == 0 {
		return nil
	}
	return t.pairs[t.start[e]:t.start[e+1]]
}

// sumStarts turns start from the number of each word's pairs, one place late, into their starts.
func (t *pairTable) sumStarts() {
	for e := 1; e < len(t.start); e++ {
		t.start[e] += t.start[e-1]
	}
}

// counts are links between words, and how often each word was seen in the beads
// that gave them.
type counts struct {
	pairTable
	seen [2][]float32
}

func (c *counts) seenOf(side int, w int32) float32 {
	if c.seen[side] == nil {
		return 0
	}
	return c.seen[side][w]
}

// A link says how much likelier a word makes its translation.
type link struct {
	f int32
	// ratio[own][side] is the likelihood ratio for the word of that side, over
	// its unlinked share. With own = 1 it leaves out what one bead contributed,
	// so that a bead is no evidence for itself.
	ratio [2][2]float32
	rate  float32 // the chance of the target word, given the source word
}

// A lexicon is all that is known of the words of a job, ready for scoring.
type lexicon struct {
	start    []int32
	links    []link
	unlinked [2][]unlinked
}

// unlinked is about the occurrences of a word that no link explains.
type unlinked struct {
	log      float32 // ln of their share
	relative float32 // their share over the mean share of all tokens
}

func (l *lexicon) of(e int32) []link { return l.links[l.start[e]:l.start[e+1]] }

// buildLexicon merges the seeds, the model's counts and the job's own.
func (j *job) buildLexicon() {
	var (
		sides = j.sides
		lex   = &j.lexicon
		seen  [2][]float32
		share [2][]float32 // unlinked
	)
	for side, s := range sides {
		seen[side], share[side] = make([]float32, len(s.keys)), filled[float32](nil, len(s.keys), 1)
		for w := range int32(len(s.keys)) {
			seen[side][w] = j.learnt.seenOf(side, w) + j.known.seenOf(side, w) + seedWeight
			if j.known.elsewhere[side] != nil {
				share[side][w] -= mostLinked * j.known.elsewhere[side][w] / seen[side][w]
			}
		}
	}
	lex.start, lex.links = resize(lex.start, len(sides[src].keys)+1), lex.links[:0]
	lex.start[0] = 0
	type sums struct {
		f                int32
		seed, count, own float32
	}
	var row []sums
	slot := make([]int32, len(sides[tgt].keys))
	at := func(f int32) *sums {
		if k := slot[f]; int(k) >= len(row) || row[k].f != f {
			slot[f], row = int32(len(row)), append(row, sums{f: f})
		}
		return &row[slot[f]]
	}
	for e := range int32(len(sides[src].keys)) {
		row = row[:0]
		for _, p := range j.seeds.of(e) {
			at(p.f).seed = p.count
		}
		for _, p := range j.known.of(e) {
			at(p.f).count = p.count
		}
		for _, p := range j.learnt.of(e) {
			s := at(p.f)
			s.count, s.own = s.count+p.count, p.own
		}
		for _, s := range row {
			l, words := link{f: s.f}, [2]int32{e, s.f}
			for side, w := range words {
				prior := seedWeight * s.seed / float32(sides[side].count[w])
				rate := mostLinked * (s.count + prior) / seen[side][w]
				without := mostLinked * (s.count - s.own + prior) / max(seen[side][w]-s.own, seedWeight)
				share[side][w] -= rate
				rarity := j.rarity[1-side][words[1-side]]
				l.ratio[0][1-side], l.ratio[1][1-side] = rate*rarity, without*rarity
				if side == src {
					l.rate = without
				}
			}
			lex.links = append(lex.links, l)
		}
		lex.start[e+1] = int32(len(lex.links))
	}

	for side, s := range sides {
		sum := 1e-3
		for w, r := range share[side] {
			share[side][w] = max(r, leastUnlinked)
			sum += float64(share[side][w]) * float64(s.count[w])
		}
		mean := float32(sum / (float64(len(s.words)) + 1e-3))
		lex.unlinked[side] = resize(lex.unlinked[side], len(s.keys))
		for w, r := range share[side] {
			lex.unlinked[side][w] = unlinked{float32(ln(float64(r))), r / mean}
		}
	}
	for e := range int32(len(sides[src].keys)) {
		links := lex.of(e)
		for k := range links {
			l := &links[k]
			for own := range l.ratio {
				l.ratio[own][src] /= share[src][e]
				l.ratio[own][tgt] /= share[tgt][l.f]
			}
		}
	}
}
