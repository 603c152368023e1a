package table_test

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/bitext/bitext/corpus/corpustest"
	"github.com/bitext/bitext/internal/table"
)

func rows(r io.Reader, prefer byte) (all [][]string, err error) {
	t := table.NewReader(r, prefer)
	for t.Scan() {
		all = append(all, t.Cells())
	}
	return all, t.Err()
}

func TestReadsWhatEncodingCSVWrites(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		cell := rapid.Map(corpustest.Text(), func(s string) string { return "x" + s })
		want := rapid.SliceOfN(rapid.SliceOfN(cell, 2, 2), 1, 5).Draw(t, "rows")
		var b bytes.Buffer
		w := csv.NewWriter(&b)
		w.Comma = rapid.SampledFrom([]rune{',', ';'}).Draw(t, "separator")
		if err := w.WriteAll(slices.Concat([][]string{{"source", "target"}}, want)); err != nil {
			t.Fatal(err)
		}
		got, err := rows(&b, ',')
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Fatal(err, diff)
		}
	})
}

func TestAFailedReadIsNotTheEnd(t *testing.T) {
	broken := errors.New("broken")
	if _, err := rows(io.MultiReader(strings.NewReader("a\tb\n"), iotest.ErrReader(broken)), '\t'); !errors.Is(err, broken) {
		t.Errorf("error %v", err)
	}
	if _, err := rows(iotest.TimeoutReader(strings.NewReader("a\tb\n")), '\t'); !errors.Is(err, iotest.ErrTimeout) {
		t.Errorf("an error that does not repeat gives %v", err)
	}
}

func TestQuotesThatComeLate(t *testing.T) {
	for raw, want := range map[string]string{`"Say ""yes"""`: `Say "yes"`, `"Yes," I said`: `"Yes," I said`, `"Yes"`: `"Yes"`} {
		got, err := rows(strings.NewReader(strings.Repeat("a\tb\n", 1000)+raw+"\tb\n"), '\t')
		if err != nil || got[1000][0] != want {
			t.Errorf("%s: got %q, %v", raw, got[1000:], err)
		}
	}
}
