package corpustest

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/par"
)

// CheckSegmenter fails the test unless s keeps the contract of
// segment.Segmenter on a fixed series of awkward texts: its pieces are in order,
// trimmed, not empty and whole characters; they hold all the text that is not
// white space; they are the same on concurrent calls; and a loop over them can
// stop early.
func CheckSegmenter(tb testing.TB, s interface {
	Segment(text string) iter.Seq[corpus.Span]
},
) {
	tb.Helper()
	texts := []string{"", " \n", ".", "a", "One. Two.", " One\n\ntwo ", "bad \xff byte. Next"}
	generator := Text()
	for seed := range 500 {
		texts = append(texts, generator.Example(seed))
	}
	for _, text := range texts {
		if err := checkSegments(s.Segment, text); err != nil {
			tb.Errorf("%T on %q: %v", s, text, err)
			return
		}
	}
}

func checkSegments(segment func(string) iter.Seq[corpus.Span], text string) error {
	spans := slices.Collect(segment(text))
	end := 0
	for _, s := range spans {
		if s.Start < end || s.End <= s.Start || s.End > len(text) {
			return fmt.Errorf("piece %v is empty, out of order or outside the text", s)
		}
		switch piece := s.Of(text); {
		case strings.TrimSpace(text[end:s.Start]) != "":
			return fmt.Errorf("%q is in no piece", text[end:s.Start])
		case strings.TrimSpace(piece) != piece:
			return fmt.Errorf("piece %q starts or ends with white space", piece)
		case utf8.ValidString(text) && !utf8.ValidString(piece):
			return fmt.Errorf("piece %q cuts a character", piece)
		}
		end = s.End
	}
	if strings.TrimSpace(text[end:]) != "" {
		return fmt.Errorf("%q is in no piece", text[end:])
	}

	calls := 0
	segment(text)(func(corpus.Span) bool { calls++; return false })
	if calls > 1 {
		return errors.New("it goes on after the loop has stopped")
	}

	var first, second []corpus.Span
	par.Both(func() { first = slices.Collect(segment(text)) }, func() { second = slices.Collect(segment(text)) })
	if !slices.Equal(first, spans) || !slices.Equal(second, spans) {
		return errors.New("another call gives other pieces")
	}
	return nil
}
