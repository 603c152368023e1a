package docpair

import (
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func paragraphs(lengths ...int) string {
	var b strings.Builder
	for _, n := range lengths {
		b.WriteString("<p>" + strings.Repeat("é ", n) + "</p>\n")
	}
	return b.String()
}

func compared(t *testing.T, a, b string) Structure {
	t.Helper()
	s, err := CompareMarkup(strings.NewReader(a), strings.NewReader(b))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestCompareMarkup(t *testing.T) {
	page := paragraphs(10, 40, 25, 80, 5, 7)
	translation := strings.ReplaceAll(paragraphs(12, 46, 30, 85, 9, 7), "<p>", `<P class="de">`)
	s := compared(t, page, translation)
	// t = 42.43 on 3 degrees of freedom.
	if s.Unmatched != 0 || s.Chunks != 5 || math.Abs(s.Correlation-0.999168) > 1e-6 || math.Abs(s.P-2.88e-5) > 1e-7 || !s.Parallel() {
		t.Errorf("a translation gives %+v", s)
	}
	for name, other := range map[string]string{
		"itself":       page,
		"other text":   paragraphs(50, 12, 70, 20, 33, 41),
		"other markup": translation + strings.Repeat("<hr>", 5),
		"nothing":      "",
	} {
		if s := compared(t, page, other); s.Parallel() {
			t.Errorf("%s passes: %+v", name, s)
		}
	}
}

func TestSignificanceAtTheCriticalValues(t *testing.T) {
	for freedom, r := range map[int]float64{1: 0.99692, 2: 0.95, 5: 0.75449, 10: 0.57598, 100: 0.19460} {
		if p := significance(r, freedom); math.Abs(p-0.05) > 1e-4 {
			t.Errorf("r = %v on %d degrees of freedom: p = %v", r, freedom, p)
		}
	}
}

func TestDiffAgainstBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		longest := rapid.SampledFrom([]int{8, 100, 900}).Draw(t, "longest")
		draw := func() markup {
			n := rapid.IntRange(0, longest).Draw(t, "length")
			return rapid.SliceOfN(rapid.Int32Range(-4, 2), n, n).Draw(t, "tokens")
		}
		a, b := draw(), draw()
		var found [][2]int
		diff(a, b, func(i, j int) { found = append(found, [2]int{i, j}) })
		slices.SortFunc(found, func(x, y [2]int) int { return x[0] - y[0] })
		for k, m := range found {
			if min(a[m[0]], 0) != min(b[m[1]], 0) || k > 0 && (m[0] == found[k-1][0] || m[1] <= found[k-1][1]) {
				t.Fatalf("match %v is not part of a common subsequence", m)
			}
		}
		row := make([]int, len(b)+1)
		for i := range a {
			above := slices.Clone(row)
			for j := range b {
				if row[j+1] = max(row[j], above[j+1]); min(a[i], 0) == min(b[j], 0) {
					row[j+1] = above[j] + 1
				}
			}
		}
		if best := row[len(b)]; len(a)+len(b)-2*best <= 256 && len(found) != best {
			t.Fatalf("%d matches, but there are %d", len(found), best)
		}
	})
}

func FuzzCompareMarkup(f *testing.F) {
	f.Add(`<a href="x" hreflang=de><img alt=German src=y></a><script/>a`, paragraphs(1, 2, 3))
	f.Fuzz(func(t *testing.T, a, b string) {
		if s := compared(t, a, b); !(s.Unmatched >= 0 && s.Unmatched <= 1 && s.P >= 0 && s.P <= 1 && math.Abs(s.Correlation) <= 1) {
			t.Errorf("%+v", s)
		}
	})
}
