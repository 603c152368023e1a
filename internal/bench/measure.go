package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"os/exec"
	"time"
)

// A usage is what one or more processes cost.
type usage struct {
	CPU, Wall time.Duration
	Peak      int64 // bytes
}

// then returns the cost of running u and then v.
func (u usage) then(v usage) usage { return usage{u.CPU + v.CPU, u.Wall + v.Wall, max(u.Peak, v.Peak)} }

// A job is a command to measure.
type job struct {
	Args          []string
	Stdin, Stdout string   // file names; may be empty
	Env           []string // added to the environment
}

// measure runs a job several times and returns its lowest costs.
func (b *bench) measure(j job) usage {
	self, err := os.Executable()
	b.check(err)
	spec, err := json.Marshal(j)
	b.check(err)
	var best usage
	for run := range max(1, b.runs) {
		var stderr bytes.Buffer
		cmd := exec.Command(self, measureArg, string(spec))
		cmd.Dir, cmd.Stderr = b.scratch, &stderr // hunalign leaves a log where it runs.
		out, err := cmd.Output()
		if err != nil {
			b.check(fmt.Errorf("%v: %w\n%s", j.Args, err, stderr.Bytes()))
		}
		var u usage
		b.check(json.Unmarshal(out, &u))
		if run == 0 {
			best = u
		}
		best = usage{min(best.CPU, u.CPU), min(best.Wall, u.Wall), min(best.Peak, u.Peak)}
	}
	return best
}

// measureArg makes this program run one job and print its usage. A process
// starts with the peak memory of its parent, so the parent has to be small.
const measureArg = "-measure-job"

func measureMain(args []string) {
	var j job
	must(json.Unmarshal([]byte(args[0]), &j))
	cmd := exec.Command(j.Args[0], j.Args[1:]...)
	cmd.Env, cmd.Stderr = append(os.Environ(), j.Env...), os.Stderr
	var err error
	if j.Stdin != "" {
		cmd.Stdin, err = os.Open(j.Stdin)
		must(err)
	}
	if j.Stdout != "" {
		cmd.Stdout, err = os.Create(j.Stdout)
		must(err)
	}
	start := time.Now()
	must(cmd.Run())
	state := cmd.ProcessState
	must(json.NewEncoder(os.Stdout).Encode(usage{state.UserTime() + state.SystemTime(), time.Since(start), peakMemory(state)}))
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
