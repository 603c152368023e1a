package main

import (
	"bytes"
	"testing"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/tmx"
)

func TestRun(t *testing.T) {
	var out bytes.Buffer
	if err := run(t.Context(), &out, []string{"en", "../bitext/sample/mill.en.txt", "de", "../bitext/sample/mill.de.txt"}); err != nil {
		t.Fatal(err)
	}
	pairs, err := corpus.Collect(tmx.ReadPairs(&out, language.English, language.German))
	if err != nil || len(pairs) < 50 || !pairs[0].Shape.Paired() {
		t.Errorf("read back %v, %v; want at least 50 pairs, the titles first", pairs, err)
	}
}
