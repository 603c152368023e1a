package template

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/extract"
	"github.com/bitext/bitext/internal/spell"
)

// ErrNoMatch reports that no template covers a sentence well enough.
var ErrNoMatch = errors.New("template: no template matches")

// Options say what fills the slots of a [Translator], besides its own templates.
type Options struct {
	// SrcLang and TgtLang, if known, tell how dates and numbers are written.
	// Otherwise the templates of class [Number] show the target's decimal mark.
	SrcLang, TgtLang language.Tag
	// Lexicon, if not nil, fills the slots with no class and those of class
	// [Term]. It also gives the names of months that no template has.
	Lexicon extract.Lexicon
	// Classes fill the slots of their names, and those with no class.
	Classes map[string]extract.Lexicon
	// Nested lets a template with slots fill a slot of another, as a grammar's
	// rules do. With learnt templates it covers several times as many sentences,
	// most of them badly. A template with a Class always can.
	Nested bool
	// MinScore is the least Score of a translation. The default is 0.1, and a
	// negative number accepts any.
	MinScore float64
}

// A Translator translates the sentences that its templates match. It never
// changes, and is safe for concurrent use.
//
// Matching ignores letter case and spacing. A slot is filled by a lexical pair,
// an entry of a lexicon, a number, a date or a name. Names are
// copied, unless the templates or the lexicon translate their words. Of several
// ways to cover a sentence, the one with the fewest and best attested rules wins.
type Translator struct {
	srcLang, tgtLang language.Tag
	lexicon          extract.Lexicon
	classes          []class
	nested           bool
	maxCost          float64

	// The sources of the templates form a tree, whose root is node 0.
	words map[wordEdge]int32
	nodes []node
	rules []rule

	translated map[string]int // how many more rules translate a word than copy it
	mark       rune           // the decimal mark of the target, or 0
	codes      int            // how many more numbers with a mark are copied than rewritten
	dates      dateStyle
}

type wordEdge struct {
	from int32
	key  string
}

type slotEdge struct {
	class string
	to    int32
}

type node struct {
	slots []slotEdge
	rules []int32 // the best that ends here, of each class
	count float64 // of all that end here
}

type rule struct {
	Template
	tgt  []part // slots are numbered from 1 in the order of the source
	cost float64
}

// A Translation is the result of a [Translator].
type Translation struct {
	Text string
	// Score, above 0 and below 1, is higher the fewer rules were needed and the
	// more consistently the corpus used them. It is not a probability.
	Score float64
	// Used lists what was applied, each template before what filled its slots.
	// Entries, numbers, dates and names appear as lexical pairs with no Count.
	Used []Template
}

// NewTranslator returns a Translator of the given templates, which may come from
// several learners. It is an error if one is not valid.
func NewTranslator(templates []Template, o Options) (*Translator, error) {
	classes, err := sortClasses(o.Classes)
	if err != nil {
		return nil, err
	}
	if o.Lexicon != nil {
		classes = append(classes, class{Term, o.Lexicon})
	}
	t := &Translator{
		srcLang: o.SrcLang, tgtLang: o.TgtLang, lexicon: o.Lexicon, classes: classes, nested: o.Nested, maxCost: -math.Log(max(0, cmp.Or(o.MinScore, 0.1))),
		words: make(map[wordEdge]int32, 2*len(templates)), nodes: make([]node, 1), translated: map[string]int{},
	}
	var scratch [2]sentence
	var examples []Template
	for i, template := range templates {
		src, tgt, err := template.parse()
		if err != nil {
			return nil, fmt.Errorf("template: number %d, %.60q: %w", i+1, template.Src, err)
		}
		template.Class = strings.ToLower(template.Class)
		t.add(template, src, tgt, &scratch)
		if len(src) == 1 && hasDigit(template.Tgt) {
			examples = append(examples, template)
		}
	}
	for _, n := range t.nodes {
		for _, k := range n.rules {
			// A template with no count is the user's own, and is trusted.
			if r := &t.rules[k]; r.Count > 0 {
				r.cost = math.Log((n.count + 1) / float64(r.Count))
			}
		}
	}
	t.learnStyles(examples)
	return t, nil
}

