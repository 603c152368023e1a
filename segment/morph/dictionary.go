package morph

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"
	"unicode"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/phrasekey"
)

// An Entry is one reading of one form, which may have several words.
type Entry struct {
	Form string
	corpus.Analysis
}

// A Dictionary lists inflected forms with their analyses. It never changes, is
// safe for concurrent use, and takes about 50 bytes a form. The zero value is
// empty.
//
// Forms and lemmas match however they are tokenised: spaces count only between
// words, so "aujourd' hui" finds "aujourd'hui". The caller must not change the
// slices inside an analysis.
type Dictionary struct {
	forms, lemmas   spellings
	tags            []corpus.Analysis // with no lemma
	records         []record
	byForm, byLemma groups         // records by the key of their form and lemma
	compounds       map[string]int // for a first word, the most tokens of an entry that it starts

	analyses memo[[]corpus.Analysis]
}

// A record is an entry, by the numbers of its parts.
type record struct{ form, lemma, tag int32 }

// spellings holds strings and their keys, in one pool since most are their own key.
type spellings struct {
	pool
	keys   map[int32]int32 // of the strings that are not their own key
	last   string          // Sorted files repeat forms and lemmas.
	lastID int32
}

func (s *spellings) intern(text string) int32 {
	if text == s.last && s.len() > 0 {
		return s.lastID
	}
	known := s.len()
	id := s.add(text)
	if int(id) == known {
		if key := phrasekey.Of(text); key != text {
			if s.keys == nil {
				s.keys = map[int32]int32{}
			}
			s.keys[id] = s.add(key)
		}
	}
	s.last, s.lastID = text, id
	return id
}

func (s *spellings) key(id int32) int32 {
	if key, ok := s.keys[id]; ok {
		return key
	}
	return id
}

// maxText bounds the forms or lemmas of a dictionary, so that offsets fit 32 bits.
const maxText = 1 << 30

// NewDictionary returns a dictionary of the given entries. An empty lemma
// stands for the form. To join dictionaries, pass [Dictionary.All] of each.
func NewDictionary(entries ...iter.Seq[Entry]) (*Dictionary, error) {
	d, tagIDs := &Dictionary{}, map[string]int32{}
	for _, part := range entries {
		for e := range part {
			name := e.POS + "\x00" + strings.Join(e.Codes, "\x01") + "\x00" + strings.Join(e.Features, "\x01")
			tag, ok := tagIDs[name]
			if !ok {
				tag = d.addTag(corpus.Analysis{POS: e.POS, Codes: slices.Clone(e.Codes), Features: slices.Clone(e.Features)})
				tagIDs[name] = tag
			}
			if err := d.add(e.Form, e.Lemma, tag); err != nil {
				return nil, fmt.Errorf("morph: %w", err)
			}
		}
	}
	d.index()
	return d, nil
}

func (d *Dictionary) addTag(tag corpus.Analysis) int32 {
	tag.Codes, tag.Features = slices.Clip(tag.Codes), slices.Clip(tag.Features)
	d.tags = append(d.tags, tag)
	return int32(len(d.tags) - 1)
}

func (d *Dictionary) add(form, lemma string, tag int32) error {
	if max(d.forms.text.Len(), d.lemmas.text.Len(), len(d.records)) > maxText {
		return fmt.Errorf("%w: a dictionary holds 1 GiB of distinct forms; split it", corpus.ErrTooLarge)
	}
	d.records = append(d.records, record{d.forms.intern(form), d.lemmas.intern(cmp.Or(lemma, form)), tag})
	return nil
}

// index makes d ready for look-ups.
func (d *Dictionary) index() {
	d.records = slices.Clone(d.records) // Drop the spare capacity.
	d.byForm = newGroups(d.forms.len(), len(d.records), func(i int) int32 { return d.forms.key(d.records[i].form) })
	d.byLemma = newGroups(d.lemmas.len(), len(d.records), func(i int) int32 { return d.lemmas.key(d.records[i].lemma) })
	d.forms.keys, d.lemmas.keys = nil, nil
	d.indexCompounds()
}

// Len returns the number of entries.
func (d *Dictionary) Len() int { return len(d.records) }

// All returns every entry, in the order given.
func (d *Dictionary) All() iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		for i := 0; i < len(d.records) && yield(d.entry(int32(i))); {
			i++
		}
	}
}

func (d *Dictionary) entry(i int32) Entry {
	r := d.records[i]
	e := Entry{d.forms.at(r.form), d.tags[r.tag]}
	e.Lemma = d.lemmas.at(r.lemma)
	return e
}

func (d *Dictionary) entries(records []int32) []Entry {
	if len(records) == 0 {
		return nil
	}
	entries := make([]Entry, len(records))
	for k, i := range records {
		entries[k] = d.entry(i)
	}
	return entries
}

// Lookup returns the entries of a form in any letter case, in the order given.
func (d *Dictionary) Lookup(form string) []Entry {
	return d.entries(d.byForm.of(d.forms.find(phrasekey.Of(form))))
}

// Forms returns the entries of a lemma in any letter case, in the order given.
func (d *Dictionary) Forms(lemma string) []Entry {
	return d.entries(d.byLemma.of(d.lemmas.find(phrasekey.Of(lemma))))
}

// Analyses returns the readings of a form as a text writes it.
//
// An entry in small letters also fits capitals, but an entry with a capital
// needs one in the text: "paris" is the plural of "pari", and "Paris" is that or
// the city. If no entry fits, case is ignored, so lower-cased text is analysed
// too. Entries spelled exactly as the form come first, and among them those
// whose lemma is the form itself, since without context that choice never joins
// two different words.
func (d *Dictionary) Analyses(form string) []corpus.Analysis {
	return d.analyses.get(form, d.analyze)
}

func (d *Dictionary) analyze(form string) []corpus.Analysis {
	entries := d.Lookup(form)
	if len(entries) == 0 {
		return nil
	}
	misfits := func(e Entry) bool { return capitals(e.Form) > capitals(form) }
	if slices.ContainsFunc(entries, func(e Entry) bool { return !misfits(e) }) {
		entries = slices.DeleteFunc(entries, misfits)
	}
	rank := func(e Entry) (r int) {
		if capitals(e.Form) != capitals(form) {
			r += 2
		}
		if e.Lemma != e.Form {
			r++
		}
		return r
	}
	slices.SortStableFunc(entries, func(a, b Entry) int { return rank(a) - rank(b) })
	analyses := make([]corpus.Analysis, len(entries))
	for i, e := range entries {
		analyses[i] = e.Analysis
	}
	return analyses
}

func capitals(s string) (n int) {
	for _, r := range s {
		if unicode.IsUpper(r) {
			n++
		}
	}
	return n
}

// Lemma returns the lemma of the first of a form's [Dictionary.Analyses], or
// the form if it is unknown.
func (d *Dictionary) Lemma(form string) string {
	return Lemma(corpus.Token{Form: form, Analyses: d.Analyses(form)})
}

// Analyze implements [Analyzer]. It looks up each token by itself; cut the text
// with [Dictionary.Words] for multiword entries to apply.
func (d *Dictionary) Analyze(tokens []corpus.Token) {
	for i, t := range tokens {
		if analyses := d.Analyses(t.Form); analyses != nil {
			tokens[i].Analyses = analyses
		}
	}
}
