package corpus

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/internal/field"
	"github.com/bitext/bitext/internal/langcode"
)

// A record is a line of a JSON Lines file, as it is written.
type record struct {
	ID         string  `json:"id,omitempty"`
	Src        string  `json:"src"`
	Tgt        string  `json:"tgt"`
	Confidence float64 `json:"confidence,omitempty"`
	Shape      string  `json:"shape,omitempty"`
	Doc        string  `json:"doc,omitempty"`
}

// ReadJSONL reads JSON Lines: one object a line, with the keys that
// [WriteJSONL] writes. It also takes the keys "source" and "target", either
// pair of keys with "_text" after them, and language codes as keys, at the top or
// under "translation". src and tgt choose among those; they may be language.Und
// if there are just two, which are then taken in the order of the first object.
func ReadJSONL(r io.Reader, src, tgt language.Tag) iter.Seq2[Pair, error] {
	keys := languageKeys{src: src, tgt: tgt}
	return readRows(r, func(row string) (Pair, error) {
		var rec struct {
			ID                                     json.RawMessage
			Src, Tgt                               *string
			SrcText                                *string `json:"src_text"`
			TgtText                                *string `json:"tgt_text"`
			SourceText                             *string `json:"source_text"`
			TargetText                             *string `json:"target_text"`
			Source, Target, Confidence, Shape, Doc any
		}
		if strings.HasPrefix(strings.TrimSpace(row), "[") {
			return Pair{}, errors.New(`not an object such as {"src": "Yes.", "tgt": "Ja."} but an array; jq -c '.[]' puts each of its objects on a line`)
		}
		if err := json.Unmarshal([]byte(row), &rec); err != nil {
			if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok { // Its text is about Go types.
				err = fmt.Errorf("found a JSON %s", wrong.Value)
			}
			return Pair{}, fmt.Errorf(`not an object such as {"src": "Yes.", "tgt": "Ja."} on one line: %w`, err)
		}
		var p Pair
		if json.Unmarshal(rec.ID, &p.ID) != nil {
			p.ID = string(rec.ID)
		}
		p.Doc = scalar(rec.Doc)
		p.Confidence, _ = field.ParseConfidence(scalar(rec.Confidence))
		p.Shape.Src, p.Shape.Tgt = field.ParseShape(scalar(rec.Shape))
		source, isSource := rec.Source.(string)
		target, isTarget := rec.Target.(string)
		var err error
		switch s, t := cmp.Or(rec.SrcText, rec.SourceText), cmp.Or(rec.TgtText, rec.TargetText); {
		case s != nil && t != nil: // The plain keys then name languages or origins.
			p.Src, p.Tgt = *s, *t
		case rec.Src != nil && rec.Tgt != nil:
			p.Src, p.Tgt = *rec.Src, *rec.Tgt
		case isSource && isTarget:
			p.Src, p.Tgt = source, target
		default:
			p.Src, p.Tgt, err = keys.texts(row)
		}
		return p, err
	})
}

// scalar returns a JSON string or number as text, and "" for anything else.
func scalar(v any) string {
	if x, ok := v.(float64); ok {
		return strconv.FormatFloat(x, 'f', -1, 64)
	}
	s, _ := v.(string)
	return s
}

// languageKeys reads objects that have language codes for keys.
type languageKeys struct {
	src, tgt       language.Tag
	srcKey, tgtKey string // as last chosen
}

func (k *languageKeys) texts(row string) (src, tgt string, err error) {
	var object map[string]any
	if err := json.Unmarshal([]byte(row), &object); err != nil {
		return "", "", err
	}
	for _, keys := range [][2]string{{"src", "tgt"}, {"source", "target"}} {
		s, hasSrc := object[keys[0]]
		if t, hasTgt := object[keys[1]]; hasSrc && hasTgt && (s == nil || t == nil) {
			return scalar(s), scalar(t), nil
		}
	}
	if inner, ok := object["translation"].(map[string]any); ok {
		object = inner
	} else {
		delete(object, "id")
		delete(object, "doc")
	}
	if src, tgt := object[k.srcKey], object[k.tgtKey]; src == nil || tgt == nil {
		// An object may lack one of the languages, but not both.
		if err := k.choose(object, row); err != nil && (k.srcKey == "" || src == nil && tgt == nil) {
			return "", "", err
		}
	}
	text := func(key string) (string, error) {
		s, ok := object[key].(string)
		if !ok && object[key] != nil {
			return "", fmt.Errorf("the value of %q is not a string", key)
		}
		return s, nil
	}
	src, srcErr := text(k.srcKey)
	tgt, tgtErr := text(k.tgtKey)
	return src, tgt, cmp.Or(srcErr, tgtErr)
}

// choose finds the keys of the two languages, which then hold for the file.
func (k *languageKeys) choose(object map[string]any, row string) error {
	codes := slices.DeleteFunc(slices.Sorted(maps.Keys(object)), func(key string) bool {
		_, err := language.Parse(key)
		return err != nil || strings.EqualFold(key, "src") || strings.EqualFold(key, "tgt")
	})
	if len(codes) < 2 {
		return errors.New(`the object needs the keys "src" and "tgt", or two language codes`)
	}
	if len(codes) == 2 && keyAt(row, codes[1]) < keyAt(row, codes[0]) {
		slices.Reverse(codes)
	}
	s, t, err := langcode.Choose(codes, k.src, k.tgt)
	if err == nil {
		k.srcKey, k.tgtKey = codes[s], codes[t]
		k.src, k.tgt = cmp.Or(k.src, langcode.Parse(codes[s])), cmp.Or(k.tgt, langcode.Parse(codes[t]))
	}
	return err
}

// keyAt returns where a key first stands in a line of JSON.
func keyAt(row, key string) int {
	for at := 0; ; {
		n := strings.Index(row[at:], `"`+key+`"`)
		if at += n + len(key) + 2; n < 0 || strings.HasPrefix(strings.TrimSpace(row[at:]), ":") {
			return at
		}
	}
}

// WriteJSONL writes one JSON object a line, with the keys "src" and "tgt" and,
// where they are known, "id", "confidence", "shape" (as "2:1") and "doc". It is
// the format that keeps every field of a pair exactly.
func WriteJSONL(w io.Writer, pairs iter.Seq2[Pair, error]) error {
	var buf bytes.Buffer
	enc := json.NewEncoder(&buf)
	enc.SetEscapeHTML(false)
	return writeRows(w, pairs, func(row []byte, p Pair) ([]byte, error) {
		rec := record{ID: p.ID, Src: p.Src, Tgt: p.Tgt, Confidence: p.Confidence, Doc: p.Doc}
		if p.Shape != (Shape{}) {
			rec.Shape = p.Shape.String()
		}
		buf.Reset()
		err := enc.Encode(&rec)
		return append(row, bytes.TrimSpace(buf.Bytes())...), err
	})
}
