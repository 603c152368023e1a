package adaptive

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/corpus"
)

func TestSampleIsBoundedAndEven(t *testing.T) {
	const offered = 4000
	filler := strings.Repeat("word ", 4000)
	var s Sample
	for k := range offered {
		d := corpus.NewDocument(language.Und, []string{fmt.Sprintf("%04d", k), filler})
		s.Add(d, d)
	}
	var quarters [4]int
	bytes, docs := 0, s.documents()[src]
	for _, d := range docs {
		bytes += 2 * len(d.Text)
		quarters[d.Text[0]-'0']++
	}
	if bytes > sampleBytes || bytes < sampleBytes*9/10 || slices.Min(quarters[:]) < len(docs)/5 {
		t.Errorf("%d bytes, with %v documents from each quarter", bytes, quarters)
	}
}

func TestSampleTakesTheStartOfAHugePair(t *testing.T) {
	d := corpus.NewDocument(language.Und, slices.Repeat([]string{strings.Repeat("word ", 200)}, 20_000))
	var s Sample
	s.Add(d, d)
	kept := s.documents()[tgt][0]
	if err := kept.Validate(); err != nil || len(kept.Text) > sampleBytes/2 || len(kept.Sentences) < 4000 {
		t.Errorf("%d sentences in %d bytes, error %v", len(kept.Sentences), len(kept.Text), err)
	}
}
