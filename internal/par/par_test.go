package par

import (
	"context"
	"errors"
	"slices"
	"testing"
)

func TestForVisitsEachIndexOnce(t *testing.T) {
	for n := range 20 {
		visits := make([]int, n)
		err := For(t.Context(), 3, n, 4, func(_, lo, hi int) {
			for i := lo; i < hi; i++ {
				visits[i]++
			}
		})
		if err != nil || !slices.Equal(visits, slices.Repeat([]int{1}, n)) {
			t.Errorf("visits %v, error %v", visits, err)
		}
	}
}

func TestForStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	calls := 0
	err := For(ctx, 1, 100, 1, func(_, _, _ int) { calls++; cancel() })
	if calls != 1 || !errors.Is(err, context.Canceled) {
		t.Errorf("%d calls, error %v", calls, err)
	}
}
