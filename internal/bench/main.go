// Bench prints the accuracy, time and peak memory of the bitext command beside
// those of the peers that it finds on PATH, as Markdown tables.
//
// Usage, from the root of the module:
//
//	go run ./internal/bench [-data DIR] [-runs N] [-only TEXT] [SUITE...]
//
// Every figure is for whole processes, reading and writing included, and is the
// best of the runs.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bitext/bitext/internal/gold"
)

// A suite prints the tables of one area.
type suite struct {
	name string
	run  func(*bench)
}

func suites() []suite {
	return []suite{
		{"text", textSuite},
		{"sentences", sentenceSuite},
		{"classic", classicSuite},
		{"formats", formatSuite},
		{"words", wordSuite},
		{"lexicons", lexiconSuite},
		{"terms", termSuite},
		{"search", searchSuite},
		{"scale", scaleSuite},
	}
}

// A bench is the state of one run. Its methods end the run on any error.
type bench struct {
	data    string // the folder of evaluation data
	scratch string // a folder that is removed at the end
	bitext  string // the built command
	runs    int
	only    string
}

func main() {
	log.SetFlags(0)
	if len(os.Args) > 1 && os.Args[1] == measureArg {
		measureMain(os.Args[2:])
		return
	}
	b := &bench{}
	flag.StringVar(&b.data, "data", os.Getenv(gold.Env), "`folder` of evaluation data")
	flag.IntVar(&b.runs, "runs", 3, "runs of each command")
	flag.StringVar(&b.only, "only", "", "measure only the sets whose name holds this `text`")
	flag.Parse()
	if b.data == "" {
		log.Fatalf("bench: set %s or -data to the folder of evaluation data", gold.Env)
	}
	for _, name := range flag.Args() {
		if !slices.ContainsFunc(suites(), func(s suite) bool { return s.name == name }) {
			log.Fatalf("bench: there is no suite %q", name)
		}
	}

	var err error
	b.data, err = filepath.Abs(b.data)
	b.check(err)
	b.scratch, err = os.MkdirTemp("", "bitext-bench")
	b.check(err)
	defer os.RemoveAll(b.scratch)
	b.bitext = b.temp("bitext.exe")
	build := exec.Command("go", "build", "-o", b.bitext, "github.com/bitext/bitext/examples/bitext")
	build.Stderr = os.Stderr
	b.check(build.Run())
	for _, s := range suites() {
		if flag.NArg() == 0 || slices.Contains(flag.Args(), s.name) {
			s.run(b)
		}
	}
}

func (b *bench) check(err error) {
	if err != nil {
		os.RemoveAll(b.scratch)
		log.Fatalf("bench: %v", err)
	}
}

// path returns a path in the evaluation data.
func (b *bench) path(elem ...string) string { return filepath.Join(b.data, filepath.Join(elem...)) }

// temp returns a path in the scratch folder.
func (b *bench) temp(name string) string { return filepath.Join(b.scratch, name) }

// file writes a file in the scratch folder and returns its path.
func (b *bench) file(name, content string) string {
	b.check(os.WriteFile(b.temp(name), []byte(content), 0o666))
	return b.temp(name)
}

// wanted reports whether -only lets a set through.
func (b *bench) wanted(set string) bool { return strings.Contains(set, b.only) }

// has reports whether a peer is on PATH, and says so if it is not.
func (b *bench) has(peer string) bool {
	_, err := exec.LookPath(peer)
	if err != nil {
		log.Printf("bench: %s is not on PATH, so it is left out", peer)
	}
	return err == nil
}

// table starts a table. The columns of a usage follow the given ones.
func table(title string, columns ...string) {
	columns = append(columns, "CPU s", "wall s", "peak MB")
	fmt.Printf("\n## %s\n\n| %s |\n|%s\n", title, strings.Join(columns, " | "), strings.Repeat("---|", len(columns)))
}

// row prints a row of the current table.
func row(u usage, cells ...string) {
	fmt.Printf("| %s | %.3f | %.3f | %.0f |\n", strings.Join(cells, " | "), u.CPU.Seconds(), u.Wall.Seconds(), float64(u.Peak)/1e6)
}
