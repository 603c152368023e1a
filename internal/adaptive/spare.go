package adaptive

import "sync"

// A spare is the scratch space of a finished job. Short documents would otherwise
// spend a fifth of their time in making it and in collecting garbage.
type spare struct {
	worker *worker
	links  []link
	known  []pair
}

var spares sync.Pool

// spareBelow is the most sentences of a job whose space is kept.
const spareBelow = 1000

// borrow gives a new job the space of an earlier one, if there is any.
func (j *job) borrow() {
	if s, ok := spares.Get().(*spare); ok {
		s.worker.job = j
		j.workers[0], j.lexicon.links, j.known.pairs = s.worker, s.links[:0], s.known[:0]
	}
}

// giveBack ends a job that ran to its end, and so left its worker's tables clear.
func (j *job) giveBack() {
	if w := j.workers[0]; w != nil && j.sides[src].sentences()+j.sides[tgt].sentences() < spareBelow {
		w.table.release()
		clear(w.similar.usedIn[:cap(w.similar.usedIn)])
		w.job, w.similar.serial = nil, 0
		spares.Put(&spare{w, j.lexicon.links, j.known.pairs})
	}
}
