package browsertest

import (
	"bufio"
	"flag"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

var (
	shots    = flag.String("shots", "", "save screenshots in this `folder`")
	chromium string // empty if there is none
	command  string // the built bitext
)

func TestMain(m *testing.M) {
	for _, name := range []string{os.Getenv("CHROMIUM"), "chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil && chromium == "" {
			chromium = path
		}
	}
	dir, err := os.MkdirTemp("", "browsertest")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	command = filepath.Join(dir, "bitext.exe")
	if out, err := exec.Command("go", "-C", "../..", "build", "-o", command, "./examples/bitext").CombinedOutput(); err != nil {
		log.Panicf("%v\n%s", err, out)
	}
	m.Run()
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// file writes a file in a new folder and returns its path.
func file(t *testing.T, name, content string) string {
	path := filepath.Join(t.TempDir(), name)
	check(t, os.WriteFile(path, []byte(content), 0o666))
	return path
}

// serve starts a command that serves a page, and returns its address and a way
// to interrupt it.
func serve(t *testing.T, args ...string) (address string, stop func()) {
	t.Helper()
	var stderr strings.Builder
	cmd := exec.Command(command, args...)
	cmd.Stderr = &stderr
	stdout, err := cmd.StdoutPipe()
	check(t, err)
	check(t, cmd.Start())
	stop = sync.OnceFunc(func() {
		if cmd.Process.Signal(os.Interrupt) != nil {
			_ = cmd.Process.Kill() // Wait reports it.
		}
		if err := cmd.Wait(); err != nil {
			t.Errorf("bitext %s: %v\n%s", args[0], err, &stderr)
		}
	})
	t.Cleanup(stop)
	address, err = bufio.NewReader(stdout).ReadString('\n')
	check(t, err)
	return strings.TrimSpace(address), stop
}
