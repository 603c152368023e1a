package check

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/cognate"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/extract"
	"github.com/bitext/bitext/internal/phrasekey"
	"github.com/bitext/bitext/segment"
	"github.com/bitext/bitext/segment/morph"
)

// A Glossary finds pairs whose source has a term and whose target has none of
// the term's translations. It is safe for concurrent use.
//
// A source term matches in any letter case, with hyphens or spaces, and with a
// plural in -s, -es or -ies. Where terms overlap, the first and longest counts. A
// translation matches more freely, since a false alarm costs a reviewer's time:
// whatever its accents, with other endings, inside a compound, and with its
// words in any order.
type Glossary struct {
	root     termNode
	src, tgt morph.Analyzer
}

// A termNode is the terms that start with some words.
type termNode struct {
	next    map[string]*termNode
	entries []extract.Entry // of the term that ends here
	stems   [][]stem        // for each entry, of its translation
}

// NewGlossary returns a filter for the given terms. If src or tgt is not nil,
// terms also match the lemmas of that side, and so irregular forms.
func NewGlossary(terms *extract.Table, src, tgt morph.Analyzer) *Glossary {
	g := &Glossary{src: src, tgt: tgt}
	for e := range terms.All() {
		node := &g.root
		for _, word := range termWords(e.Src) {
			if node.next == nil {
				node.next = map[string]*termNode{}
			}
			if node.next[word] == nil {
				node.next[word] = &termNode{}
			}
			node = node.next[word]
		}
		node.entries, node.stems = append(node.entries, e), append(node.stems, stemsOf(e.Tgt))
	}
	return g
}

// Check implements [Filter]. The fault names every term that is missed.
func (g *Glossary) Check(p corpus.Pair) *Fault {
	var missed []string
	for _, entries := range g.Missed(p) {
		wanted := make([]string, len(entries))
		for i, e := range entries {
			wanted[i] = `"` + e.Tgt + `"`
		}
		missed = append(missed, fmt.Sprintf(`"%s" should be %s`, entries[0].Src, strings.Join(wanted, " or ")))
	}
	if missed == nil {
		return nil
	}
	return &Fault{"glossary", strings.Join(missed, "; ")}
}

// Missed returns the entries of each term that the source of p has and its
// target does not translate as prescribed. The caller must not change them.
func (g *Glossary) Missed(p corpus.Pair) (missed [][]extract.Entry) {
	src := withoutTags(p.Src)
	terms := g.find(termWords(src))
	if g.src != nil {
		terms = append(terms, g.find(termWords(lemmas(src, g.src)))...)
	}
	if len(terms) == 0 {
		return nil
	}
	tgt := withoutTags(p.Tgt)
	if g.tgt != nil {
		tgt += " \x00 " + lemmas(tgt, g.tgt)
	}
	tgt = " " + strings.Join(termWords(cognate.Fold(tgt)), " ") + " "
	seen := map[*termNode]bool{}
	for _, term := range terms {
		if !seen[term] && !slices.ContainsFunc(term.stems, func(stems []stem) bool { return hasAll(tgt, stems) }) {
			missed = append(missed, term.entries)
		}
		seen[term] = true
	}
	return missed
}

// find returns the terms among words.
func (g *Glossary) find(words []string) (terms []*termNode) {
	for len(words) > 0 {
		term, n := g.root.longest(words)
		if term != nil {
			terms = append(terms, term)
		}
		words = words[max(n, 1):]
	}
	return terms
}

// longest returns the longest term that words lead to from t, and how many they are.
func (t *termNode) longest(words []string) (term *termNode, n int) {
	if len(words) > 0 && t.next != nil {
		for _, form := range singulars(words[0]) {
			if next := t.next[form]; next != nil {
				if longer, k := next.longest(words[1:]); longer != nil && k >= n {
					term, n = longer, k+1
				}
			}
		}
	}
	if term == nil && t.entries != nil {
		return t, 0
	}
	return term, n
}

// singulars returns word, and what it could be the plural of.
func singulars(word string) (forms [3]string) {
	forms[0] = word
	base, plural := strings.CutSuffix(word, "s")
	if !plural || len(base) < 3 || strings.HasSuffix(base, "s") {
		return forms
	}
	if forms[1] = base; strings.HasSuffix(base, "ie") {
		forms[2] = base[:len(base)-2] + "y"
	} else if hasAnySuffix(base, "se", "xe", "che", "she") || len(base) > 5 {
		forms[2] = strings.TrimSuffix(base, "e")
	}
	return forms
}

// termWords cuts s into folded words and single other characters, without hyphens.
func termWords(s string) []string {
	words := make([]string, 0, len(s)/4+1)
	for atom := range phrasekey.Atoms(cognate.FoldCase(s)) {
		if atom != "-" && atom != "\u2010" && atom != "\u2011" {
			words = append(words, atom)
		}
	}
	return words
}

func lemmas(s string, a morph.Analyzer) string {
	var b strings.Builder
	for _, t := range morph.Tokens(s, segment.Words(language.Und), a) {
		b.WriteString(morph.Lemma(t) + " ")
	}
	return b.String()
}

// A stem finds the forms of one word of a translation, in a text that has a
// space before and after each word.
type stem struct {
	whole  string // matches with anything after it, as in a compound; may be empty
	start  string // matches with a short ending; may be empty
	ending int    // the most letters of that ending
}

func stemsOf(translation string) (stems []stem) {
	unspaced := false // the last stem is a run of characters that are words by themselves
	for atom, word := range phrasekey.Atoms(strings.Join(termWords(cognate.Fold(translation)), " ")) {
		letters := []rune(atom)
		switch n := len(letters); {
		case !word && unspaced:
			stems[len(stems)-1].whole += atom + " "
		case !word:
			stems = append(stems, stem{whole: " " + atom + " "})
		case weight(letters[0]) > 2 || !isASCII(atom) && letters[0] >= 0x590 && letters[0] < 0x780:
			// Korean, Hebrew and Arabic join particles to the shortest words.
			stems = append(stems, stem{whole: atom})
		case n <= 3:
			stems = append(stems, stem{start: " " + atom, ending: 2})
		case n == 4 && isVowel(letters[3]):
			stems = append(stems, stem{atom, string(letters[:3]), 3})
		default:
			stems = append(stems, stem{atom, string(letters[:max(4, n-2)]), 4})
		}
		unspaced = !word
	}
	return stems
}

func isVowel(r rune) bool { return strings.ContainsRune("aeiouyаеиоуыьэюяαεηιουω", r) }

func hasAll(text string, stems []stem) bool {
	return !slices.ContainsFunc(stems, func(s stem) bool { return !s.in(text) })
}

func (s stem) in(text string) bool {
	if s.whole != "" && strings.Contains(text, s.whole) {
		return true
	}
	for s.start != "" {
		var found bool
		if _, text, found = strings.Cut(text, s.start); !found {
			break
		}
		near := text[:min(len(text), utf8.UTFMax*s.ending+1)]
		if ending, _, ends := strings.Cut(near, " "); ends && utf8.RuneCountInString(ending) <= s.ending {
			return true
		}
	}
	return false
}
