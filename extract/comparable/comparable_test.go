package comparable_test

import (
	"testing"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/extract/comparable"
	"github.com/bitext/bitext/segment"
)

func text(t *testing.T, sentences ...string) *corpus.Side {
	t.Helper()
	side, err := comparable.Text(func(yield func(string, error) bool) {
		for i := 0; i < len(sentences) && yield(sentences[i], nil); {
			i++
		}
	}, segment.Fields())
	if err != nil {
		t.Fatal(err)
	}
	return side
}
