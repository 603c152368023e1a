package align_test

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/bitext/bitext/align"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/gold"
)

func TestAdaptiveAccuracy(t *testing.T) {
	for set, floor := range map[string]struct{ alone, pooled float64 }{
		"textberg-dev":  {alone: 0.945},
		"mac-dev":       {0.930, 0.950},
		"zh-academic":   {alone: 0.990},
		"zh-political":  {alone: 0.977},
		"baf-science":   {0.910, 0.910},
		"baf-verne":     {alone: 0.910},
		"1984-hu":       {alone: 0.992},
		"1984-ro":       {alone: 0.984},
		"1984-bg":       {alone: 0.993},
		"steinbeck":     {alone: 0.983},
		"dtm":           {alone: 0.982},
		"maligna-pl":    {0.979, 0.979},
		"greek-ancient": {0.989, 0.989},
	} {
		t.Run(set, func(t *testing.T) {
			texts := gold.Sentences(t, set)
			if f1 := strictF1(t, align.Adaptive{}, texts...); f1 < floor.alone {
				t.Errorf("strict F1 is %.4f, want at least %.3f", f1, floor.alone)
			}
			if len(texts) > 1 {
				if f1 := strictF1(t, mustTrain(t, texts...), texts...); f1 < floor.pooled {
					t.Errorf("pooled, strict F1 is %.4f, want at least %.3f", f1, floor.pooled)
				}
			}
		})
	}
}

func TestAdaptiveOnCutAndSwappedTexts(t *testing.T) {
	for _, set := range []string{"textberg-dev", "zh-academic", "steinbeck"} {
		text := gold.Sentences(t, set)[0]
		whole := strictF1(t, align.Adaptive{}, text)
		for third := range 3 {
			if f1 := strictF1(t, align.Adaptive{}, text.Cut(third%2, float64(third)/3, float64(third+1)/3)); f1 < whole-0.02 {
				t.Errorf("%s without third %d: strict F1 falls from %.3f to %.3f", set, third, whole, f1)
			}
		}
		if f1 := strictF1(t, align.Adaptive{}, text.Swap(0.2, 0.3, 0.6, 0.75)); f1 < whole-0.01 {
			t.Errorf("%s with two parts swapped: strict F1 falls from %.3f to %.3f", set, whole, f1)
		}
	}
}

func TestAdaptiveOnSwappedHalvesWithNoSharedTokens(t *testing.T) {
	var texts []gold.Text
	for _, text := range gold.Sentences(t, "mac-dev") {
		texts = append(texts, text.Swap(0, 0.5, 0.5, 1))
	}
	if f1 := strictF1(t, align.Adaptive{}, texts...); f1 < 0.85 {
		t.Errorf("strict F1 is %.3f", f1)
	}
}

func TestAdaptiveOnUnrelatedBooks(t *testing.T) {
	for _, sets := range [][2]string{{"1984-hu", "steinbeck"}, {"zh-political", "1984-ro"}, {"textberg-dev", "dtm"}} {
		src, tgt := gold.Sentences(t, sets[0])[0].Src, gold.Sentences(t, sets[1])[0].Tgt
		paired := 0
		for _, b := range mustAlign(t, align.Adaptive{}, src, tgt) {
			if b.Shape().Paired() {
				paired += len(b.Src) + len(b.Tgt)
			}
		}
		if all := len(src.Sentences) + len(tgt.Sentences); paired > all/20 {
			t.Errorf("%v: %d of %d sentences are paired", sets, paired, all)
		}
	}
}

func TestAdaptiveConfidenceIsCalibrated(t *testing.T) {
	type judged struct{ confidence, right float64 }
	var all []judged
	for _, set := range []string{"textberg-dev", "mac-dev", "zh-political", "steinbeck", "maligna-pl", "greek-ancient"} {
		for _, text := range gold.Sentences(t, set) {
			right := map[string]float64{}
			name := func(b corpus.Bead) string { return fmt.Sprint(b.Src, b.Tgt) }
			for _, b := range text.Gold {
				right[name(b)] = 1
			}
			for _, b := range mustAlign(t, align.Adaptive{}, text.Src, text.Tgt) {
				all = append(all, judged{b.Confidence, right[name(b)]})
			}
		}
	}
	slices.SortStableFunc(all, func(a, b judged) int { return cmp.Compare(a.confidence, b.confidence) })
	var wrong []float64 // in each tenth
	total := 0.0
	for tenth := range slices.Chunk(all, len(all)/10+1) {
		var confidence, right float64
		for _, j := range tenth {
			confidence, right = confidence+j.confidence, right+j.right
		}
		n := float64(len(tenth))
		if math.Abs(confidence-right)/n > 0.03 {
			t.Errorf("beads of confidence %.3f are right %.3f of the time", confidence/n, right/n)
		}
		wrong, total = append(wrong, n-right), total+n-right
	}
	if wrong[0] < total/2 {
		t.Errorf("the least confident tenth has %.0f of %.0f errors", wrong[0], total)
	}
}
