package docpair

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/cognate"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/segment"
)

// A term stands for a number, the start of a word, a sign or an address. It is a
// hash at first; the matcher numbers the terms from 0.
type term uint32

func termOf(s string) term {
	h := uint32(2166136261)
	for i := range len(s) {
		h = (h ^ uint32(s[i])) * 16777619
	}
	return term(h)
}

// A profile is all that is kept of a document.
type profile struct {
	name      string
	terms     []term // sentence by sentence, then those of its markup
	sentences []sentence
	prose     []passage
	markup    markup
	guess     guess
	declared  language.Tag
}

type sentence struct {
	start, end int32   // in terms
	length     float32 // in Latin letters, or as many as would say the same
	hash       term
}

// A passage is a block of running text.
type passage struct {
	hash   term
	length int32
}

// A profiler makes profiles, one at a time.
type profiler struct {
	words map[string]word // the words outside ASCII that it has met
	terms []term
}

// A word is what a token counts for.
type word struct {
	term   term // 0 for none
	length float32
	joins  bool // it is so short that it also makes a term with the next such token
}

// stemLength is how many letters of a word count. Cognates and inflected forms
// mostly agree in them.
const stemLength = 5

func (p *profiler) profile(original *corpus.Document) *profile {
	doc := *original
	segment.Split(&doc, segment.Sentences(doc.Lang))
	out := &profile{name: doc.ID, declared: doc.Lang, sentences: make([]sentence, 0, len(doc.Sentences)), guess: guessLanguage(doc.Text)}
	words := segment.Words(language.Und)
	p.terms = p.terms[:0]
	for _, span := range doc.Sentences {
		text := span.Of(doc.Text)
		s := sentence{start: int32(len(p.terms))}
		var last word
		for token := range words.Segment(text) {
			w := p.word(token.Of(text))
			if w.term != 0 {
				p.terms = append(p.terms, w.term)
			}
			if w.joins && last.joins {
				p.terms = append(p.terms, last.term*31+w.term)
			}
			s.length, s.hash, last = s.length+w.length, s.hash*31+w.term, w
		}
		if s.end = int32(len(p.terms)); s.length > 0 {
			out.sentences = append(out.sentences, s)
		}
	}
	out.terms, out.prose = slices.Clone(p.terms), proseOf(&doc)
	return out
}

func (p *profiler) word(token string) word {
	plain := true
	for i := 0; i < len(token) && plain; i++ {
		plain = (token[i]|0x20)-'a' < 26
	}
	if plain {
		var stem [stemLength]byte
		n := copy(stem[:], token)
		for i := range n {
			stem[i] |= 0x20
		}
		return word{term: termOf(string(stem[:n])), length: float32(len(token))}
	}
	if token == "," || token == "." {
		return word{length: 1}
	}
	w, ok := p.words[token]
	if !ok {
		if p.words == nil || len(p.words) > 1<<18 {
			p.words = map[string]word{}
		}
		w = newWord(token)
		p.words[strings.Clone(token)] = w
	}
	return w
}

func newWord(token string) word {
	key := cognate.Latin(token)
	first, _ := utf8.DecodeRuneInString(key)
	n, stem := float32(utf8.RuneCountInString(key)), stemLength
	switch {
	case unicode.IsDigit(first):
		if number, ok := cognate.Number(key, language.Und); ok {
			key = number
		}
		return word{term: termOf(key), length: n}
	case unicode.Is(unicode.Han, first):
		return word{termOf(key), 2.8, true}
	case unicode.Is(unicode.Hiragana, first):
		return word{length: 1.3}
	case unicode.Is(unicode.Katakana, first):
		n *= 1.3
	case unicode.Is(unicode.Hangul, first):
		n, stem = 2.3*n, 2
	case unicode.In(first, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar):
		return word{termOf(key), n, true}
	case unicode.In(first, unicode.Pi, unicode.Pf) || strings.ContainsRune(`"„「」『』`, first):
		key = `"`
	}
	for i := range key {
		if stem--; stem < 0 {
			key = key[:i]
			break
		}
	}
	return word{term: termOf(key), length: n}
}

// proseOf returns the blocks, or else the sentences, that a translator would not
// leave as they are: not code, names or numbers.
func proseOf(doc *corpus.Document) []passage {
	var prose []passage
	add := func(span corpus.Span) {
		if text := corpus.Collapse(span.Of(doc.Text)); isProse(text) {
			prose = append(prose, passage{termOf(text), int32(utf8.RuneCountInString(text))})
		}
	}
	for _, b := range doc.Blocks {
		add(b.Span)
	}
	if len(doc.Blocks) == 0 {
		for _, s := range doc.Sentences {
			add(s)
		}
	}
	return prose
}

func isProse(text string) bool {
	if len(text) <= 30 {
		return false
	}
	last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(text, `"')”’»」）`))
	first, _ := utf8.DecodeRuneInString(text)
	return len(text) > 200 || first != '#' && first != '$' && (unicode.Is(unicode.Sentence_Terminal, last) || last == ':' || last == '：' || last >= 0xE01 && last <= 0xEFF)
}

// copied returns the share of the running text of tgt that src has too.
func copied(src, tgt *profile) float64 {
	has := make(map[term]bool, len(src.prose))
	for _, p := range src.prose {
		has[p.hash] = true
	}
	var same, all float64
	for _, p := range tgt.prose {
		if all += float64(p.length); has[p.hash] {
			same += float64(p.length)
		}
	}
	if all == 0 && slices.Equal(src.sentences, tgt.sentences) {
		return 1
	}
	return same / max(1, all)
}
