package main

import (
	"bytes"
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// everyJob runs f on a working command line of each command that reads files and
// ends by itself. inputs are the places of those files among args.
func everyJob(t *testing.T, f func(t *testing.T, args []string, inputs []int)) {
	dir := t.TempDir()
	expand := func(line string) (args []string, inputs []int) {
		for i, arg := range strings.Fields(line) {
			if name, ok := strings.CutPrefix(arg, "@"); ok {
				arg, inputs = filepath.Join(dir, name), append(inputs, i)
			}
			args = append(args, arg)
		}
		return args, inputs
	}
	succeed(t, "", "demo", "-o", dir)
	for _, line := range []string{
		"convert --format moses @mill.tmx @lines", "index -o @mill.idx @mill.tmx", "lexicon -o @dict.tsv @mill.tmx",
		"align -o @mill.beads @mill.en.txt @mill.de.txt", "train --src en --tgt de -o @mill.model @mill.en.txt @mill.de.txt",
	} {
		args, _ := expand(line)
		succeed(t, "", args...)
	}
	for _, line := range []string{
		"split --lang en @mill.en.txt",
		"align --src en --tgt de --dict @dict.tsv --model @mill.model @mill.en.txt @mill.de.txt",
		"plot @mill.en.txt @mill.de.txt",
		"eval @mill.beads @mill.beads",
		"check @mill.tmx",
		"words @lines.en @lines.de",
		"lexicon @lines.en @lines.de",
		"terms @mill.tmx",
		"templates @mill.tmx",
		"index @lines.en @lines.de",
		"search @mill.idx wheel",
		"match @mill.idx",
	} {
		args, inputs := expand(line)
		t.Run(args[0], func(t *testing.T) { f(t, args, inputs) })
	}
}

const sentenceToMatch = "The mill at Erlenbach has ground grain since 1785.\n"

func TestBadInputsAreNamedAndLeaveTheOutputAlone(t *testing.T) {
	noise := make([]byte, 5000)
	if _, err := rand.NewChaCha8([32]byte{}).Read(noise); err != nil {
		t.Fatal(err)
	}
	everyJob(t, func(t *testing.T, args []string, inputs []int) {
		for _, i := range inputs {
			name := "bad" + filepath.Ext(args[i])
			for kind, bad := range map[string]string{
				"missing": filepath.Join(t.TempDir(), name), "binary": tempFile(t, name, string(noise)), "empty": tempFile(t, name, ""),
			} {
				out := tempFile(t, "out", "earlier work")
				changed := append(slices.Replace(slices.Clone(args), i, i+1, bad), "-o", out)
				r := bitext(t, sentenceToMatch, changed...)
				if kind == "empty" && r.status == 0 && (args[0] == "split" || args[i-1] == "--dict") {
					continue // An empty text has no sentences, and an empty dictionary no entries.
				}
				if r.status != 1 || !strings.Contains(r.stderr, name) || contents(t, out) != "earlier work" {
					t.Errorf("%s file in place of %s: status %d, output %.20q, message %q", kind, filepath.Base(args[i]), r.status, contents(t, out), r.stderr)
				}
			}
		}
	})
}

func TestAnInputIsNeverOverwritten(t *testing.T) {
	everyJob(t, func(t *testing.T, args []string, inputs []int) {
		for _, i := range inputs {
			before := contents(t, args[i])
			r := bitext(t, sentenceToMatch, append(slices.Clone(args), "-o", args[i])...)
			if r.status != 2 || contents(t, args[i]) != before {
				t.Errorf("-o %s: status %d, message %q", filepath.Base(args[i]), r.status, r.stderr)
			}
			if err := os.WriteFile(args[i], []byte(before), 0o666); err != nil {
				t.Fatal(err)
			}
		}
	})
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("no space left on device") }

func TestFullDiskAndInterrupt(t *testing.T) {
	everyJob(t, func(t *testing.T, args []string, _ []int) {
		out := tempFile(t, "out", "earlier work")
		ended, cancel := context.WithCancel(t.Context())
		cancel()
		var stderr bytes.Buffer
		status := run(ended, append(slices.Clone(args), "-o", out), strings.NewReader(sentenceToMatch), io.Discard, &stderr)
		if status != 1 || !strings.Contains(stderr.String(), "interrupted") || contents(t, out) != "earlier work" {
			t.Errorf("interrupted: status %d, output %.20q, message %q", status, contents(t, out), &stderr)
		}
		if args[0] == "index" {
			return // It writes only to a file.
		}
		stderr.Reset()
		status = run(t.Context(), args, strings.NewReader(sentenceToMatch), fullDisk{}, &stderr)
		if status != 1 || !strings.Contains(stderr.String(), "no space left") {
			t.Errorf("full disk: status %d, message %q", status, &stderr)
		}
	})
}
