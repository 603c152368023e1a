package docpair

import (
	"io"
	"math"

	"github.com/bitext/bitext/internal/textio"
)

// A Structure is how alike the markup of two pages is.
type Structure struct {
	// Unmatched is the share of the rows of the alignment that have a tag or a
	// chunk of text on one side only.
	Unmatched float64
	// Chunks is the number of aligned chunks whose lengths differ. Those of equal
	// length are seldom translated text.
	Chunks int
	// Correlation is Pearson's r between the lengths of those chunks, and P its
	// two-sided significance. With under three chunks they are 0 and 1.
	Correlation, P float64
}

// Parallel reports whether the pages pass STRAND's test: under 20% unmatched,
// and a positive correlation with p < 0.05. The test does not look at the languages.
func (s Structure) Parallel() bool { return s.Unmatched < 0.2 && s.Correlation > 0 && s.P < 0.05 }

// CompareMarkup reduces two HTML pages to start tags, end tags and the lengths of
// the text between, and aligns those as diff does (Resnik 1999). Attributes,
// scripts and style sheets do not count. Time is linear: the alignment is the
// best one if it leaves up to 256 tokens unmatched, and otherwise close to it.
func CompareMarkup(src, tgt io.Reader) (Structure, error) {
	a, err := scanPage(textio.NewReader(src))
	if err != nil {
		return Structure{}, err
	}
	b, err := scanPage(textio.NewReader(tgt))
	if err != nil {
		return Structure{}, err
	}
	return compareMarkup(a.markup, b.markup), nil
}

// markup has a negative number for each tag, and the length of each chunk of text.
type markup []int32

func tagToken(name []byte, end bool) int32 {
	token := -2 - int32(termOf(string(name))>>3)*2
	if end {
		token++
	}
	return token
}

func compareMarkup(a, b markup) Structure {
	var matched int
	var n, x, y, xx, yy, xy float64
	diff(a, b, func(i, j int) {
		if matched++; a[i] != b[j] {
			u, v := float64(a[i]), float64(b[j])
			n, x, y, xx, yy, xy = n+1, x+u, y+v, xx+u*u, yy+v*v, xy+u*v
		}
	})
	s := Structure{Chunks: int(n), P: 1}
	if rows := len(a) + len(b) - matched; rows > 0 {
		s.Unmatched = float64(rows-matched) / float64(rows)
	}
	if spread := (n*xx - x*x) * (n*yy - y*y); n >= 3 && spread > 0 {
		s.Correlation = max(-1, min(1, (n*xy-x*y)/math.Sqrt(spread)))
		s.P = significance(s.Correlation, s.Chunks-2)
	}
	return s
}

// significance returns the chance of a correlation as far from 0 as r, by the
// finite series for Student's t (Abramowitz and Stegun 26.7.3 and 26.7.4).
func significance(r float64, freedom int) float64 {
	sin, cos2 := math.Abs(r), 1-r*r
	odd := freedom % 2
	sum, term := 0.0, 1.0
	for k := odd; k < freedom; k += 2 {
		sum += term
		term *= cos2 * float64(k+1) / float64(k+2)
	}
	if odd == 0 {
		return max(0, 1-sin*sum)
	}
	return max(0, 1-2/math.Pi*(math.Asin(sin)+sin*math.Sqrt(cos2)*sum))
}

// diff calls match for the tokens of a common subsequence, in no fixed order. It
// is the greedy search of Myers (1986), which settles for the path that has got
// furthest after every horizon edits.
func diff(a, b markup, match func(i, j int)) {
	const horizon = 256
	// Row d starts at d(d+1)/2. Its entry k is the furthest x that a path with d
	// edits reaches, k of which skip a token of a; -1 if there is no such path.
	var reach []int
	at := func(d, k int) int {
		if k < 0 || k > d {
			return -1
		}
		return reach[d*(d+1)/2+k]
	}
	for i, j := 0, 0; i < len(a) && j < len(b); {
		a, b := a[i:], b[j:]
		// enter returns where the path starts its last run of matches, and its previous k.
		enter := func(d, k int) (x, from int) {
			if d == 0 {
				return 0, 0
			}
			x = at(d-1, k)
			if x-(2*k-d) > len(b) {
				x = -1
			}
			if other := at(d-1, k-1); other >= 0 && other < len(a) && other >= x {
				return other + 1, k - 1
			}
			return x, k
		}
		reach = reach[:0]
		var lastD, lastK, furthest int
		for d := 0; d <= horizon && furthest < len(a)+len(b); d++ {
			for k := 0; k <= d; k++ {
				x, _ := enter(d, k)
				if y := x - (2*k - d); x >= 0 {
					for x < len(a) && y < len(b) && min(a[x], 0) == min(b[y], 0) {
						x, y = x+1, y+1
					}
					if x+y > furthest {
						lastD, lastK, furthest = d, k, x+y
					}
				}
				reach = append(reach, x)
			}
		}
		for d, k := lastD, lastK; d >= 0; d-- {
			x, from := enter(d, k)
			for ; x < at(d, k); x++ {
				match(i+x, j+x-(2*k-d))
			}
			k = from
		}
		x := at(lastD, lastK)
		i, j = i+x, j+furthest-x
	}
}
