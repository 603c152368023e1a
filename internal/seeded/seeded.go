// Package seeded makes property tests repeatable.
package seeded

import (
	"flag"
	"testing"
)

// Main runs a package's tests with a fixed seed for rapid, and without its
// failure files. The flags -rapid.seed and -rapid.nofailfile still override both.
func Main(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.nofailfile": "true"} {
		if f := flag.Lookup(name); f != nil {
			if err := f.Value.Set(value); err != nil {
				panic(err)
			}
		}
	}
	m.Run()
}
