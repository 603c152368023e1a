package morph

import (
	"strings"
	"sync"
	"sync/atomic"
)

// A memo remembers what was worked out for the forms of a text. That saves time,
// and lets the tokens of a form share their analyses. Its size is bounded, and
// it is safe for concurrent use.
type memo[T any] struct {
	values sync.Map
	size   atomic.Int32
}

func (m *memo[T]) get(form string, compute func(form string) T) T {
	const maxSize = 1 << 18
	if v, ok := m.values.Load(form); ok {
		return v.(T)
	}
	form = strings.Clone(form) // It may be a small part of a large text.
	v := compute(form)
	if m.size.Load() < maxSize {
		m.size.Add(1)
		m.values.Store(form, v)
	}
	return v
}
