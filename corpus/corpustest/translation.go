package corpustest

import (
	"cmp"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"

	"pgregory.net/rapid"

	"github.com/bitext/bitext/corpus"
)

// A Parallel is a document, its translation and their true alignment.
type Parallel struct {
	Src, Tgt *corpus.Document
	Truth    corpus.Alignment
}

// A Translation invents a text and translates it word by word into a second
// invented language. Word frequencies follow Zipf's law, a quarter of the rarer
// words are cognates, and numbers are shared, so every kind of aligner finds
// evidence. The translator drops, adds and swaps a few words. The zero value
// gives 200 beads, all 1:1.
type Translation struct {
	Beads int     // the number of beads; 0 means 200
	Merge float64 // the share of beads that are 2:1 or 1:2
	Omit  float64 // the share of beads that are 1:0 or 0:1
}

// Generator generates the results of [Translation.Make], with up to tr.Beads beads.
func (tr Translation) Generator() *rapid.Generator[Parallel] {
	return rapid.Custom(func(t *rapid.T) Parallel {
		sized := tr
		sized.Beads = rapid.IntRange(1, tr.beads()).Draw(t, "beads")
		return sized.Make(rapid.Uint64().Draw(t, "seed"))
	})
}

func (tr Translation) beads() int { return cmp.Or(max(tr.Beads, 0), 200) }

// Make returns the parallel text that a seed stands for. The two languages are
// the same for all seeds, and the texts of different seeds are unrelated.
func (tr Translation) Make(seed uint64) Parallel {
	r := rand.New(rand.NewPCG(seed, 0))
	var p Parallel
	var src, tgt writer
	paragraphLeft := 0
	for range tr.beads() {
		if paragraphLeft--; paragraphLeft < 0 {
			paragraphLeft, src.paragraphEnded, tgt.paragraphEnded = r.IntN(8), true, true
		}
		shape := tr.shape(r)
		var words, translated []string
		for range max(shape.Src, shape.Tgt) {
			words, translated = appendSentence(r, words, translated)
		}
		cut := 0.25 + r.Float64()/2
		p.Truth = append(p.Truth, corpus.Bead{Src: src.add(words, shape.Src, cut), Tgt: tgt.add(translated, shape.Tgt, cut)})
	}
	p.Src, p.Tgt = src.document("source"), tgt.document("target")
	return p
}

func (tr Translation) shape(r *rand.Rand) corpus.Shape {
	sides := [2]int{1, 1}
	switch x := r.Float64(); {
	case x < tr.Merge:
		sides[r.IntN(2)] = 2
	case x < tr.Merge+tr.Omit:
		sides[r.IntN(2)] = 0
	}
	return corpus.Shape{Src: sides[0], Tgt: sides[1]}
}

// appendSentence adds the words of one sentence to src, and their translation to tgt.
func appendSentence(r *rand.Rand, src, tgt []string) (_, _ []string) {
	const vocabulary = 5000
	randomWord := func() int { return int(math.Pow(vocabulary, r.Float64())) }
	for k := range 4 + int(r.ExpFloat64()*5+r.ExpFloat64()*5) {
		s, t := spell(randomWord())
		if r.IntN(60) == 0 {
			s = strconv.Itoa(r.IntN(2000))
			t = s
		}
		src, tgt = append(src, s), append(tgt, t)
		if k < 2 {
			continue
		}
		switch last := len(tgt) - 1; r.IntN(25) {
		case 0:
			tgt = tgt[:last]
		case 1:
			_, extra := spell(randomWord())
			tgt = append(tgt, extra)
		case 2, 3:
			tgt[last-1], tgt[last] = tgt[last], tgt[last-1]
		}
	}
	return src, tgt
}

// spell returns the word of a given frequency rank in both languages.
func spell(rank int) (src, tgt string) {
	r := rand.New(rand.NewPCG(uint64(rank), 1))
	syllables := 1 + int(math.Log10(float64(rank)))
	word := func(consonants string) string {
		var w []byte
		for range syllables {
			w = append(w, consonants[r.IntN(len(consonants))], "aeiou"[r.IntN(5)])
		}
		return string(w)
	}
	src = word("bdklmnpst")
	if syllables > 2 && r.IntN(4) == 0 {
		return src, src + "n"
	}
	return src, word("fghjrvwz")
}

// A writer lays out one side's sentences in paragraphs.
type writer struct {
	text           strings.Builder
	doc            corpus.Document
	paragraphEnded bool
}

// add writes words as n sentences, at most two, and returns their indices. cut
// is the share of the words that go to the first of two.
func (w *writer) add(words []string, n int, cut float64) []int {
	switch at := max(1, int(cut*float64(len(words)))); n {
	case 0:
		return nil
	case 1:
		return []int{w.sentence(words)}
	default:
		return []int{w.sentence(words[:at]), w.sentence(words[at:])}
	}
}

func (w *writer) sentence(words []string) int {
	switch {
	case w.text.Len() == 0:
	case w.paragraphEnded:
		w.text.WriteString("\n\n")
	default:
		w.text.WriteString(" ")
	}
	start, s := w.text.Len(), strings.Join(words, " ")
	w.text.WriteString(strings.ToUpper(s[:1]) + s[1:] + ".")
	span := corpus.Span{Start: start, End: w.text.Len()}
	if w.paragraphEnded {
		w.doc.Blocks, w.paragraphEnded = append(w.doc.Blocks, corpus.Block{Span: span}), false
	}
	w.doc.Blocks[len(w.doc.Blocks)-1].End = span.End
	w.doc.Sentences = append(w.doc.Sentences, span)
	return len(w.doc.Sentences) - 1
}

func (w *writer) document(id string) *corpus.Document {
	d := w.doc
	d.ID, d.Text = id, w.text.String()
	return &d
}
