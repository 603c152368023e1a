package align_test

import (
	"bytes"
	"errors"
	"iter"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/bitext/bitext/align"
	"github.com/bitext/bitext/align/aligntest"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/gold"
)

func pairsOf(texts ...gold.Text) iter.Seq2[align.DocumentPair, error] {
	return func(yield func(align.DocumentPair, error) bool) {
		for _, t := range texts {
			if !yield(align.DocumentPair{Src: t.Src, Tgt: t.Tgt}, nil) {
				return
			}
		}
	}
}

func mustTrain(tb testing.TB, texts ...gold.Text) *align.Model {
	tb.Helper()
	m, err := align.Adaptive{}.Train(tb.Context(), pairsOf(texts...))
	if err != nil {
		tb.Fatal(err)
	}
	return m
}

func mustMarshal(tb testing.TB, m *align.Model) []byte {
	tb.Helper()
	data, err := m.MarshalBinary()
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

// shortTexts returns documents that share no tokens with their translations, and lack a few sentences.
func shortTexts(from, to uint64) (texts []gold.Text) {
	for seed := from; seed < to; seed++ {
		text := invented(12, seed).Cut(int(seed%2), 0.4, 0.55)
		text.Tgt = rewritten(text.Tgt, inGeorgian)
		texts = append(texts, text)
	}
	return texts
}

func TestModelHelpsNewDocuments(t *testing.T) {
	m, fresh := mustTrain(t, shortTexts(0, 60)...), shortTexts(100, 130)
	if alone, pooled := strictF1(t, align.Adaptive{}, fresh...), strictF1(t, m, fresh...); pooled < 0.97 || pooled < alone+0.03 {
		t.Errorf("strict F1 is %.3f alone and %.3f with a model", alone, pooled)
	}
	aligntest.Check(t, m)
}

func TestModelIsTheSameOnAnyCores(t *testing.T) {
	texts := shortTexts(0, 80)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	want := mustMarshal(t, mustTrain(t, texts...))
	runtime.GOMAXPROCS(7)
	if !bytes.Equal(want, mustMarshal(t, mustTrain(t, texts...))) {
		t.Error("seven cores give another model than one")
	}
}

func TestModelSurvivesSaving(t *testing.T) {
	text := shortTexts(100, 101)[0]
	for _, m := range []*align.Model{mustTrain(t, shortTexts(0, 30)...), mustTrain(t), {}} {
		name := filepath.Join(t.TempDir(), "model")
		if err := m.Save(name); err != nil {
			t.Fatal(err)
		}
		loaded, err := align.LoadModel(name)
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(mustAlign(t, m, text.Src, text.Tgt), mustAlign(t, loaded, text.Src, text.Tgt)); diff != "" {
			t.Errorf("the loaded model aligns differently:\n%s", diff)
		}
		if !bytes.Equal(mustMarshal(t, m), mustMarshal(t, loaded)) {
			t.Error("the loaded model saves differently")
		}
	}
}

func TestDamagedModelIsRefused(t *testing.T) {
	data := mustMarshal(t, mustTrain(t, invented(40, 1)))
	for name, damaged := range map[string][]byte{"empty": nil, "cut": data[:len(data)/2], "text": []byte("Hello, world.\n")} {
		file := filepath.Join(t.TempDir(), name)
		if err := os.WriteFile(file, damaged, 0o666); err != nil {
			t.Fatal(err)
		}
		if _, err := align.LoadModel(file); !errors.Is(err, corpus.ErrDamaged) || !strings.Contains(err.Error(), file) {
			t.Errorf("%s: error %v", name, err)
		}
	}
}

func TestTrainStopsAtAnError(t *testing.T) {
	broken := errors.New("broken")
	_, err := align.Adaptive{}.Train(t.Context(), func(yield func(align.DocumentPair, error) bool) { yield(align.DocumentPair{}, broken) })
	if !errors.Is(err, broken) {
		t.Errorf("error %v", err)
	}
	unsplit := gold.Text{Src: &corpus.Document{Text: "One."}, Tgt: document("Eins.")}
	if _, err := (align.Adaptive{}).Train(t.Context(), pairsOf(unsplit)); !errors.Is(err, align.ErrNoSentences) {
		t.Errorf("error %v", err)
	}
}

func BenchmarkModelTwentySentences(b *testing.B) {
	novel := gold.Sentences(b, "steinbeck")[0]
	m := mustTrain(b, novel)
	var short []gold.Text
	for k := range 20 {
		text := novel
		for side := range 2 {
			share := float64(k) / 20
			text = text.Rearrange(side, gold.Range(novel.Edge(side, share), novel.Edge(side, share+20/float64(len(novel.Gold)))))
		}
		short = append(short, text)
	}
	for k := 0; b.Loop(); k++ {
		mustAlign(b, m, short[k%len(short)].Src, short[k%len(short)].Tgt)
	}
}
