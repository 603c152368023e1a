//go:build linux || darwin

package concord_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/bitext/bitext/concord"
)

// A limit on the size of files stops a save half-way, as a full disk does. The
// limit holds for a whole process, so the save runs in another.
func TestInterruptedSaveKeepsTheOldFile(t *testing.T) {
	const env = "BITEXT_TEST_SAVE"
	if name := os.Getenv(env); name != "" {
		ix := indexOf(t, strings.Repeat("new ", 200_000))
		var old syscall.Rlimit
		check(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &old))
		check(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 100_000, Max: old.Max}))
		err := ix.Save(name)
		check(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &old))
		if err == nil {
			t.Fatal("the save was not stopped")
		}
		return
	}
	dir := t.TempDir()
	name := filepath.Join(dir, "memory.idx")
	check(t, indexOf(t, "old").Save(name))
	cmd := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	cmd.Env = append(os.Environ(), env+"="+name)
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	ix, err := concord.LoadIndex(name)
	check(t, err)
	if files, _ := os.ReadDir(dir); len(files) != 1 || ix.Pair(0).Src != "old" {
		t.Errorf("the folder has %v, and the index %.20q", files, ix.Pair(0).Src)
	}
}
