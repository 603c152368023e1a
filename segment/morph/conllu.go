package morph

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/textio"
)

// A Sentence is a text with its analysed tokens, whose spans lie in Text.
type Sentence struct {
	ID     string // may be empty
	Text   string
	Tokens []corpus.Token
}

// ReadCoNLLU streams the sentences of a CoNLL-U file, up to the first fault.
//
// Each word has one analysis: its lemma, its universal tag (or else its own) as
// POS, and its features, such as "Number=Sing", as Codes. A word with none of
// these has no analysis. The words of a multiword token share its span. Empty
// nodes and the syntax are left out. Text is the "# text" comment if the tokens
// spell it, and otherwise the tokens joined as SpaceAfter says.
func ReadCoNLLU(r io.Reader) iter.Seq2[Sentence, error] {
	return func(yield func(Sentence, error) bool) {
		p := conlluParser{shared: map[[3]string][]corpus.Analysis{}}
		s := textio.NewScanner(r)
		for s.Scan() {
			line := strings.TrimSpace(s.Text())
			// A new sentence also shows by its start, in case the empty line is lost.
			if len(p.tokens) > 0 && (line == "" || p.startsSentence(line)) && !yield(p.finish(), nil) {
				return
			}
			if err := p.parse(line); err != nil {
				yield(Sentence{}, &corpus.ParseError{Line: s.Line(), Err: err})
				return
			}
		}
		if err := s.Err(); err != nil {
			yield(Sentence{}, &corpus.ParseError{Line: s.Line(), Column: s.Column(), Err: err})
		} else if len(p.tokens) > 0 {
			yield(p.finish(), nil)
		}
	}
}

type conlluParser struct {
	id, text string // from comments
	tokens   []corpus.Token
	joined   []byte      // the tokens so far, which their spans point into
	span     corpus.Span // of the last token in joined
	spanEnd  int         // the number of its last word
	glued    bool        // no space follows it
	shared   map[[3]string][]corpus.Analysis
}

func (p *conlluParser) startsSentence(line string) bool {
	return line[0] == '#' || strings.HasPrefix(line, "1\t") || strings.HasPrefix(line, "1-")
}

func (p *conlluParser) parse(line string) error {
	if line == "" {
		return nil
	}
	if line[0] == '#' {
		switch key, value, _ := strings.Cut(line[1:], "="); strings.TrimSpace(key) {
		case "sent_id":
			p.id = strings.TrimSpace(value)
		case "text":
			p.text = strings.TrimSpace(value)
		}
		return nil
	}
	const id, form, lemma, upos, xpos, feats, misc, columns = 0, 1, 2, 3, 4, 5, 9, 10
	if n := strings.Count(line, "\t") + 1; n != columns {
		return fmt.Errorf("a CoNLL-U line has %d columns separated by tabs, but this has %d", columns, n)
	}
	var f [columns]string
	for i := range f {
		f[i], line, _ = strings.Cut(line, "\t")
		f[i] = strings.TrimSpace(f[i])
	}
	if strings.Contains(f[id], ".") {
		return nil
	}
	from, to, multiword := strings.Cut(f[id], "-")
	first, _ := strconv.Atoi(from)
	last, _ := strconv.Atoi(cmp.Or(to, from))
	if first != len(p.tokens)+1 || last < first {
		return fmt.Errorf("the word number is %.20q, but %d comes next", f[id], len(p.tokens)+1)
	}
	if f[form] == "" {
		return errors.New("the form is empty")
	}
	if first > p.spanEnd {
		p.place(f[form], last, strings.Contains(f[misc], "SpaceAfter=No"))
	}
	if !multiword {
		analyses := p.analyses(given(f[lemma]), cmp.Or(given(f[upos]), given(f[xpos])), given(f[feats]))
		p.tokens = append(p.tokens, corpus.Token{Span: p.span, Form: strings.Clone(f[form]), Analyses: analyses})
	}
	return nil
}

// given returns a field, or "" for the underscore that marks a missing one.
func given(field string) string {
	if field == "_" {
		return ""
	}
	return field
}

// place appends a token as it is written, which holds the words up to last.
func (p *conlluParser) place(written string, last int, glued bool) {
	if len(p.joined) > 0 && !p.glued {
		p.joined = append(p.joined, ' ')
	}
	p.span = corpus.Span{Start: len(p.joined), End: len(p.joined) + len(written)}
	p.joined, p.spanEnd, p.glued = append(p.joined, written...), last, glued
}

// analyses returns one slice for all words with the same analysis.
func (p *conlluParser) analyses(lemma, pos, feats string) []corpus.Analysis {
	const maxShared = 1 << 18
	key := [3]string{lemma, pos, feats}
	analyses, ok := p.shared[key]
	if ok || key == [3]string{} {
		return analyses
	}
	if len(p.shared) == maxShared {
		clear(p.shared)
	}
	analyses = []corpus.Analysis{{Lemma: lemma, POS: pos}}
	if feats != "" {
		analyses[0].Codes = strings.Split(feats, "|")
	}
	p.shared[key] = analyses
	return analyses
}

func (p *conlluParser) finish() Sentence {
	s := Sentence{ID: p.id, Text: string(p.joined), Tokens: slices.Clone(p.tokens)}
	if p.text != s.Text && relocate(p.tokens, s.Text, p.text) {
		s.Text = p.text
		copy(s.Tokens, p.tokens)
	}
	*p = conlluParser{tokens: p.tokens[:0], joined: p.joined[:0], shared: p.shared}
	return s
}

// relocate moves the spans of tokens from one text to another, and reports
// whether the two differ only in the space between tokens.
func relocate(tokens []corpus.Token, from, to string) bool {
	var old, now corpus.Span
	for i, t := range tokens {
		if t.Span != old {
			rest := strings.TrimLeftFunc(to[now.End:], unicode.IsSpace)
			if !strings.HasPrefix(rest, t.Of(from)) {
				return false
			}
			start := len(to) - len(rest)
			old, now = t.Span, corpus.Span{Start: start, End: start + t.Len()}
		}
		tokens[i].Span = now
	}
	return now.End == len(to)
}

// Bitext pairs the sentences of two streams in order, and keeps their tokens
// and analyses. Words are counted under their forms; see [Lemmatize]. It is an
// error if one stream is longer.
func Bitext(src, tgt iter.Seq2[Sentence, error]) (*corpus.Bitext, error) {
	nextSrc, stopSrc := iter.Pull2(src)
	defer stopSrc()
	nextTgt, stopTgt := iter.Pull2(tgt)
	defer stopTgt()
	var b corpus.Builder
	for n := 0; ; n++ {
		s, srcErr, srcOK := nextSrc()
		t, tgtErr, tgtOK := nextTgt()
		if err := cmp.Or(srcErr, tgtErr); err != nil {
			return nil, err
		}
		if !srcOK && !tgtOK {
			return b.Bitext(), nil
		}
		if srcOK != tgtOK {
			short, long := "source", "target"
			if srcOK {
				short, long = long, short
			}
			return nil, fmt.Errorf("morph: the %s ends after %d sentences but the %s goes on; "+
				"the two must hold the same sentences in the same order", short, n, long)
		}
		if err := b.Add(corpus.Pair{ID: s.ID, Src: s.Text, Tgt: t.Text}, s.Tokens, t.Tokens); err != nil {
			return nil, err
		}
	}
}
