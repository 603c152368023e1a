package docpair

import "sync"

// A reporter counts reading as the first half of the work and matching as the second.
type reporter struct {
	progress        func(done, total int)
	mu              sync.Mutex
	done, documents int
}

func (f Finder) reporter(documents int) *reporter {
	if f.Progress == nil {
		return &reporter{progress: func(int, int) {}}
	}
	return &reporter{progress: f.Progress, documents: documents}
}

func (r *reporter) read() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.done++
	r.progress(r.done, 2*r.documents)
}

func (r *reporter) round(finished int) {
	r.progress(r.documents+r.documents*finished/maxRounds, 2*r.documents)
}
