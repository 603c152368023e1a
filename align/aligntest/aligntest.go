// Package aligntest checks that an implementation of align.Aligner keeps the
// interface's contract. Call it from a test of your own aligner:
//
//	func TestConformance(t *testing.T) { aligntest.Check(t, myAligner{}) }
//
// Package corpus/corpustest has the generators behind it, for further tests.
package aligntest

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/language"

	"github.com/bitext/bitext/align"
	"github.com/bitext/bitext/align/eval"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/corpus/corpustest"
	"github.com/bitext/bitext/internal/par"
)

// minF1 is low enough for any method that looks at the texts, and too high for
// one that pairs sentences by number.
const minF1 = 0.6

// Check fails the test for each promise that a breaks, on a fixed series of
// empty, tiny, lopsided, awkward and realistic documents. An aligner must
//
//   - put every sentence in exactly one bead, with the indices of a side in order;
//   - leave its inputs alone and never panic;
//   - give the same result on repeated and on concurrent calls;
//   - refuse invalid documents, as [align.Check] does;
//   - return the error of a context that has ended;
//   - reach a strict F1 of 0.6 on an easy translation of 400 beads.
//
// On any other text it may give up with [align.ErrNoEvidence].
func Check(tb testing.TB, a align.Aligner) {
	tb.Helper()
	for _, err := range faults(tb.Context(), a) {
		tb.Errorf("%T: %v", a, err)
	}
}

func faults(ctx context.Context, a align.Aligner) []error {
	a = guarded{a}
	var found []error
	note := func(name string, err error) {
		if err != nil {
			found = append(found, fmt.Errorf("%s: %w", name, err))
		}
	}
	for _, c := range cases() {
		if _, err := checkPair(ctx, a, c.src, c.tgt); err != nil && !errors.Is(err, align.ErrNoEvidence) {
			note(c.name, err)
			break
		}
	}

	easy := corpustest.Translation{Beads: 400, Merge: 0.08}.Make(1)
	beads, err := checkPair(ctx, a, easy.Src, easy.Tgt)
	if f1 := eval.Beads(easy.Truth, beads).Strict.F1(); err == nil && f1 < minF1 {
		err = fmt.Errorf("strict F1 is %.2f, want at least %.2f", f1, minF1)
	}
	note("an easy translation", err)

	ended, cancel := context.WithCancel(ctx)
	cancel()
	if _, err := a.Align(ended, easy.Src, easy.Tgt); !errors.Is(err, context.Canceled) {
		note("a cancelled context", fmt.Errorf("the error is %q, want context.Canceled", fmt.Sprint(err)))
	}

	invalid := &corpus.Document{Text: "Short.", Sentences: []corpus.Span{{Start: 0, End: 99}}}
	if _, err := a.Align(ctx, easy.Src, invalid); err == nil || errors.Is(err, errPanic) {
		note("a sentence outside its text", errors.New("no error; call align.Check first"))
	}
	return found
}

type testCase struct {
	name     string
	src, tgt *corpus.Document
}

func cases() []testCase {
	doc := func(sentences ...string) *corpus.Document { return corpus.NewDocument(language.Und, sentences) }
	long := corpustest.Translation{Beads: 120, Merge: 0.2, Omit: 0.1}.Make(2)
	all := []testCase{
		{"two empty documents", doc(), doc()},
		{"an empty source", doc(), doc("One.", "Two.")},
		{"an empty target", doc("One.", "Two."), doc()},
		{"one sentence each", doc("One."), doc("Eins.")},
		{"empty sentences", doc("", "", "One."), doc("Eins.", "")},
		{"a noisy translation", long.Src, long.Tgt},
		{"identical documents", long.Src, long.Src},
		{"one sentence against many", doc("One."), long.Tgt},
		{"many sentences against one", long.Src, doc("Eins.")},
		{"one sentence repeated", doc(slices.Repeat([]string{"Yes."}, 40)...), doc(slices.Repeat([]string{"Ja."}, 50)...)},
		{"unrelated texts", long.Src, corpustest.Translation{Beads: 60}.Make(3).Tgt},
	}
	documents := corpustest.Document()
	for seed := range 30 {
		src, tgt := documents.Example(2*seed), documents.Example(2*seed+1)
		all = append(all, testCase{fmt.Sprintf("the texts %q and %q", src.Text, tgt.Text), src, tgt})
	}
	return all
}

// checkPair aligns two documents and checks all that holds for any input.
func checkPair(ctx context.Context, a align.Aligner, src, tgt *corpus.Document) (corpus.Alignment, error) {
	given := []*corpus.Document{clone(src), clone(tgt)}
	beads, err := a.Align(ctx, given[0], given[1])
	if diff := cmp.Diff([]*corpus.Document{src, tgt}, given, corpustest.Equate()); diff != "" {
		return nil, fmt.Errorf("the documents changed (-before +after):\n%s", diff)
	}
	if err == nil {
		err = beads.Validate(src, tgt)
	}
	if err != nil {
		return nil, err
	}
	for k, b := range beads {
		if !slices.IsSorted(b.Src) || !slices.IsSorted(b.Tgt) {
			return nil, fmt.Errorf("the sentences of bead %d are out of order: %v", k, b)
		}
	}

	var again [2]corpus.Alignment
	var errs [2]error
	par.Both(
		func() { again[0], errs[0] = a.Align(ctx, given[0], given[1]) },
		func() { again[1], errs[1] = a.Align(ctx, given[0], given[1]) },
	)
	if errors.Join(errs[:]...) != nil || !cmp.Equal(again, [2]corpus.Alignment{beads, beads}, corpustest.Equate()) {
		return nil, errors.New("another call gives another result")
	}
	return beads, nil
}

func clone(d *corpus.Document) *corpus.Document {
	c := *d
	c.Blocks, c.Sentences = slices.Clone(d.Blocks), slices.Clone(d.Sentences)
	return &c
}

var errPanic = errors.New("panic")

// guarded turns a panic into an error, so that the report can name the input.
type guarded struct{ align.Aligner }

func (g guarded) Align(ctx context.Context, src, tgt *corpus.Document) (beads corpus.Alignment, err error) {
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("%w: %v", errPanic, r)
		}
	}()
	return g.Aligner.Align(ctx, src, tgt)
}
