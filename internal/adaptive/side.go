package adaptive

import (
	"context"
	"math"

	"github.com/bitext/bitext/corpus"
)

// Arrays of two are indexed by side.
const (
	src = 0
	tgt = 1
)

// A side is the sentences of one language, of all the documents of a job one
// after the other.
type side struct {
	vocabulary
	count  []int32 // of each word
	words  []int32 // the tokens of all sentences
	places []uint8 // of each token in its sentence, in 256ths
	first  []int32 // the first token of each sentence, and the end
	offset []float64
	traits []traits

	punctuation []punctuation // of each sentence, and the end
	pauses      []uint8       // the places of commas and stronger marks
	marks       int

	// The sentences that hold word w are postings[postingsOf[w]:postingsOf[w+1]].
	postingsOf, postings []int32

	lengths gamma
}

func (s *side) sentences() int { return len(s.traits) }

// length returns the length of sentences [from, to), in Latin letters.
func (s *side) length(from, to int) float64 { return s.offset[to] - s.offset[from] }

func (s *side) wordsOf(i int) []int32 { return s.words[s.first[i]:s.first[i+1]] }

func (s *side) tokens(from, to int) int { return int(s.first[to] - s.first[from]) }

func (s *side) sentencesWith(w int32) []int32 { return s.postings[s.postingsOf[w]:s.postingsOf[w+1]] }

// readSide tokenises documents. It stops early if ctx ends.
func readSide(ctx context.Context, docs []*corpus.Document) *side {
	sentences, bytes := 0, 0
	for _, d := range docs {
		sentences += len(d.Sentences)
		bytes += len(d.Text)
	}
	s := &side{
		first:       make([]int32, 1, sentences+1),
		offset:      make([]float64, 1, sentences+1),
		punctuation: make([]punctuation, 1, sentences+1),
		traits:      make([]traits, 0, sentences),
		words:       make([]int32, 0, bytes/4),
		places:      make([]uint8, 0, bytes/4),
	}
	for _, d := range docs {
		var sc scanner
		start := s.sentences()
		var p punctuator
		for i, span := range d.Sentences {
			if i%256 == 0 && ctx.Err() != nil {
				return s
			}
			sc.scan(span.Of(d.Text))
			s.addSentence(&sc)
			p.add(s, &sc)
		}
		markBlocks(d, s.traits[start:])
	}
	s.index(ctx)
	s.lengths = fitGamma(s)
	return s
}

func (s *side) addSentence(sc *scanner) {
	scale := 255.99 / float32(sc.width+1)
	if len(s.words) < math.MaxInt32-maxTokens {
		for _, t := range sc.tokens {
			s.words = append(s.words, s.add(t.key))
			s.places = append(s.places, uint8(float32(t.at)*scale))
		}
	}
	s.first = append(s.first, int32(len(s.words)))
	s.offset = append(s.offset, s.offset[len(s.offset)-1]+float64(sc.width)/widthUnit+1)
	s.traits = append(s.traits, traits{closingTrait: sc.closing, openingTrait: sc.opening})
}

// index counts the words and lists the sentences of all but the commonest.
func (s *side) index(ctx context.Context) {
	s.count = make([]int32, len(s.keys))
	for _, w := range s.words {
		s.count[w]++
	}
	common := int32(max(8, s.sentences()/4))
	s.postingsOf = make([]int32, len(s.keys)+1)
	for w, n := range s.count {
		if n > common {
			n = 0
		}
		s.postingsOf[w+1] = s.postingsOf[w] + n
	}
	s.postings = make([]int32, s.postingsOf[len(s.keys)])
	next := append([]int32(nil), s.postingsOf...)
	for i := range s.sentences() {
		if i%4096 == 0 && ctx.Err() != nil {
			return
		}
		for _, w := range s.wordsOf(i) {
			if s.count[w] <= common {
				s.postings[next[w]] = int32(i)
				next[w]++
			}
		}
	}
}
