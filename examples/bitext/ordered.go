package main

import (
	"context"
	"iter"
	"runtime"
	"sync"
)

// inOrder calls work on the items from every core, and yields the results in
// the order of the items, each as soon as it is ready. A few results a core
// wait at most, so memory stays flat. It ends early if ctx does.
func inOrder[T, R any](ctx context.Context, items iter.Seq[T], work func(context.Context, T) R) iter.Seq[R] {
	type job struct {
		item   T
		result chan R
	}
	return func(yield func(R) bool) {
		ctx, cancel := context.WithCancel(ctx)
		workers := runtime.GOMAXPROCS(0)
		jobs, results := make(chan job, 8*workers), make(chan chan R, 8*workers)
		var wg sync.WaitGroup
		defer wg.Wait()
		defer cancel()

		// This goroutine can be stuck reading a pipe, so nothing waits for it.
		go func() {
			defer close(results)
			for item := range items {
				j := job{item, make(chan R, 1)}
				if !send(ctx, results, j.result) || !send(ctx, jobs, j) {
					return
				}
			}
		}()
		for range workers {
			wg.Go(func() {
				for j, ok := receive(ctx, jobs); ok; j, ok = receive(ctx, jobs) {
					j.result <- work(ctx, j.item)
				}
			})
		}
		for next, ok := receive(ctx, results); ok; next, ok = receive(ctx, results) {
			if r, ok := receive(ctx, next); !ok || ctx.Err() != nil || !yield(r) {
				return
			}
		}
	}
}

func send[T any](ctx context.Context, c chan<- T, v T) bool {
	select {
	case c <- v:
		return true
	case <-ctx.Done():
		return false
	}
}

func receive[T any](ctx context.Context, c <-chan T) (v T, ok bool) {
	select {
	case v, ok = <-c:
	case <-ctx.Done():
	}
	return v, ok
}
