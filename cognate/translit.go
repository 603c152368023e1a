package cognate

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// A Transliterator rewrites text into another alphabet, so that words of
// different scripts can be compared (Vitas et al. 2006). It is safe for
// concurrent use. The zero value has no rules.
type Transliterator struct {
	rules map[rune][]rule // by first letter, longest first
}

type rule struct{ from, to string }

// NewTransliterator returns a Transliterator that replaces each key of the rule
// sets by its value. Keys match in either case. A later set overrides an
// earlier one, so a language's own rules can follow [Cyrillic] or [Greek].
func NewTransliterator(rules ...map[string]string) *Transliterator {
	merged := map[string]string{}
	for _, set := range rules {
		for _, from := range slices.Sorted(maps.Keys(set)) {
			merged[FoldCase(from)] = set[from]
		}
	}
	delete(merged, "")
	t := &Transliterator{rules: map[rune][]rule{}}
	longestFirst := func(a, b string) int { return cmp.Or(len(b)-len(a), cmp.Compare(a, b)) }
	for _, from := range slices.SortedFunc(maps.Keys(merged), longestFirst) {
		first, _ := utf8.DecodeRuneInString(from)
		t.rules[first] = append(t.rules[first], rule{from, merged[from]})
	}
	return t
}

// Rewrite returns s folded by [FoldCase], with the longest rule that fits
// applied at each place. An accented letter with no rule of its own follows its
// base letter's. Other characters stay.
func (t *Transliterator) Rewrite(s string) string {
	s = strings.Map(t.base, FoldCase(s))
	var b strings.Builder
	b.Grow(len(s))
	for s != "" {
		r, size := utf8.DecodeRuneInString(s)
		out := s[:size]
		for _, rule := range t.rules[r] {
			if strings.HasPrefix(s, rule.from) {
				out, size = rule.to, len(rule.from)
				break
			}
		}
		b.WriteString(out)
		s = s[size:]
	}
	return b.String()
}

// base strips r of its accents if only its base letter has rules.
func (t *Transliterator) base(r rune) rune {
	if r < 0xC0 || t.rules[r] != nil {
		return r
	}
	var buf [utf8.UTFMax]byte
	parts := norm.NFD.Properties(utf8.AppendRune(buf[:0], r)).Decomposition()
	first, size := utf8.DecodeRune(parts)
	if mark, _ := utf8.DecodeRune(parts[size:]); isAccent(mark) && t.rules[first] != nil {
		return first
	}
	return r
}

// Latin returns s with its Cyrillic and Greek letters rewritten by the rules of
// [Cyrillic] and [Greek], and folded by [Fold]: "Банка" becomes "banka". It is
// the usual key for comparing words across European languages.
func Latin(s string) string {
	if isASCII(s) {
		return strings.ToLower(s)
	}
	if strings.ContainsFunc(s, isCyrillicOrGreek) {
		s = latin().Rewrite(s)
	}
	if s = Fold(s); strings.ContainsFunc(s, isCyrillicOrGreek) { // from signs such as µ
		s = latin().Rewrite(s)
	}
	return s
}

func isCyrillicOrGreek(r rune) bool {
	return r >= 0x370 && r <= 0x52F || r >= 0x1F00 && unicode.Is(unicode.Greek, r)
}

var latin = sync.OnceValue(func() *Transliterator { return NewTransliterator(Cyrillic(), Greek()) })

// Cyrillic returns rules that rewrite the Cyrillic alphabets of the Slavic
// languages, Kazakh and Mongolian in plain Latin letters. They aim at the usual
// spelling of names and loan words, and cannot be reversed.
func Cyrillic() map[string]string {
	return parseRules(`а=a б=b в=v г=g д=d е=e ё=e ж=zh з=z и=i й=i к=k л=l м=m н=n о=o п=p р=r с=s
		т=t у=u ф=f х=h ц=c ч=ch ш=sh щ=sht ъ= ы=y ь= э=e ю=iu я=ia дж=j кс=x ия=ia ий=i
		є=ie і=i ї=i ґ=g ў=u ђ=dj ј=j љ=lj њ=nj ћ=c џ=dz ѓ=gj ќ=kj ѕ=dz
		ә=a ғ=g қ=q ң=ng ө=o ұ=u ү=u һ=h`)
}

// Greek returns rules that rewrite Greek, with one accent or several, in plain
// Latin letters, as the Latin spelling of Greek loan words has it.
func Greek() map[string]string {
	return parseRules(`α=a β=b γ=g δ=d ε=e ζ=z η=e θ=th ι=i κ=k λ=l μ=m ν=n ξ=x ο=o π=p ρ=r σ=s
		τ=t υ=y φ=ph χ=ch ψ=ps ω=o ου=u αυ=au ευ=eu γγ=ng γκ=nk γχ=nch`)
}

func parseRules(list string) map[string]string {
	rules := map[string]string{}
	for field := range strings.FieldsSeq(list) {
		from, to, _ := strings.Cut(field, "=")
		rules[from] = to
	}
	return rules
}
