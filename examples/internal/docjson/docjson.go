// Package docjson reads the JSON form of a document pair, which the command's
// streaming mode and the Beam pipeline share:
//
//	{"id": "page-1", "src": "Plain text. …", "tgt": ["A list", "of sentences."]}
//
// A side is either a text to be split or a list of sentences. Other fields are
// ignored.
package docjson

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/align"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/corpus/capture"
	"github.com/bitext/bitext/segment"
)

// A Decoder turns records into documents that are ready to align.
type Decoder struct {
	Src, Tgt      language.Tag
	Format        capture.Format // of the sides that are strings; plain text if empty
	Verbatim      bool           // as in capture.Reader
	Abbreviations []string       // as in segment.SentenceRules
}

// Decode reads one record. Both documents take its id, a string or a number, as their ID.
func (d Decoder) Decode(line []byte) (align.DocumentPair, error) {
	var record struct{ ID, Src, Tgt json.RawMessage }
	if err := json.Unmarshal(bytes.TrimPrefix(line, []byte("\ufeff")), &record); err != nil {
		return align.DocumentPair{}, fmt.Errorf(`not a JSON object with "src" and "tgt": %w`, err)
	}
	var id string
	if json.Unmarshal(record.ID, &id) != nil {
		id = string(record.ID)
	}
	src, srcErr := d.side("src", record.Src, d.Src)
	tgt, tgtErr := d.side("tgt", record.Tgt, d.Tgt)
	for _, err := range []error{srcErr, tgtErr} {
		if err != nil && id != "" {
			return align.DocumentPair{}, fmt.Errorf("document %q: %w", id, err)
		} else if err != nil {
			return align.DocumentPair{}, err
		}
	}
	src.ID, tgt.ID = id, id
	return align.DocumentPair{Src: src, Tgt: tgt}, nil
}

func (d Decoder) side(field string, value json.RawMessage, lang language.Tag) (*corpus.Document, error) {
	doc, err := d.document(value, lang)
	if err == nil && strings.TrimSpace(doc.Text) == "" {
		err = errors.New("has no text")
	}
	if err != nil {
		return nil, fmt.Errorf("field %q %w", field, err)
	}
	return doc, nil
}

func (d Decoder) document(value json.RawMessage, lang language.Tag) (*corpus.Document, error) {
	if !utf8.Valid(value) {
		return nil, fmt.Errorf("is %w", corpus.ErrEncoding)
	}
	var sentences []string
	if json.Unmarshal(value, &sentences) == nil {
		return corpus.NewDocument(lang, sentences), nil
	}
	var text string
	if json.Unmarshal(value, &text) != nil {
		return nil, errors.New("must be a string or a list of strings")
	}
	reader := capture.Reader{Format: cmp.Or(d.Format, capture.Text), Encoding: "utf-8", Verbatim: d.Verbatim}
	doc, err := reader.Read(strings.NewReader(text), "", lang)
	if err != nil {
		return nil, fmt.Errorf("cannot be read: %w", err)
	}
	if d.Format != capture.Lines {
		segment.Split(doc, segment.SentenceRules{Lang: lang, Abbreviations: d.Abbreviations})
	}
	return doc, nil
}
