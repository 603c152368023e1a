package aligntest_test

import (
	"context"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/bitext/bitext/align"
	"github.com/bitext/bitext/align/aligntest"
	"github.com/bitext/bitext/align/galechurch"
	"github.com/bitext/bitext/corpus"
)

// byNumber pairs the first sentences, then the second, and so on.
type byNumber struct{}

func (byNumber) Align(ctx context.Context, src, tgt *corpus.Document) (corpus.Alignment, error) {
	if err := align.Check(src, tgt); err != nil {
		return nil, err
	}
	beads := make(corpus.Alignment, max(len(src.Sentences), len(tgt.Sentences)))
	for i := range src.Sentences {
		beads[i].Src = []int{i}
	}
	for j := range tgt.Sentences {
		beads[j].Tgt = []int{j}
	}
	return beads, ctx.Err()
}

// report stands in for a test's *testing.T, and collects its errors.
type report struct {
	testing.TB
	strings.Builder
}

func (*report) Helper()                             {}
func (*report) Context() context.Context            { return context.Background() }
func (r *report) Errorf(format string, args ...any) { fmt.Fprintf(r, format+"\n", args...) }

func ExampleCheck() {
	t := new(report) // In a test, pass its t.
	aligntest.Check(t, byNumber{})
	fmt.Print(t.String())
	// Output:
	// aligntest_test.byNumber: an easy translation: strict F1 is 0.21, want at least 0.60
}

func TestCheckPassesASoundAligner(t *testing.T) { aligntest.Check(t, galechurch.Aligner{}) }

// damaged is a sound aligner whose result or input is then spoilt.
type damaged func(src *corpus.Document, beads corpus.Alignment) corpus.Alignment

func (damage damaged) Align(ctx context.Context, src, tgt *corpus.Document) (corpus.Alignment, error) {
	beads, err := galechurch.Aligner{}.Align(ctx, src, tgt)
	if len(beads) == 0 {
		return beads, err
	}
	return damage(src, beads), err
}

type deaf struct{}

func (deaf) Align(ctx context.Context, src, tgt *corpus.Document) (corpus.Alignment, error) {
	return galechurch.Aligner{}.Align(context.WithoutCancel(ctx), src, tgt)
}

func TestCheckCatchesBrokenAligners(t *testing.T) {
	var calls atomic.Int64
	for want, a := range map[string]align.Aligner{
		"is in no bead":     damaged(func(_ *corpus.Document, a corpus.Alignment) corpus.Alignment { return a[1:] }),
		"repeats":           damaged(func(_ *corpus.Document, a corpus.Alignment) corpus.Alignment { return append(a, a[0]) }),
		"panic":             damaged(func(_ *corpus.Document, a corpus.Alignment) corpus.Alignment { return a[:cap(a)+1] }),
		"documents changed": damaged(func(d *corpus.Document, a corpus.Alignment) corpus.Alignment { d.ID += "!"; return a }),
		"another result": damaged(func(_ *corpus.Document, a corpus.Alignment) corpus.Alignment {
			a[0].Confidence = 1 / float64(calls.Add(1))
			return a
		}),
		"want context.Canceled": deaf{},
	} {
		r := new(report)
		if aligntest.Check(r, a); !strings.Contains(r.String(), want) {
			t.Errorf("the report lacks %q:\n%s", want, r.String())
		}
	}
}
