package morph_test

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/segment"
	"github.com/bitext/bitext/segment/morph"
)

// tagged makes sentences from words written form/TAG or form/TAG/lemma.
func tagged(texts ...string) (sentences []morph.Sentence) {
	for _, text := range texts {
		var s morph.Sentence
		for word := range strings.FieldsSeq(text) {
			parts := strings.Split(word+"/"+word, "/")
			s.Tokens = append(s.Tokens, corpus.Token{Form: parts[0], Analyses: []corpus.Analysis{{POS: parts[1], Lemma: parts[2]}}})
		}
		sentences = append(sentences, s)
	}
	return sentences
}

func smallTreebank() []morph.Sentence {
	return slices.Repeat(tagged(
		"the/DET run/NOUN ended/VERB/end", "a/DET run/NOUN started/VERB/start", "we/PRON like/VERB to/PART run/VERB",
		"the/DET dog/NOUN barked/VERB/bark", "the/DET dog/NOUN ran/VERB/run",
	), 5)
}

func tag(tagger *morph.Tagger, sentence string) string {
	var words []string
	for _, t := range morph.Tokens(sentence, segment.Fields(), tagger) {
		words = append(words, morph.Lemma(t)+"/"+t.Analyses[0].POS)
	}
	return strings.Join(words, " ")
}

func checkTagger(t *testing.T, tagger *morph.Tagger) {
	t.Helper()
	for sentence, want := range map[string]string{
		"we like to run":  "we/PRON like/VERB to/PART run/VERB",
		"The run started": "the/DET run/NOUN start/VERB",
		"a dog jumped":    "a/DET dog/NOUN jump/VERB",
		"":                "",
		// The rule applies across the edge of a window.
		strings.Repeat("we ", 63) + "to run": strings.Repeat("we/PRON ", 63) + "to/PART run/VERB",
	} {
		if got := tag(tagger, sentence); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func train(t testing.TB, b morph.Brill) *morph.Tagger {
	t.Helper()
	tagger, err := b.Train(t.Context(), stream(smallTreebank()))
	if err != nil {
		t.Fatal(err)
	}
	return tagger
}

func TestRulesUseContext(t *testing.T) {
	checkTagger(t, train(t, morph.Brill{}))
	if got := tag(train(t, morph.Brill{MaxRules: -1}), "to run"); got != "to/PART run/NOUN" {
		t.Errorf("with no rules: %q", got)
	}
}

func TestTrainErrors(t *testing.T) {
	if _, err := (morph.Brill{}).Train(t.Context(), stream(tagged("no//"))); err == nil {
		t.Error("no error for text without tags")
	}
	var many []string
	for i := range 1024 {
		many = append(many, fmt.Sprint("w/T", i))
	}
	if _, err := (morph.Brill{}).Train(t.Context(), stream(tagged(many...))); !errors.Is(err, corpus.ErrTooLarge) {
		t.Errorf("1024 tags gave %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := (morph.Brill{}).Train(ctx, stream(smallTreebank())); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelling gave %v", err)
	}
}

func TestSavedTagger(t *testing.T) {
	name := filepath.Join(t.TempDir(), "tagger.gz")
	if err := train(t, morph.Brill{}).Save(name); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{name, "testdata/v1.tagger"} {
		tagger, err := morph.LoadTagger(name)
		if err != nil {
			t.Fatal(err)
		}
		checkTagger(t, tagger)
	}
	data, _ := train(t, morph.Brill{}).MarshalBinary()
	if again, _ := train(t, morph.Brill{}).MarshalBinary(); !bytes.Equal(data, again) {
		t.Error("training twice gave different taggers")
	}
	if err := new(morph.Tagger).UnmarshalBinary(data[:len(data)-1]); !errors.Is(err, corpus.ErrDamaged) {
		t.Errorf("a truncated tagger gave %v", err)
	}
}

func FuzzUnmarshalTagger(f *testing.F) {
	data, _ := train(f, morph.Brill{}).MarshalBinary()
	f.Add(data[:len(data)-4])
	f.Fuzz(func(t *testing.T, data []byte) {
		var tagger morph.Tagger
		sum := crc32.Checksum(data, crc32.MakeTable(crc32.Castagnoli))
		if tagger.UnmarshalBinary(binary.LittleEndian.AppendUint32(slices.Clone(data), sum)) == nil {
			morph.Tokens("We like to run 5 km", segment.Fields(), &tagger)
		}
	})
}
