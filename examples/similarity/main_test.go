package main

import (
	"bytes"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/language"

	"github.com/bitext/bitext/corpus"
)

// Lengths cannot tell which of these sentences was left out; the similarity can.
func TestRun(t *testing.T) {
	src := corpus.NewDocument(language.English, []string{"The wheel turns slowly.", "My uncle bakes rye bread.", "Children play by a pond."})
	tgt := corpus.NewDocument(language.Chinese, []string{"水车慢慢地转动。", "孩子们在池边玩。"})
	back := corpus.NewDocument(language.English, []string{"The wheel slowly turns.", "Children play by the pond."})
	var out bytes.Buffer
	if err := run(t.Context(), &out, src, tgt, back); err != nil {
		t.Fatal(err)
	}
	pairs, err := corpus.Collect(corpus.ReadTSV(&out, language.Und, language.Und))
	var got []string
	for _, p := range pairs {
		got = append(got, p.Tgt)
	}
	if diff := cmp.Diff([]string{tgt.Sentence(0), "", tgt.Sentence(1)}, got); err != nil || diff != "" {
		t.Errorf("targets (-want +got):\n%s%v", diff, err)
	}
}
