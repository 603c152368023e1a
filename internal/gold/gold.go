// Package gold finds the evaluation data, which is kept outside the project,
// for tests and benchmarks.
package gold

import (
	"os"
	"path/filepath"
	"testing"
)

// Env names the variable that holds the folder of evaluation data.
const Env = "BITEXT_DATA"

// Path returns the path of a file or folder in the evaluation data. It skips
// the test if the data is not there.
func Path(tb testing.TB, elem ...string) string {
	tb.Helper()
	root := os.Getenv(Env)
	if root == "" {
		tb.Skipf("set %s to the folder of evaluation data to run this test", Env)
	}
	return filepath.Join(root, filepath.Join(elem...))
}
