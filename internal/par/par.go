// Package par runs loops on every core.
package par

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// Workers returns the most goroutines that For uses.
func Workers() int { return runtime.GOMAXPROCS(0) }

// For calls f on the ranges [0, chunk), [chunk, 2·chunk), … that make up
// [0, n), from at most workers goroutines. The ranges do not depend on the
// number of workers, so results that are kept by range, or added as integers,
// are the same on any machine. Calls with the same worker number, which is
// below workers, never overlap: it can index scratch space.
//
// For checks ctx between ranges and returns its error.
func For(ctx context.Context, workers, n, chunk int, f func(worker, lo, hi int)) error {
	chunks := (n + chunk - 1) / chunk
	var next atomic.Int64
	run := func(worker int) {
		for ctx.Err() == nil {
			c := int(next.Add(1)) - 1
			if c >= chunks {
				return
			}
			f(worker, c*chunk, min((c+1)*chunk, n))
		}
	}
	var wg sync.WaitGroup
	for worker := 1; worker < min(workers, chunks); worker++ {
		wg.Go(func() { run(worker) })
	}
	run(0)
	wg.Wait()
	return ctx.Err()
}

// Both runs f and g at the same time and waits for them.
func Both(f, g func()) {
	var wg sync.WaitGroup
	wg.Go(f)
	g()
	wg.Wait()
}
