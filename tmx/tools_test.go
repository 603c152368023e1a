package tmx_test

import (
	"bytes"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/language"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/corpus/corpustest"
	"github.com/bitext/bitext/internal/gold"
	"github.com/bitext/bitext/tmx"
)

// awkwardMemory returns pairs that are hard to write, and their file.
func awkwardMemory(t *testing.T) ([]corpus.Pair, []byte) {
	pairs := []corpus.Pair{{Src: "😀 first", Tgt: "a ]]> b & c"}, {Src: "line\vtab", Tgt: " two\r\nlines\t", Confidence: 0.5, Doc: "a\x00<b"}}
	for seed := range 200 {
		p := corpustest.Pair().Example(seed)
		p.Src, p.Tgt = p.Src+".", p.Tgt+"."
		pairs = append(pairs, p)
	}
	var b bytes.Buffer
	if err := tmx.WritePairs(&b, language.English, language.German, corpus.Stream(pairs)); err != nil {
		t.Fatal(err)
	}
	return pairs, b.Bytes()
}

// xmllint returns the complaints about a file, against the DTD of a version if one is given.
func xmllint(t *testing.T, file []byte, version string) string {
	t.Helper()
	if _, err := exec.LookPath("xmllint"); err != nil {
		t.Skip("xmllint is not on PATH")
	}
	args := []string{"--noout", "--nonet", "--nowarning", "-"}
	if version != "" {
		args = append([]string{"--dtdvalid", gold.Path(t, "formats", "tmx-dtd", "tmx"+version+".dtd")}, args...)
	}
	cmd := exec.Command("xmllint", args...)
	cmd.Stdin = bytes.NewReader(file)
	if out, err := cmd.CombinedOutput(); err != nil {
		return err.Error() + ": " + string(out)
	}
	return ""
}

func TestXmllintAcceptsAnyText(t *testing.T) {
	_, pairs := awkwardMemory(t)
	var units []tmx.Unit
	for seed := range 50 {
		units = append(units, anyUnit().Example(seed))
	}
	for _, version := range []string{"", "14"} {
		for _, file := range [][]byte{pairs, writeAll(t, tmx.Header{}, units), writeAll(t, tmx.Header{}, nil)} {
			if complaints := xmllint(t, file, version); complaints != "" {
				t.Errorf("%.1000s", complaints)
			}
		}
	}
}

func TestValidMemoriesStayValid(t *testing.T) {
	names, _ := filepath.Glob(gold.Path(t, "tmx", "real", "*.tmx"))
	valid := 0
	for _, name := range names {
		file := readFile(t, name)
		h, units, err := readAll(file)
		if err != nil {
			continue
		}
		version := ""
		if xmllint(t, file, strings.ReplaceAll(h.Version, ".", "")) == "" && h.Version != "" {
			version, valid = "14", valid+1
		}
		if complaints := xmllint(t, writeAll(t, h, units), version); complaints != "" {
			t.Errorf("%s: %.300s", name, complaints)
		}
	}
	if valid < len(names)/3 {
		t.Errorf("only %d of %d memories were valid to begin with", valid, len(names))
	}
}

func TestTranslateToolkitReadsTheSameText(t *testing.T) {
	// Debian installs the toolkit for its own Python, which need not be the first on PATH.
	python := ""
	for _, candidate := range []string{"/usr/bin/python3", "python3"} {
		if python == "" && exec.Command(candidate, "-c", "import translate.storage.tmx").Run() == nil {
			python = candidate
		}
	}
	if python == "" {
		t.Skip("translate-toolkit is not installed")
	}
	pairs, file := awkwardMemory(t)
	cmd := exec.Command(python, "-c", `import json, sys
from translate.storage.tmx import tmxfile
print(json.dumps([[u.source, u.target] for u in tmxfile.parsestring(sys.stdin.buffer.read()).units]))`)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(file), os.Stderr
	out, err := cmd.Output()
	var got, want [][2]string
	if err != nil || json.Unmarshal(out, &got) != nil {
		t.Fatalf("%v: %.200s", err, out)
	}
	shown := strings.NewReplacer("\v", " ", "\f", " ", "\x01", "") // XML has no way to give it these.
	for _, p := range pairs {
		want = append(want, [2]string{shown.Replace(p.Src), shown.Replace(p.Tgt)})
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

// BenchmarkMemory reads and writes the same units.
func BenchmarkMemory(b *testing.B) {
	for _, name := range []string{"sdl-community_export.tmx", "tmx2json_dgt-tm-excerpt.tmx", "omegat_test-match-stat-en-ca.tmx"} {
		h, units, err := readAll(readFile(b, gold.Path(b, "tmx", "real", name)))
		if err != nil {
			b.Fatal(err)
		}
		file := writeAll(b, h, slices.Repeat(units, 50))
		b.Run("read/"+name, func(b *testing.B) {
			b.SetBytes(int64(len(file)))
			for b.Loop() {
				r, _ := tmx.NewReader(bytes.NewReader(file))
				for range r.Units() {
				}
			}
		})
		b.Run("write/"+name, func(b *testing.B) {
			b.SetBytes(int64(len(file)))
			for b.Loop() {
				w := tmx.NewWriter(io.Discard, h)
				for i := range 50 * len(units) {
					if err := w.Write(units[i%len(units)]); err != nil {
						b.Fatal(err)
					}
				}
			}
		})
	}
}
