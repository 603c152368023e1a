package wordmap

import (
	"strings"
	"testing"
)

// The keys are of every length, and differ in one byte at every place.
func TestKeysAreKeptApart(t *testing.T) {
	var m Map[int]
	want := map[string]int{}
	for n := range 2 * maxShort {
		for at := range n + 1 {
			for _, c := range []string{"", "\x00", "a", "b", "\xff"} {
				for _, filler := range []string{"\x00", "a"} {
					s := strings.Repeat(filler, at) + c + strings.Repeat(filler, n-at)
					if got, ok := m.Get(s); got != want[s] || ok != (want[s] > 0) {
						t.Fatalf("%q: got %d, %v; want %d", s, got, ok, want[s])
					}
					want[s] = len(want) + 1
					m.Put(s, want[s])
				}
			}
		}
	}
	for s, value := range want {
		var text Text
		text.Set("<" + s + ">")
		if got, _ := m.GetIn(&text, 1, 1+len(s)); got != value {
			t.Errorf("%q: got %d, want %d", s, got, value)
		}
	}
}
