package concord

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/bitext/bitext/corpus"
)

// A Query says what to find. Text, Contains and Lacks are patterns, whose syntax
// is in the package overview. All the conditions that are set must hold.
type Query struct {
	// Text is the pattern to find. If it is empty, each pair that meets the other
	// conditions is one hit, with an empty span.
	Text string
	// Side is where to look for Text.
	Side Side
	// Contains and Lacks are patterns that the other side must and must not have.
	Contains, Lacks string

	// MatchCase and MatchAccents make those differences count in all patterns.
	MatchCase, MatchAccents bool
	// Inflect lets each word stand for all the forms that share a lemma with it.
	// The side of Text needs analyses; see [Index.Analyzed].
	Inflect bool
	// Synonyms, if set, returns the other members of the synsets of a word or
	// phrase on a side, any of which may stand for it. It is asked about each run
	// of up to six plain words of a pattern, folded by cognate.FoldCase. Its
	// answers are plain text, and are inflected if Inflect is set.
	Synonyms func(side Side, phrase string) []string

	// ID and Doc keep the pairs that have exactly this label.
	ID, Doc string
	// Shapes keeps the pairs that came from beads of one of these shapes.
	Shapes []corpus.Shape
	// MinConfidence and MaxConfidence keep the pairs within these bounds. A
	// confidence of 0, which is unknown, meets neither.
	MinConfidence, MaxConfidence float64

	// Translation keeps the hits of one group of [Results.Translations].
	Translation string
	// Guess marks translations in pairs that have no word links, too, by finding
	// the words that the other sides of the hits have in common. It needs several
	// hits, takes milliseconds, and is less accurate than links.
	Guess bool
}

// filtered reports whether q has a condition on labels.
func (q *Query) filtered() bool {
	return q.ID != "" || q.Doc != "" || len(q.Shapes) > 0 || q.MinConfidence > 0 || q.MaxConfidence > 0
}

func (q *Query) admits(p corpus.Pair) bool {
	return (q.ID == "" || q.ID == p.ID) && (q.Doc == "" || q.Doc == p.Doc) &&
		(len(q.Shapes) == 0 || slices.Contains(q.Shapes, p.Shape)) &&
		(q.MinConfidence <= 0 || p.Confidence >= q.MinConfidence) &&
		(q.MaxConfidence <= 0 || p.Confidence > 0 && p.Confidence <= q.MaxConfidence)
}

// Quote returns a pattern that matches the phrase s, whatever characters it has.
func Quote(s string) string {
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(strings.TrimSpace(s)) + `"`
}

// A QueryError is a fault in a pattern.
type QueryError struct {
	Pattern string
	Offset  int // of the fault in Pattern, in bytes
	Err     error
}

// Column returns the place of the fault in characters, from 1.
func (e *QueryError) Column() int { return utf8.RuneCountInString(e.Pattern[:e.Offset]) + 1 }

func (e *QueryError) Error() string { return fmt.Sprintf("query, column %d: %v", e.Column(), e.Err) }

func (e *QueryError) Unwrap() error { return e.Err }
