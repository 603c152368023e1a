package tmx_test

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/gold"
	"github.com/bitext/bitext/tmx"
)

func readAll(data []byte) (tmx.Header, []tmx.Unit, error) {
	r, err := tmx.NewReader(bytes.NewReader(data))
	if err != nil {
		return tmx.Header{}, nil, err
	}
	var units []tmx.Unit
	for u, err := range r.Units() {
		if err != nil {
			return r.Header(), units, err
		}
		units = append(units, u)
	}
	return r.Header(), units, nil
}

func writeAll(t rapid.TB, h tmx.Header, units []tmx.Unit) []byte {
	t.Helper()
	var b bytes.Buffer
	w := tmx.NewWriter(&b, h)
	for _, u := range units {
		if err := w.Write(u); err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return b.Bytes()
}

func readFile(t testing.TB, elem ...string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(elem...))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// summary returns the columns of expected.tsv: units, variants, languages, hash.
func summary(units []tmx.Unit) string {
	var texts []string
	langs := map[string]bool{}
	for _, u := range units {
		for _, v := range u.Variants {
			texts, langs[strings.ToLower(v.Lang)] = append(texts, v.Segment.Text()), true
		}
	}
	return fmt.Sprintf("%d\t%d\t%s\t%x", len(units), len(texts), strings.Join(slices.Sorted(maps.Keys(langs)), ","),
		sha256.Sum256([]byte(strings.Join(texts, "\n"))))
}

func TestRealMemories(t *testing.T) {
	for _, folder := range []string{"real", "large"} {
		dir := gold.Path(t, "tmx", folder)
		want := map[string]string{}
		for _, list := range []string{"expected.tsv", "expected_repaired.tsv"} {
			for _, row := range strings.Split(strings.TrimSpace(string(readFile(t, dir, list))), "\n")[1:] {
				cells := strings.SplitN(row, "\t", 3)
				want[cells[0]] = cells[2]
			}
		}
		for name, want := range want {
			h, units, err := readAll(readFile(t, dir, name))
			if want[0] == '-' {
				if _, ok := errors.AsType[*tmx.UnitError](err); !ok {
					t.Errorf("%s: error %v, want one that names a unit", name, err)
				}
				continue
			}
			if got := summary(units); err != nil || got != want {
				t.Errorf("%s: got %s, %v; want %s", name, got, err, want)
			}
			h2, again, err := readAll(writeAll(t, h, units))
			if err != nil || !cmp.Equal(units, again) || !cmp.Equal(h.Props, h2.Props) || !cmp.Equal(h.Extra, h2.Extra) {
				t.Errorf("%s changes when written: %v\n%s", name, err, cmp.Diff(units, again))
			}
		}
	}
}

func TestDamagedMemories(t *testing.T) {
	for name, want := range map[string]struct {
		units int
		text  string // of the second unit's first variant
		line  int    // of the error; 0 for none
	}{
		"bareamp": {3, "R&D and Q & A", 0}, "barelt": {1, "", 4}, "blank-first-line": {3, "Two.", 0},
		"cp1252": {3, "Two.", 0}, "ctlraw": {3, "a\vb", 0}, "ctlref": {3, "a\x1Bb", 0}, "empty": {0, "", 1},
		"good": {3, "Two.", 0}, "inline": {3, "Click OK now", 0}, "latin1-as-utf8": {1, "", 4},
		"nbsp": {3, "a\u00A0b", 0}, "target-first": {3, "Deux.", 0}, "tiled-map": {0, "", 1},
		"truncated": {2, "Two.", 5}, "two-files-joined": {6, "Two.", 0}, "utf16": {3, "Two.", 0},
		"utf8-labelled-utf16": {3, "Two.", 0},
	} {
		_, units, err := readAll(readFile(t, gold.Path(t, "tmx", "damaged", name+".tmx")))
		line, text := 0, ""
		if pe, ok := errors.AsType[*corpus.ParseError](err); ok {
			line = pe.Line
		}
		if len(units) > 1 {
			text = units[1].Variants[0].Segment.Text()
		}
		if len(units) != want.units || text != want.text || line != want.line {
			t.Errorf("%s: %d units, %q, error %v; want %+v", name, len(units), text, err, want)
		}
	}
}
