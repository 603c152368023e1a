package eval_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/bitext/bitext/align"
	"github.com/bitext/bitext/align/eval"
	"github.com/bitext/bitext/corpus"
)

func ExampleMap() {
	text := &corpus.Document{Text: strings.Repeat("x", 1000)}
	gold := align.Map{{}, {Src: 200, Tgt: 200}, {Src: 500, Tgt: 520}, {Src: 840, Tgt: 800}, {Src: 1000, Tgt: 1000}}
	diagonal := align.NewMap(text, text, nil)
	errs := eval.Map(text, text, gold, diagonal)
	fmt.Printf("%.1f, median %.1f, RMS %.1f\n", errs, errs.Quantile(0.5), errs.RMS())
	// Output: [0.0 14.1 28.3], median 14.1, RMS 18.3
}

func TestMapErrorIsInCharactersAndZeroForTheTruth(t *testing.T) {
	latin, cyrillic := &corpus.Document{Text: strings.Repeat("x", 100)}, &corpus.Document{Text: strings.Repeat("ж", 100)}
	gold := align.Map{{Src: 30, Tgt: 2 * 30}, {Src: 50, Tgt: 2 * 30}, {Src: 50, Tgt: 2 * 60}}
	near := cmpopts.EquateApprox(0, 1e-9)
	if diff := cmp.Diff(eval.MapErrors{0, 20 / math.Sqrt2, 10 / math.Sqrt2}, eval.Map(latin, cyrillic, gold, nil), near); diff != "" {
		t.Errorf("the diagonal:\n%s", diff)
	}
	if diff := cmp.Diff(eval.MapErrors{0, 0, 0}, eval.Map(latin, cyrillic, gold, gold), near); diff != "" {
		t.Errorf("the truth:\n%s", diff)
	}
	if none := eval.Map(&corpus.Document{}, &corpus.Document{}, nil, nil); none.RMS() != 0 || none.Quantile(0.5) != 0 {
		t.Errorf("empty documents have errors %v", none)
	}
}
