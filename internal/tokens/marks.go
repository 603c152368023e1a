package tokens

import (
	"context"
	"slices"
	"strings"
	"unicode"

	"github.com/bitext/bitext/cognate"
	"github.com/bitext/bitext/internal/chain"
)

// A Matching collects what matches in two texts. Each rule gives keys to words
// of both, and words with a key in common match.
type Matching struct {
	Pair
	keys   int32
	byWord [2][][]int32    // the keys of each word of the source and the target
	extra  [2][]chain.Mark // the places of phrases
	own    []int32         // one more than the key that stands for each target word
}

// NewMatching returns a Matching in which nothing matches yet.
func NewMatching(p Pair) *Matching {
	return &Matching{
		Pair: p, own: make([]int32, len(p.Tgt.Words)),
		byWord: [2][][]int32{make([][]int32, len(p.Src.Words)), make([][]int32, len(p.Tgt.Words))},
	}
}

func (m *Matching) newKey() int32 {
	m.keys++
	return m.keys - 1
}

func (m *Matching) give(side int, word, key int32) {
	if !slices.Contains(m.byWord[side][word], key) {
		m.byWord[side][word] = append(m.byWord[side][word], key)
	}
}

// keyOf returns the key that stands for a target word.
func (m *Matching) keyOf(tgt int32) int32 {
	if m.own[tgt] == 0 {
		m.own[tgt] = m.newKey() + 1
		m.give(1, tgt, m.own[tgt]-1)
	}
	return m.own[tgt] - 1
}

// Add makes two words match.
func (m *Matching) Add(src, tgt int32) { m.give(0, src, m.keyOf(tgt)) }

// AddClasses makes words match if they are of one class. "" is no class.
func (m *Matching) AddClasses(class func(*Text, Word) string) {
	keys := map[string]int32{}
	for side, t := range []*Text{m.Src, m.Tgt} {
		for id, w := range t.Words {
			c := class(t, w)
			key, ok := keys[c]
			if !ok && side == 0 && c != "" {
				key, ok = m.newKey(), true
				keys[c] = key
			}
			if ok {
				m.give(side, int32(id), key)
			}
		}
	}
}

// Verbatim is the class of what translators copy: punctuation, numbers and
// codes, and words too short for a cognate test that are capitalised or Chinese.
func Verbatim(t *Text, w Word) string {
	if strings.ContainsFunc(w.Key, unicode.IsDigit) {
		if n, ok := cognate.Number(w.Key, t.Lang); ok {
			return strings.Replace(n, ".", "", 1) // some translators keep the source's decimal mark
		}
		return cognate.Latin(w.Key)
	}
	if !w.IsLexical() {
		return strings.Map(plainMark, cognate.Fold(w.Key))
	}
	if len(w.Key) > 9 || !strings.ContainsFunc(w.Spelling, func(r rune) bool { return unicode.IsUpper(r) || unicode.Is(unicode.Han, r) }) {
		return ""
	}
	if key := cognate.Latin(w.Key); len(key) > 1 && len(key) < 4 {
		return key
	}
	return ""
}

// plainMark merges the forms that languages give to one punctuation mark.
func plainMark(r rune) rune {
	switch r {
	case '“', '”', '„', '«', '»', '‘', '\'', '‚', '‹', '›', '「', '」', '『', '』', '`':
		return '"'
	case '–', '—', '―', '‐', '−':
		return '-'
	case '。', '।', '։', '۔':
		return '.'
	case '、', '،':
		return ','
	case '؟':
		return '?'
	case '؛':
		return ';'
	}
	return r
}

// AddCognates makes cognates match, and tokens of one [Verbatim] class.
func (m *Matching) AddCognates(ctx context.Context, matcher cognate.Matcher) error {
	m.AddClasses(Verbatim)
	pairs, err := matcher.Pairs(ctx, m.Src.alphabetic(), m.Tgt.alphabetic())
	for _, p := range pairs {
		m.Add(int32(p.Src), int32(p.Tgt))
	}
	return err
}

// alphabetic returns the vocabulary with "" for numbers, codes and punctuation.
func (t *Text) alphabetic() []string {
	words := make([]string, len(t.Words))
	for id, w := range t.Words {
		if w.IsLexical() && !strings.ContainsFunc(w.Key, unicode.IsDigit) {
			words[id] = w.Key
		}
	}
	return words
}

// Marks returns the marks of both texts in order, leaving out the keys that
// only one of them has.
func (m *Matching) Marks() (src, tgt []chain.Mark) {
	sides := make([]uint8, m.keys)
	for side := range 2 {
		for _, keys := range m.byWord[side] {
			for _, key := range keys {
				sides[key] |= 1 << side
			}
		}
		for _, mark := range m.extra[side] {
			sides[mark.Key] |= 1 << side
		}
	}
	return m.marks(0, m.Src, sides), m.marks(1, m.Tgt, sides)
}

func (m *Matching) marks(side int, t *Text, sides []uint8) []chain.Mark {
	extra := m.extra[side]
	n := len(extra)
	for id, keys := range m.byWord[side] {
		m.byWord[side][id] = slices.DeleteFunc(keys, func(key int32) bool { return sides[key] != 3 })
		n += len(m.byWord[side][id]) * t.Words[id].Count
	}
	marks := make([]chain.Mark, 0, n)
	for k, id := range t.IDs {
		for _, key := range m.byWord[side][id] {
			marks = append(marks, chain.Mark{Pos: t.Pos[k], Key: key})
		}
		for ; len(extra) > 0 && extra[0].Pos == t.Pos[k]; extra = extra[1:] {
			if sides[extra[0].Key] == 3 {
				marks = append(marks, extra[0])
			}
		}
	}
	return marks
}

// Plot returns the dotplot of all that matches.
func (m *Matching) Plot() *chain.Plot {
	src, tgt := m.Marks()
	return chain.NewPlot(m.Space(), src, tgt)
}
