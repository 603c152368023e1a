package main

import (
	"strings"
	"testing"

	"github.com/bitext/bitext/align/eval"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/corpus/corpustest"
)

func TestEveryAlignMethod(t *testing.T) {
	file := func(d *corpus.Document) string {
		var lines strings.Builder
		for i := range d.Sentences {
			lines.WriteString(d.Sentence(i) + "\n")
		}
		return tempFile(t, "text.txt", lines.String())
	}
	text := corpustest.Translation{Beads: 300, Merge: 0.05}.Make(1)
	src, tgt, unrelated := file(text.Src), file(text.Tgt), file(corpustest.Translation{Beads: 300}.Make(2).Tgt)
	dict := tempFile(t, "dict.tsv", "ba\tre\n")
	for _, m := range alignMethods() {
		args := []string{"align", "--lines", "--format", "beads", "--method", m.name}
		if m.usesDict {
			args = append(args, "--dict", dict)
		}
		beads, err := corpus.ReadBeads(strings.NewReader(succeed(t, "", append(args, src, tgt)...).stdout))
		if f1 := eval.Beads(text.Truth, beads).Strict.F1(); err != nil || f1 < 0.9 {
			t.Errorf("%s: F1 %.3f, error %v", m.name, f1, err)
		}
		r := bitext(t, "", append(args, src, unrelated)...)
		if !strings.Contains(r.stderr, map[int]string{0: "may not be translations", 1: "too little evidence"}[r.status]) || r.status > 1 {
			t.Errorf("%s on unrelated texts: status %d, message %q", m.name, r.status, r.stderr)
		}
	}
}
