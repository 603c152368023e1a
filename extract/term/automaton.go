package term

import (
	"errors"
	"fmt"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/bitext/bitext/cognate"
	"github.com/bitext/bitext/corpus"
)

// An automaton is a compiled Pattern. Each of its symbols stands as one character
// in an ordinary regular expression. Package regexp cannot run that, as a token
// may be several symbols at once.
type automaton struct {
	symbols []symbol
	prog    *syntax.Prog
}

// A symbol is a name or a quoted word of an expression.
type symbol struct {
	text   string
	quoted bool
	class  class
}

const (
	firstSymbol = '\uE000'
	maxSymbols  = 64
	operators   = "()|*+?"
)

func compile(expr string) (*automaton, error) {
	a := new(automaton)
	plain, err := a.translate(expr)
	var re *syntax.Regexp
	if err == nil {
		re, err = syntax.Parse(plain, syntax.POSIX)
	}
	if err == nil {
		a.prog, err = syntax.Compile(re.Simplify())
	}
	if fault, ok := errors.AsType[*syntax.Error](err); ok {
		err = errors.New(fault.Code.String())
	}
	if err != nil {
		return nil, fmt.Errorf("term: pattern %q: %w", expr, err)
	}
	return a, nil
}

// translate collects the symbols of expr and returns it with a character for each.
func (a *automaton) translate(expr string) (string, error) {
	var plain strings.Builder
	for rest := strings.TrimSpace(expr); rest != ""; rest = strings.TrimSpace(rest) {
		if strings.IndexByte(operators, rest[0]) >= 0 {
			plain.WriteByte(rest[0])
			rest = rest[1:]
			continue
		}
		s, after, err := cutSymbol(rest)
		if err != nil {
			return "", err
		}
		if !slices.Contains(a.symbols, s) {
			if a.symbols = append(a.symbols, s); len(a.symbols) > maxSymbols {
				return "", fmt.Errorf("%w: more than %d names and words", corpus.ErrTooLarge, maxSymbols)
			}
		}
		plain.WriteRune(firstSymbol + rune(slices.Index(a.symbols, s)))
		rest = after
	}
	if len(a.symbols) == 0 {
		return "", errors.New("no part of speech or word")
	}
	return plain.String(), nil
}

func cutSymbol(expr string) (s symbol, rest string, err error) {
	if quoted, ok := strings.CutPrefix(expr, `"`); ok {
		word, rest, ok := strings.Cut(quoted, `"`)
		if !ok {
			return s, "", errors.New("missing closing quote")
		}
		return symbol{text: cognate.FoldCase(word), quoted: true}, rest, nil
	}
	rest = strings.TrimLeftFunc(expr, func(r rune) bool {
		return unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("_$:-", r)
	})
	if s.text = expr[:len(expr)-len(rest)]; s.text == "" {
		r, _ := utf8.DecodeRuneInString(expr)
		return s, "", fmt.Errorf("unexpected %q; the operators are %s, and words go in double quotes", r, operators)
	}
	if k := strings.Index("NAVRPD", s.text); len(s.text) == 1 && k >= 0 {
		s.class = noun << k
	}
	return s, rest, nil
}

// mask returns a bit for each symbol that a token of the given text matches.
func (a *automaton) mask(t corpus.Token, text string) uint64 {
	var mask uint64
	c := classOfToken(t)
	for i, s := range a.symbols {
		is := func(word string) bool { return cognate.FoldCase(word) == s.text }
		fits := func(an corpus.Analysis) bool {
			return s.quoted && is(an.Lemma) || !s.quoted && strings.EqualFold(an.POS, s.text)
		}
		if s.class&c != 0 || s.quoted && (is(t.Form) || is(t.Of(text))) || slices.ContainsFunc(t.Analyses, fits) {
			mask |= 1 << i
		}
	}
	return mask
}

// A matcher runs an automaton in all its states at once.
type matcher struct {
	*automaton
	now, next []uint32
}

// lengths returns a bit for each number of leading tokens that matches. The
// tokens are given by their masks, and there are at most 15.
func (m *matcher) lengths(masks []uint64) (lengths uint16) {
	m.next = m.next[:0]
	m.enter(uint32(m.prog.Start))
	for n := 0; len(m.next) > 0; n++ {
		m.now, m.next = m.next, m.now[:0]
		for _, pc := range m.now {
			switch inst := &m.prog.Inst[pc]; inst.Op {
			case syntax.InstMatch:
				lengths |= 1 << n
			case syntax.InstRune, syntax.InstRune1:
				if n < len(masks) && m.accepts(inst, masks[n]) {
					m.enter(inst.Out)
				}
			}
		}
	}
	return lengths
}

func (m *matcher) accepts(inst *syntax.Inst, mask uint64) bool {
	for r := firstSymbol; mask != 0; r, mask = r+1, mask>>1 {
		if mask&1 != 0 && inst.MatchRune(r) {
			return true
		}
	}
	return false
}

// enter adds a state to next, with those that follow it without a token.
func (m *matcher) enter(pc uint32) {
	if slices.Contains(m.next, pc) {
		return
	}
	m.next = append(m.next, pc)
	switch inst := &m.prog.Inst[pc]; inst.Op {
	case syntax.InstAlt, syntax.InstAltMatch:
		m.enter(inst.Out)
		m.enter(inst.Arg)
	case syntax.InstCapture, syntax.InstNop:
		m.enter(inst.Out)
	}
}
