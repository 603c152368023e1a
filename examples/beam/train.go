package main

import (
	"bytes"
	"context"
	"encoding/gob"
	"errors"
	"io"

	"github.com/apache/beam/sdks/v2/go/pkg/beam/register"

	"github.com/bitext/bitext/align"
	"github.com/bitext/bitext/align/word"
	"github.com/bitext/bitext/corpus"
)

func init() { register.DoFn2x2[context.Context, []string, []byte, error](&trainFn{}) }

// models is all that is learnt from the sample. Every worker gets it as a side input.
type models struct {
	Sentences *align.Model
	Words     *word.Model
	Pairs     []corpus.Pair // for the filters to learn the corpus's length ratio from
}

// readModels decodes the side input.
func readModels(next func(*[]byte) bool) (*models, error) {
	var data []byte
	if !next(&data) {
		return nil, errors.New("training gave no model")
	}
	m := new(models)
	return m, gob.NewDecoder(bytes.NewReader(data)).Decode(m)
}

// A trainFn turns the sample into encoded models.
type trainFn struct {
	Langs         languages
	Model, Output string
}

func (f *trainFn) ProcessElement(ctx context.Context, lines []string) (encoded []byte, err error) {
	var docs []align.DocumentPair
	for _, line := range lines {
		if d, err := f.Langs.decoder().Decode([]byte(line)); err == nil { // Aligning reports the others.
			docs = append(docs, d)
		}
	}
	var m models
	if m.Sentences, err = f.sentenceModel(ctx, docs); err != nil {
		return nil, err
	}
	var sure []corpus.Pair
	for _, d := range docs {
		pairs, err := alignPairs(ctx, m.Sentences, d)
		if err != nil && ctx.Err() != nil {
			return nil, err
		}
		for _, p := range pairs {
			if p.Shape.Paired() && p.Confidence >= 0.9 {
				sure = append(sure, p)
			}
		}
	}
	for i := 0; i < len(sure); i += 1 + len(sure)/1000 {
		m.Pairs = append(m.Pairs, sure[i])
	}
	b, err := f.Langs.bitext(sure)
	if err != nil {
		return nil, err
	}
	if m.Words, err = (word.HMM{}).Train(ctx, b); err != nil {
		return nil, err
	}
	var out bytes.Buffer
	if err := gob.NewEncoder(&out).Encode(m); err != nil {
		return nil, err
	}
	return out.Bytes(), writeFile(ctx, f.Output+"/sentences.model", func(w io.Writer) error {
		_, err := m.Sentences.WriteTo(w)
		return err
	})
}

func (f *trainFn) sentenceModel(ctx context.Context, docs []align.DocumentPair) (*align.Model, error) {
	if f.Model != "" {
		data, err := readFile(ctx, f.Model)
		if err != nil {
			return nil, err
		}
		m := new(align.Model)
		return m, corpus.InFile(f.Model, m.UnmarshalBinary(data))
	}
	return align.Adaptive{}.Train(ctx, func(yield func(align.DocumentPair, error) bool) {
		for _, d := range docs {
			if !yield(d, nil) {
				return
			}
		}
	})
}
