package corpustest_test

import (
	"fmt"
	"iter"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/corpus/corpustest"
	"github.com/bitext/bitext/internal/seeded"
	"github.com/bitext/bitext/segment"
)

func TestMain(m *testing.M) { seeded.Main(m) }

func ExampleTranslation() {
	text := corpustest.Translation{Beads: 4, Merge: 0.5}.Make(7)
	for _, bead := range text.Truth {
		fmt.Println(bead.Src, bead.Tgt)
	}
	// Output:
	// [0] [0]
	// [1] [1 2]
	// [2] [3 4]
	// [3] [5 6]
}

func ExampleIgnoreConfidence() {
	want := corpus.Alignment{{Src: []int{0}}}
	got := corpus.Alignment{{Src: []int{0}, Tgt: []int{}, Confidence: 0.9}}
	fmt.Println(cmp.Equal(want, got, corpustest.Equate(), corpustest.IgnoreConfidence()))
	// Output: true
}

func TestTranslationsAreValid(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := corpustest.Translation{Beads: 40, Merge: 0.3, Omit: 0.3}.Generator().Draw(t, "text")
		for _, err := range []error{p.Src.Validate(), p.Tgt.Validate(), p.Truth.Validate(p.Src, p.Tgt)} {
			if err != nil {
				t.Fatal(err)
			}
		}
		if !p.Truth.Monotone() {
			t.Fatal("the truth is not monotone")
		}
	})
}

// damaged cuts at white space and then spoils the pieces.
type damaged func([]corpus.Span) []corpus.Span

func (damage damaged) Segment(text string) iter.Seq[corpus.Span] {
	spans := slices.Collect(segment.Fields().Segment(text))
	if len(spans) > 0 {
		spans = damage(spans)
	}
	return slices.Values(spans)
}

type report struct {
	testing.TB
	message string
}

func (r *report) Errorf(format string, args ...any) { r.message = fmt.Sprintf(format, args...) }

func TestCheckSegmenter(t *testing.T) {
	corpustest.CheckSegmenter(t, segment.Fields())
	for want, s := range map[string]damaged{
		"in no piece":  func(s []corpus.Span) []corpus.Span { return s[1:] },
		"out of order": func(s []corpus.Span) []corpus.Span { return append(s, s[0]) },
		"white space":  func(s []corpus.Span) []corpus.Span { s[0].Start = 0; return s },
	} {
		r := &report{TB: t}
		if corpustest.CheckSegmenter(r, s); !strings.Contains(r.message, want) {
			t.Errorf("the report lacks %q: %s", want, r.message)
		}
	}
}
