package align_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"math"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/text/language"
	"pgregory.net/rapid"

	"github.com/bitext/bitext/align"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/corpus/corpustest"
)

func rawText(n int) *corpus.Document { return &corpus.Document{Text: strings.Repeat("x", n)} }

func ExampleNewMap() {
	src, tgt := &corpus.Document{Text: "the red wine is good"}, &corpus.Document{Text: "le vin rouge est bon"}
	red, wine, is := align.Point{Src: 4, Tgt: 7}, align.Point{Src: 8, Tgt: 3}, align.Point{Src: 13, Tgt: 13}
	m := align.NewMap(src, tgt, []align.Point{red, wine, is})
	fmt.Println(m)
	fmt.Println(tgt.Text[m.At(strings.Index(src.Text, "good")+1):])
	// Output:
	// [{0 0} {4 3} {8 7} {13 13} {20 20}]
	// bon
}

func ExampleGSA() {
	src := corpus.NewDocument(language.English, []string{
		"From 1 May the gates open at 8.", "Dogs must stay outside, even if they are small and on a lead.", "Adults pay 12 euros, children 6.",
	})
	tgt := corpus.NewDocument(language.French, []string{"Dès le 1 mai, on ouvre à 8.", "Adultes : 12 euros ; enfants : 6."})
	var points []align.Point
	for _, shared := range []string{"1 ", "8", "Adult", "12", "euros", "6"} {
		points = append(points, align.Point{Src: strings.Index(src.Text, shared), Tgt: strings.Index(tgt.Text, shared)})
	}
	beads, err := align.GSA{}.Beads(context.Background(), src, tgt, align.NewMap(src, tgt, points))
	if err != nil {
		log.Fatal(err)
	}
	for _, b := range beads {
		fmt.Println(b.Src, b.Tgt)
	}
	// Output:
	// [0] [0]
	// [1] []
	// [2] [1]
}

func ExampleADOMIT() {
	src := &corpus.Document{Text: "Unplug the kettle. Never put the base or the cable in water, even to clean it. Wipe it dry."}
	tgt := &corpus.Document{Text: "Débranchez la bouilloire. Essuyez-la."}
	m := align.NewMap(src, tgt, []align.Point{{Src: 18, Tgt: 26}, {Src: 79, Tgt: 27}}) // or from a Mapper
	for _, o := range (align.ADOMIT{}).Omissions(src, tgt, m) {
		fmt.Printf("missing at byte %d: %s\n", o.At, o.Text)
	}
	// Output:
	// missing at byte 26: Never put the base or the cable in water, even to clean it.
}

func ExampleOmissions() {
	src := corpus.NewDocument(language.English, []string{"Unplug it.", "Let it cool.", "Empty it.", "Wipe it."})
	tgt := corpus.NewDocument(language.French, []string{"Débranchez-la.", "Essuyez-la.", "Merci."})
	beads := corpus.Alignment{{Src: []int{0}, Tgt: []int{0}}, {Src: []int{1}}, {Src: []int{2}}, {Src: []int{3}, Tgt: []int{1}}, {Tgt: []int{2}}}
	for _, o := range align.Omissions(src, tgt, beads) {
		fmt.Println(o.Inserted, o.Sentences, o.Text)
	}
	// Output:
	// false [1 2] Let it cool. Empty it.
	// true [2] Merci.
}

func TestADOMITFlagsSegmentsBelowItsAngle(t *testing.T) {
	src, tgt := rawText(2500), rawText(2500)
	m := align.Map{{}, {Src: 1000, Tgt: 1100}, {Src: 1500, Tgt: 1110}, {Src: 2500, Tgt: 2200}}
	level := align.Omission{Span: corpus.Span{Start: 1000, End: 1500}, At: 1100, Chars: 490}
	upright := align.Omission{Inserted: true, Span: corpus.Span{Start: 2200, End: 2500}, At: 2500, Chars: 300}
	for degrees, want := range map[float64][]align.Omission{0: {level, upright}, 1.1459: {level, upright}, 1.1457: {upright}} {
		got := align.ADOMIT{MaxAngle: degrees * math.Pi / 180}.Omissions(src, tgt, m)
		if diff := cmp.Diff(want, got, cmpopts.IgnoreFields(align.Omission{}, "Text")); diff != "" {
			t.Errorf("at %v°:\n%s", degrees, diff)
		}
	}
}

func TestADOMITJoinsWhatStrayPointsCut(t *testing.T) {
	m := align.Map{{Src: 4000, Tgt: 4000}, {Src: 4400, Tgt: 4005}, {Src: 4420, Tgt: 4040}, {Src: 5000, Tgt: 4050}}
	got := align.ADOMIT{}.Omissions(rawText(10_000), rawText(9050), m)
	if len(got) != 1 || got[0].Span != (corpus.Span{Start: 4000, End: 5000}) {
		t.Errorf("got %d omissions, want one from 4000 to 5000", len(got))
	}
}

func TestMapOfLeavesOutOnlyFarMovedText(t *testing.T) {
	d := corpus.NewDocument(language.Und, slices.Repeat([]string{strings.Repeat("x", 99)}, 40))
	beads := make(corpus.Alignment, 40)
	for i := range beads {
		beads[i] = corpus.Bead{Src: []int{i}, Tgt: []int{i}}
	}
	beads[2].Tgt, beads[37].Tgt = beads[37].Tgt, beads[2].Tgt
	beads[10].Tgt, beads[11].Tgt = beads[11].Tgt, beads[10].Tgt
	m := align.MapOf(d, d, beads)
	if !slices.Contains(m, align.Point{Src: 2000, Tgt: 2000}) || !slices.Contains(m, align.Point{Src: 1000, Tgt: 1000}) ||
		slices.ContainsFunc(m, func(p align.Point) bool { return p.Src != p.Tgt }) {
		t.Errorf("MapOf = %v, want the diagonal, with points at sentences 10 and 20", m)
	}
}

func TestAnyPointsMakeAMapBeadsAndAReport(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		src, tgt := corpustest.Document().Draw(t, "src"), corpustest.Document().Draw(t, "tgt")
		points := rapid.SliceOf(rapid.Custom(func(t *rapid.T) align.Point {
			return align.Point{Src: rapid.IntRange(-2, len(src.Text)+2).Draw(t, "x"), Tgt: rapid.IntRange(-2, len(tgt.Text)+2).Draw(t, "y")}
		})).Draw(t, "points")
		m := align.NewMap(src, tgt, points)
		for k, p := range m[1:] {
			if p.Src < m[k].Src || p.Tgt < m[k].Tgt || m.At(p.Src) < p.Tgt {
				t.Fatalf("%v falls at point %d", m, k+1)
			}
		}
		if m[0] != (align.Point{}) || m[len(m)-1] != (align.Point{Src: len(src.Text), Tgt: len(tgt.Text)}) {
			t.Fatalf("%v does not run from end to end", m)
		}
		beads, err := align.GSA{}.Beads(t.Context(), src, tgt, points)
		if err = errors.Join(err, beads.Validate(src, tgt)); err != nil {
			t.Fatal(err)
		}
		for _, o := range slices.Concat(align.ADOMIT{MinChars: 1}.Omissions(src, tgt, points), align.Omissions(src, tgt, beads)) {
			text := map[bool]string{false: src.Text, true: tgt.Text}[o.Inserted]
			if o.Text != corpus.Collapse(o.Span.Of(text)) || !utf8.ValidString(o.Span.Of(text)) {
				t.Fatalf("%+v is not whole characters of its document", o)
			}
		}
	})
}
