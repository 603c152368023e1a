package corpus

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"iter"
	"math"
	"sync"

	"github.com/bitext/bitext/cognate"
	"github.com/bitext/bitext/internal/wordmap"
)

// maxSideBytes keeps the token count of a side within 32 bits.
const maxSideBytes = math.MaxUint32

// A Builder makes a [Bitext]. Its zero value is empty and ready to use. Each
// side holds up to 4 GiB of text.
type Builder struct {
	src, tgt sideBuilder
	labels   []label
	pairs    int
	bytes    [2]int64
}

// Add adds a pair with the tokens of its sides, whose spans must lie in p.Src
// and p.Tgt. A token with no Form takes the text of its span.
func (b *Builder) Add(p Pair, src, tgt []Token) error {
	if err := cmp.Or(checkTokens(p.Src, src), checkTokens(p.Tgt, tgt)); err != nil {
		return fmt.Errorf("corpus: pair %d: %w", b.pairs+1, err)
	}
	if err := b.admit(p); err != nil {
		return err
	}
	b.src.addTokens(p.Src, src)
	b.tgt.addTokens(p.Tgt, tgt)
	return nil
}

func checkTokens(text string, tokens []Token) error {
	for i, t := range tokens {
		if t.Start < 0 || t.End < t.Start || t.End > len(text) {
			return fmt.Errorf("token %d spans bytes %d to %d of a %d-byte text", i, t.Start, t.End, len(text))
		}
	}
	return nil
}

// AddAll adds a stream of pairs, up to its first error. src and tgt cut a
// segment into tokens, and run at the same time.
func (b *Builder) AddAll(pairs iter.Seq2[Pair, error], src, tgt func(string) iter.Seq[Span]) error {
	const batchSize = 512
	var wg sync.WaitGroup
	start := func(side *sideBuilder, split func(string) iter.Seq[Span]) chan<- []string {
		batches := make(chan []string, 16)
		wg.Go(func() {
			for texts := range batches {
				side.addTexts(texts, split)
			}
		})
		return batches
	}
	srcBatches, tgtBatches := start(&b.src, src), start(&b.tgt, tgt)
	var srcTexts, tgtTexts []string
	flush := func() {
		srcBatches <- srcTexts
		tgtBatches <- tgtTexts
		srcTexts, tgtTexts = make([]string, 0, len(srcTexts)), make([]string, 0, len(tgtTexts))
	}
	defer func() {
		flush()
		close(srcBatches)
		close(tgtBatches)
		wg.Wait()
	}()
	for p, err := range pairs {
		if err == nil {
			err = b.admit(p)
		}
		if err != nil {
			return err
		}
		srcTexts, tgtTexts = append(srcTexts, p.Src), append(tgtTexts, p.Tgt)
		if len(srcTexts) == batchSize {
			flush()
		}
	}
	return nil
}

// admit counts p against the limit and keeps its label.
func (b *Builder) admit(p Pair) error {
	bytes := [2]int64{b.bytes[0] + int64(len(p.Src)), b.bytes[1] + int64(len(p.Tgt))}
	if max(bytes[0], bytes[1]) > maxSideBytes {
		return fmt.Errorf("corpus: pair %d: %w: a Bitext holds 4 GiB of text a side; split the corpus", b.pairs+1, ErrTooLarge)
	}
	b.bytes = bytes
	if l := (label{p.ID, p.Doc, p.Confidence, p.Shape}); l != (label{}) {
		b.labels = append(append(b.labels, make([]label, b.pairs-len(b.labels))...), l)
	}
	b.pairs++
	return nil
}

// Bitext returns the pairs added so far and empties the Builder.
func (b *Builder) Bitext() *Bitext {
	out := &Bitext{src: b.src.finish(), tgt: b.tgt.finish(), labels: b.labels}
	*b = Builder{}
	return out
}

// key returns the word under which a form is counted.
func key(form string) string { return cognate.FoldCase(form) }

// A sideBuilder interns forms as they are written, so that each is folded once.
type sideBuilder struct {
	side    Side
	formIDs wordmap.Map[int32]
	forms   []form
	end     int // of the current segment's last token
}

type form struct {
	text  string
	word  WordID
	count uint32
}

func (b *sideBuilder) addTexts(texts []string, split func(string) iter.Seq[Span]) {
	var spans []Span
	var lookup wordmap.Text
	add := func(span Span) bool {
		spans = append(spans, span)
		return true
	}
	for _, text := range texts {
		spans = spans[:0]
		split(text)(add)
		lookup.Set(text)
		for _, span := range spans {
			id, ok := b.formIDs.GetIn(&lookup, span.Start, span.End)
			if !ok {
				id = b.addForm(span.Of(text))
			}
			b.addToken(span, id)
		}
		b.endSegment(text)
	}
}

func (b *sideBuilder) addTokens(text string, tokens []Token) {
	s := &b.side
	for _, t := range tokens {
		if len(t.Analyses) > 0 {
			s.analyses = append(append(s.analyses, make([][]Analysis, len(s.words)-len(s.analyses))...), t.Analyses)
		}
		written := t.Of(text)
		if t.Form != "" && t.Form != written {
			written, s.respelled = t.Form, true
		}
		id, ok := b.formIDs.Get(written)
		if !ok {
			id = b.addForm(written)
		}
		b.addToken(t.Span, id)
	}
	b.endSegment(text)
}

func (b *sideBuilder) addToken(span Span, id int32) {
	f, s := &b.forms[id], &b.side
	f.count++
	s.words = append(s.words, f.word)
	s.spans = binary.AppendUvarint(binary.AppendVarint(s.spans, int64(span.Start-b.end)), uint64(span.Len()))
	b.end = span.End
}

func (b *sideBuilder) addForm(written string) int32 {
	s := &b.side
	if s.ids == nil {
		s.ids = map[string]WordID{}
	}
	k := key(written)
	word, ok := s.ids[k]
	if !ok {
		word = WordID(len(s.vocab))
		s.ids[k], s.vocab = word, append(s.vocab, k)
	}
	id := int32(len(b.forms))
	b.formIDs.Put(written, id)
	b.forms = append(roomy(b.forms), form{text: written, word: word})
	return id
}

func (b *sideBuilder) endSegment(text string) {
	s := &b.side
	s.texts = append(roomy(s.texts), text)
	s.wordEnds = append(roomy(s.wordEnds), uint32(len(s.words)))
	s.spanEnds = append(roomy(s.spanEnds), len(s.spans))
	s.words, s.spans, b.end = roomy(s.words), roomy(s.spans), 0
}

// roomy doubles a slice that is nearly full. Left to append, a large slice is
// copied three times as often.
func roomy[T any](s []T) []T {
	if cap(s)-len(s) >= len(s)/64 {
		return s
	}
	return append(make([]T, 0, 2*len(s)), s...)
}

func (b *sideBuilder) finish() *Side {
	s := b.side
	s.counts, s.spellings = make([]uint32, len(s.vocab)), make([]string, len(s.vocab))
	best := make([]uint32, len(s.vocab))
	for _, f := range b.forms {
		s.counts[f.word] += f.count
		// On a tie, a capital is more likely to come from starting a sentence.
		if f.count > best[f.word] || f.count == best[f.word] && f.text == s.vocab[f.word] {
			best[f.word], s.spellings[f.word] = f.count, f.text
		}
	}
	return &s
}
