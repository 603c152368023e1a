package corpus_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/bitext/bitext/corpus"
)

func TestBeadsRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var want corpus.Alignment
		for range rapid.IntRange(0, 5).Draw(t, "beads") {
			want = append(want, corpus.Bead{Src: []int{rapid.IntRange(0, 1e6).Draw(t, "sentence")}})
		}
		var file bytes.Buffer
		if err := corpus.WriteBeads(&file, want); err != nil {
			t.Fatal(err)
		}
		got, err := corpus.ReadBeads(strings.NewReader(file.String()))
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Fatalf("error %v, beads (-want +got):\n%s", err, diff)
		}
	})
}