// The costs of a translation are negated logarithms.
const (
	ruleCost  = 0.1  // for each template, on top of its rarity
	valueCost = 0.15 // for a number
	entryCost = 0.2  // for a date or an entry of a lexicon: as for a pair that was seen ten times
	nameCost  = 0.3  // for a name that is copied unseen
)

func (t *Translator) add(template Template, src, tgt []part, scratch *[2]sentence) {
	own, other := &scratch[source], &scratch[target]
	other.read(template.Tgt, 4*MaxTokens)
	var at int32
	for _, p := range src {
		if p.slot > 0 {
			at = t.addSlot(at, p.class)
			continue
		}
		own.read(p.text, math.MaxInt)
		for _, key := range own.keys {
			if slices.Contains(other.keys, key) {
				t.translated[key]--
			} else {
				t.translated[key]++
			}
			next, ok := t.words[wordEdge{at, key}]
			if !ok {
				next, t.nodes = int32(len(t.nodes)), append(t.nodes, node{})
				t.words[wordEdge{at, key}] = next
			}
			at = next
		}
	}
	for i := 1; i < len(tgt); i += 2 {
		tgt[i].slot = (placeOf(src, tgt[i].slot) + 1) / 2
	}
	n := &t.nodes[at]
	n.count += float64(max(0, template.Count))
	if i := slices.IndexFunc(n.rules, func(k int32) bool { return t.rules[k].Class == template.Class }); i < 0 {
		n.rules, t.rules = append(n.rules, int32(len(t.rules))), append(t.rules, rule{Template: template, tgt: tgt})
	} else if best := &t.rules[n.rules[i]]; best.Count > 0 && (template.Count > best.Count || template.Count <= 0) {
		*best = rule{Template: template, tgt: tgt}
	}
}

func (t *Translator) addSlot(from int32, class string) int32 {
	for _, edge := range t.nodes[from].slots {
		if edge.class == class {
			return edge.to
		}
	}
	to := int32(len(t.nodes))
	t.nodes = append(t.nodes, node{})
	t.nodes[from].slots = append(t.nodes[from].slots, slotEdge{class, to})
	return to
}

// learnStyles reads how the target writes dates and numbers off lexical pairs.
func (t *Translator) learnStyles(examples []Template) {
	slices.SortStableFunc(examples, func(a, b Template) int { return cmp.Compare(b.Count, a.Count) })
	t.mark = spell.DecimalMark(t.tgtLang)
	c := calendar{lang: t.tgtLang}
	for _, e := range examples {
		t.dates.learn(&c, corpus.Collapse(e.Tgt))
		switch mark := markIn(e.Tgt, t.tgtLang); {
		case e.Class == Number:
			t.mark, t.codes = cmp.Or(t.mark, mark), t.codes-1
		case e.Class == Name && mark != 0:
			t.codes++
		}
	}
}

// Translate returns the best translation of a sentence. The error is
// [ErrNoMatch] if there is none, and wraps corpus.ErrTooLarge if the sentence has
// more than [MaxTokens] words and marks.
func (t *Translator) Translate(text string) (Translation, error) {
	c := chart{Translator: t, calendar: calendar{lang: t.srcLang}}
	if c.read(text, MaxTokens); len(c.keys) > MaxTokens {
		return Translation{}, fmt.Errorf("template: %w: a sentence has at most %d tokens; split the text into sentences", corpus.ErrTooLarge, MaxTokens)
	}
	best := c.parse()
	if best == nil || best.cost > t.maxCost {
		return Translation{}, ErrNoMatch
	}
	out := Translation{Score: math.Exp(-best.cost)}
	out.Text = c.write(best, &out.Used)
	// A script without capitals does not show whether a text is a sentence, but a template does.
	if first := c.of(0, 1); spell.StartsUpper(first) || !startsLower(first) && best.fills != nil && strings.ContainsFunc(first, unicode.IsLetter) {
		out.Text = recased(unicode.ToTitle, out.Text)
	}
	return out, nil
}
