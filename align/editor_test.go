package align_test

import (
	"context"
	"fmt"
	"log"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/language"
	"pgregory.net/rapid"

	"github.com/bitext/bitext/align"
	"github.com/bitext/bitext/align/eval"
	"github.com/bitext/bitext/align/galechurch"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/corpus/corpustest"
)

func ExampleEditor() {
	src := corpus.NewDocument(language.English, []string{"Stop.", "Wait here.", "The gate is shut."})
	tgt := corpus.NewDocument(language.German, []string{"Halt, warte hier.", "Das Tor ist zu."})
	wrong := corpus.Alignment{{Src: []int{0}, Tgt: []int{0}}, {Src: []int{1, 2}, Tgt: []int{1}}}
	editor, err := align.NewEditor(src, tgt, wrong)
	if err != nil {
		log.Fatal(err)
	}
	if err := editor.Move(0, 1, 0); err != nil { // One source sentence goes up.
		log.Fatal(err)
	}
	fmt.Println(editor.Alignment())
	editor.Undo()
	fmt.Println(editor.Alignment())
	// Output:
	// [{[0 1] [0] 0} {[2] [1] 0}]
	// [{[0] [0] 0} {[1 2] [1] 0}]
}

func ExampleRealign() {
	src := corpus.NewDocument(language.English, []string{"Good morning.", "Good evening.", "Good night."})
	tgt := corpus.NewDocument(language.German, []string{"Guten Abend.", "Gute Nacht."})
	pins := corpus.Alignment{{Src: []int{1}, Tgt: []int{0}}}
	beads, err := align.Realign(context.Background(), galechurch.Aligner{}, src, tgt, pins)
	if err != nil {
		log.Fatal(err)
	}
	for _, b := range beads {
		fmt.Println(b.Src, b.Tgt)
	}
	// Output:
	// [0] []
	// [1] [0]
	// [2] [1]
}

func pinnedBeads(e *align.Editor) (pins corpus.Alignment) {
	for k, b := range e.Alignment() {
		if e.Pinned(k) {
			pins = append(pins, b)
		}
	}
	return pins
}

func TestEditsKeepTheAlignmentValidAndUndo(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := corpustest.Translation{Beads: 12, Merge: 0.3, Omit: 0.2}.Generator().Draw(t, "text")
		e, err := align.NewEditor(p.Src, p.Tgt, p.Truth)
		if err != nil {
			t.Fatal(err)
		}
		var history []corpus.Alignment
		for range 15 {
			before, pins := e.Alignment(), pinnedBeads(e)
			k, small := rapid.IntRange(-1, len(before)).Draw(t, "bead"), rapid.IntRange(-2, 2)
			switch x, y := small.Draw(t, "src"), small.Draw(t, "tgt"); rapid.IntRange(0, 4).Draw(t, "edit") {
			case 0:
				err = e.Merge(k)
			case 1:
				err = e.Split(k, corpus.Shape{Src: x, Tgt: y})
			case 2:
				err = e.Move(k, x, y)
			case 3:
				err = e.Pin(k, x >= -1)
			case 4:
				if err = e.Realign(t.Context(), galechurch.Aligner{}); err != nil || !cmp.Equal(pins, pinnedBeads(e)) {
					t.Fatalf("pins %v became %v, error %v", pins, pinnedBeads(e), err)
				}
			}
			after := e.Alignment()
			if invalid := after.Validate(p.Src, p.Tgt); invalid != nil || !after.Monotone() {
				t.Fatalf("%v is not monotone or not valid: %v", after, invalid)
			}
			if err == nil {
				history = append(history, before)
			} else if !cmp.Equal(before, after) {
				t.Fatalf("a refused edit changed %v to %v", before, after)
			}
		}
		for _, want := range slices.Backward(history) {
			if !e.Undo() || !cmp.Equal(want, e.Alignment()) {
				t.Fatalf("undo gave %v, want %v", e.Alignment(), want)
			}
		}
		if e.Undo() {
			t.Fatal("undid an edit that was never made")
		}
	})
}

func TestRealignKeepsPinsThatCross(t *testing.T) {
	p := corpustest.Translation{Beads: 300}.Make(1)
	pins := corpus.Alignment{p.Truth[200], {Src: []int{10}, Tgt: []int{290}}, p.Truth[100], p.Truth[102], {Src: []int{50}}}
	for _, aligner := range []align.Aligner{align.Adaptive{}, galechurch.Aligner{}} {
		got, err := align.Realign(t.Context(), aligner, p.Src, p.Tgt, pins)
		if err == nil {
			err = got.Validate(p.Src, p.Tgt)
		}
		if err != nil {
			t.Fatal(err)
		}
		if kept := eval.Beads(got, pins).Strict.Precision(); kept != 1 {
			t.Errorf("%T kept %.2f of the pins", aligner, kept)
		}
		if f1 := eval.Beads(p.Truth, got).Strict.F1(); f1 < 0.9 {
			t.Errorf("%T: F1 %.3f", aligner, f1)
		}
	}
}

func TestRealignRefusesBadPins(t *testing.T) {
	p := corpustest.Translation{Beads: 5}.Make(1)
	for _, pins := range []corpus.Alignment{{{}}, {{Src: []int{9}}}, {p.Truth[1], p.Truth[1]}} {
		if _, err := align.Realign(t.Context(), galechurch.Aligner{}, p.Src, p.Tgt, pins); err == nil {
			t.Errorf("pins %v gave no error", pins)
		}
	}
}
