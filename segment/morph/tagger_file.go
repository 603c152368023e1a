package morph

import (
	"bufio"
	"fmt"
	"io"
	"math"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/envelope"
	"github.com/bitext/bitext/internal/saved"
	"github.com/bitext/bitext/internal/varint"
)

// taggerFormat frames four lists of varints and strings, each after its length:
//
//	tags; strings
//	observations: form, lemma, tag, count
//	rules: template, tag before, tag after, and the values of three slots
//
// Tags and strings are numbered from 1.
func taggerFormat() envelope.Format {
	return envelope.Format{Name: "tagger", Magic: "BTXBRILL", Version: 1}
}

// WriteTo writes t in a versioned binary format.
func (t *Tagger) WriteTo(w io.Writer) (int64, error) {
	return taggerFormat().Write(w, func(w *bufio.Writer) {
		e := varint.Encoder{W: w}
		for _, list := range [][]string{t.tags, t.strings} {
			e.Numbers(int64(len(list)))
			for _, s := range list {
				e.Text(s)
			}
		}
		e.Numbers(int64(len(t.seen)))
		for _, o := range t.seen {
			e.Text(o.form)
			e.Text(o.lemma)
			e.Numbers(int64(o.tag), o.count)
		}
		e.Numbers(int64(len(t.rules)))
		for _, r := range t.rules {
			e.Numbers(int64(r.condition>>58), int64(r.from()), int64(r.to), int64(r.value(0)), int64(r.value(1)), int64(r.value(2)))
		}
	})
}

// MarshalBinary returns what [Tagger.WriteTo] writes.
func (t *Tagger) MarshalBinary() ([]byte, error) { return saved.Bytes(t) }

// UnmarshalBinary replaces t by the tagger in data. Its errors wrap
// [corpus.ErrDamaged] or [corpus.ErrVersion], and leave t as it was.
func (t *Tagger) UnmarshalBinary(data []byte) error {
	payload, _, err := taggerFormat().Open(data)
	if err != nil {
		return err
	}
	d := varint.NewDecoder(payload)
	read := Tagger{tags: decodeStrings(d, maxTags), strings: decodeStrings(d, math.MaxUint16)}
	read.seen = make([]observation, d.Length())
	for i := range read.seen {
		read.seen[i] = observation{d.Text(), d.Text(), read.decodeTag(d), d.UpTo(math.MaxUint32)}
	}
	read.rules = make([]rule, d.Length())
	for i := range read.rules {
		read.rules[i] = read.decodeRule(d)
	}
	if !d.Done() {
		return fmt.Errorf("%w: the tagger is inconsistent; train it again", corpus.ErrDamaged)
	}
	read.prepare()
	*t = read
	return nil
}

func decodeStrings(d *varint.Decoder, most int) []string {
	list := make([]string, d.Length())
	d.Require(len(list) <= most)
	for i := range list {
		list[i] = d.Text()
	}
	return list
}

func (t *Tagger) decodeTag(d *varint.Decoder) value {
	tag := value(d.UpTo(int64(len(t.tags))))
	d.Require(tag != none)
	return tag
}

func (t *Tagger) decodeRule(d *varint.Decoder) rule {
	r := rule{newCondition(int(d.UpTo(int64(len(templates)-1))), t.decodeTag(d)), t.decodeTag(d)}
	for k := range 3 {
		most := math.MaxUint16
		if slots := r.template().slots; k < len(slots) && slots[k].feature.isString() {
			most = len(t.strings)
		}
		r.condition = r.with(k, value(d.UpTo(int64(most))))
	}
	return r
}

// Save writes t to a file, which it replaces only when all is written.
func (t *Tagger) Save(name string) error { return saved.Save(name, t) }

// LoadTagger reads a file that [Tagger.Save] wrote.
func LoadTagger(name string) (*Tagger, error) { return saved.Load[Tagger](name) }
