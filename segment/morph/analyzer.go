package morph

import (
	"slices"
	"strings"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/segment"
)

// An Analyzer fills in the analyses of the tokens of one sentence, with the
// likeliest first. It leaves alone the tokens that it does not know, and is safe
// for concurrent use. Tokens may share their analyses, so nobody changes an
// analysis in place.
//
// Its method fits [corpus.Bitext.Analyze].
type Analyzer interface {
	Analyze(tokens []corpus.Token)
}

// An AnalyzerFunc is a function that serves as an [Analyzer], such as a call to
// a tagger of the caller's.
type AnalyzerFunc func(tokens []corpus.Token)

// Analyze calls f.
func (f AnalyzerFunc) Analyze(tokens []corpus.Token) { f(tokens) }

// A Stemmer is an [Analyzer] that takes the stem of a form as its lemma. An
// empty stem means that the form is unknown.
type Stemmer func(form string) string

// Analyze implements [Analyzer].
func (stem Stemmer) Analyze(tokens []corpus.Token) {
	analyses := make([]corpus.Analysis, len(tokens))
	for i, t := range tokens {
		if analyses[i].Lemma = stem(t.Form); analyses[i].Lemma != "" {
			tokens[i].Analyses = analyses[i : i+1 : i+1]
		}
	}
}

// Lemma returns the lemma of a token's first analysis, or its form if it has
// none. It fits [corpus.Bitext.Rekey].
func Lemma(t corpus.Token) string {
	if len(t.Analyses) == 0 || t.Analyses[0].Lemma == "" {
		return t.Form
	}
	return t.Analyses[0].Lemma
}

// Lemmatize returns b with its tokens analysed and counted under their lemmas.
// Text and token positions stay, so links hold for both corpora. A side whose
// Analyzer is nil uses the analyses that it has, if any.
func Lemmatize(b *corpus.Bitext, src, tgt Analyzer) *corpus.Bitext {
	return b.Analyze(lemmatizer(b.Src(), src), lemmatizer(b.Tgt(), tgt))
}

func lemmatizer(side *corpus.Side, a Analyzer) func([]corpus.Token) {
	if a == nil && !side.Analyzed() {
		return nil
	}
	return func(tokens []corpus.Token) {
		if a != nil {
			a.Analyze(tokens)
		}
		for i, t := range tokens {
			tokens[i].Form = Lemma(t)
		}
	}
}

// Tokens cuts a sentence into words and analyses them.
func Tokens(sentence string, words segment.Segmenter, a Analyzer) []corpus.Token {
	var tokens []corpus.Token
	for span := range words.Segment(sentence) {
		tokens = append(tokens, corpus.Token{Span: span, Form: span.Of(sentence)})
	}
	a.Analyze(tokens)
	return tokens
}

// LemmatizeDocument returns a copy of d with each word replaced by its lemma.
// The copy has the same blocks and sentences under the same numbers, so the
// beads that any sentence aligner finds in two copies hold for the originals,
// and a dictionary of lemmas matches inflected text. It reports an error if d
// is not valid.
func LemmatizeDocument(d *corpus.Document, words segment.Segmenter, a Analyzer) (*corpus.Document, error) {
	if err := d.Validate(); err != nil {
		return nil, err
	}
	var (
		text   strings.Builder
		copied int
		edits  []edit
	)
	for _, s := range d.Sentences {
		for _, t := range Tokens(s.Of(d.Text), words, a) {
			if lemma := Lemma(t); !strings.EqualFold(lemma, t.Form) {
				text.WriteString(d.Text[copied : s.Start+t.Start])
				// "l'eau" must not become "leeau".
				if elided(t.Form) && !elided(lemma) {
					lemma += " "
				}
				text.WriteString(lemma)
				copied = s.Start + t.End
				edits = append(edits, edit{s.Start + t.Start, copied, text.Len()})
			}
		}
	}
	text.WriteString(d.Text[copied:])
	out := &corpus.Document{
		ID: d.ID, Lang: d.Lang, Text: text.String(),
		Blocks: slices.Clone(d.Blocks), Sentences: slices.Clone(d.Sentences),
	}
	for i, b := range out.Blocks {
		out.Blocks[i].Span = corpus.Span{Start: moved(edits, b.Start), End: moved(edits, b.End)}
	}
	for i, s := range out.Sentences {
		out.Sentences[i] = corpus.Span{Start: moved(edits, s.Start), End: moved(edits, s.End)}
	}
	return out, nil
}

func elided(s string) bool { return strings.HasSuffix(s, "'") || strings.HasSuffix(s, "’") }

// An edit replaces the old text from start to end by new text that ends at newEnd.
type edit struct{ start, end, newEnd int }

// moved returns the place in the new text of an offset in the old.
func moved(edits []edit, offset int) int {
	n, _ := slices.BinarySearchFunc(edits, offset, func(e edit, offset int) int { return e.start - offset })
	if n == 0 {
		return offset
	}
	return edits[n-1].newEnd + max(0, offset-edits[n-1].end)
}
