package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/spf13/cobra"

	"github.com/bitext/bitext/align/word"
	"github.com/bitext/bitext/corpus"
)

// A wordsOutput writes links part by part, and counts what it has written.
type wordsOutput struct {
	name, format string
	scores       bool
	pair         int

	pairs, links, empty, long, firstLong, unlinked, doubtful int
}

// A linkWriter writes a part whose first pair follows those that o has counted.
type linkWriter func(o *wordsOutput, w io.Writer, part aligned) error

func linkWriters() map[string]linkWriter {
	return map[string]linkWriter{
		"pharaoh": (*wordsOutput).pharaoh,
		"naacl":   (*wordsOutput).naacl,
		"jsonl":   (*wordsOutput).jsonl,
		"svg":     (*wordsOutput).svg,
	}
}

func (o *wordsOutput) register(cmd *cobra.Command) {
	outputFlag(cmd, &o.name)
	f := cmd.Flags()
	f.StringVar(&o.format, "format", "", "`FORMAT`: "+names(linkWriters())+" (default: by the name of -o, or pharaoh)")
	f.BoolVar(&o.scores, "scores", false, fmt.Sprintf("end each line with a tab and the pair's score from 0 to 1; under %v is likely no translation", word.MinScore))
	f.IntVar(&o.pair, "pair", 0, "draw pair `N`, counted from 1, as SVG")
}

// check settles the format. scored tells whether the method gives scores.
func (o *wordsOutput) check(scored bool) error {
	byName := map[string]string{"jsonl": "jsonl", "svg": "svg", "naacl": "naacl", "wa": "naacl"}[extension(o.name)]
	if byName == "" && o.pair != 0 {
		byName = "svg"
	}
	o.format = strings.ToLower(cmp.Or(o.format, byName, "pharaoh"))
	_, err := choose("format", o.format, linkWriters())
	switch {
	case err != nil:
		return err
	case o.pair < 0 || (o.format == "svg") != (o.pair > 0):
		return usagef("--format svg and --pair N, counted from 1, go together")
	case o.scores && !scored:
		return usagef("only --method hmm gives --scores")
	case o.scores && o.format != "pharaoh" && o.format != "jsonl":
		return usagef("--format %s has no place for --scores", o.format)
	}
	o.scores = scored && (o.scores || o.format == "jsonl")
	return nil
}

func (o *wordsOutput) needsResults() bool { return o.scores || o.format == "svg" }

func (o *wordsOutput) add(w io.Writer, part aligned) error {
	err := linkWriters()[o.format](o, w, part)
	for i, r := range part.results {
		o.pairs++
		o.links += len(r.Links)
		switch n, m := len(part.b.Src().Words(i)), len(part.b.Tgt().Words(i)); {
		case min(n, m) == 0:
			o.empty++
		case max(n, m) > word.MaxTokens:
			o.long, o.firstLong = o.long+1, cmp.Or(o.firstLong, o.pairs)
		case len(r.Links) == 0:
			o.unlinked++
		}
		if o.scores && r.Score < word.MinScore {
			o.doubtful++
		}
	}
	if buffer, ok := w.(interface{ Flush() error }); ok && err == nil && isStdout(o.name) {
		err = buffer.Flush()
	}
	return err
}

func (o *wordsOutput) summarize(a *app) {
	a.notef("%s in %s", plural(o.links, "link"), plural(o.pairs, "pair"))
	if o.empty > 0 {
		a.notef("%s with an empty side got no links", plural(o.empty, "pair"))
	}
	if o.long > 0 {
		a.notef("skipped %s with over %d tokens on a side, first pair %d; split them into sentences with bitext align",
			plural(o.long, "pair"), word.MaxTokens, o.firstLong)
	}
	if o.unlinked > 0 {
		a.notef("found no link in %s", plural(o.unlinked, "pair"))
	}
	if o.doubtful > 0 {
		a.notef("%s scored under %v", plural(o.doubtful, "pair"), word.MinScore)
	}
}

func (o *wordsOutput) pharaoh(w io.Writer, part aligned) error {
	var line []byte
	for _, r := range part.results {
		if line = word.AppendPharaoh(line[:0], r.Links); o.scores {
			line = fmt.Appendf(line, "\t%.3f", r.Score)
		}
		line = append(line, '\n')
		if _, err := w.Write(line); err != nil {
			return err
		}
	}
	return nil
}

func (o *wordsOutput) naacl(w io.Writer, part aligned) error {
	return word.WriteNAACL(w, func(yield func(int, []corpus.Link) bool) {
		for i := 0; i < len(part.results) && yield(o.pairs+i, part.results[i].Links); i++ {
		}
	})
}

func (o *wordsOutput) jsonl(w io.Writer, part aligned) error {
	type record struct {
		ID         string    `json:"id,omitempty"`
		Src        []string  `json:"source"`
		Tgt        []string  `json:"target"`
		Links      [][2]int  `json:"links"`
		Posteriors []float64 `json:"posteriors,omitzero"`
		Score      *float64  `json:"score,omitempty"`
	}
	round := func(x float64) float64 { return math.Round(1000*x) / 1000 }
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	for i, r := range part.results {
		out := record{ID: part.b.Pair(i).ID, Src: writtenTokens(part.b.Src(), i), Tgt: writtenTokens(part.b.Tgt(), i), Links: make([][2]int, len(r.Links))}
		for k, l := range r.Links {
			out.Links[k] = [2]int{l.Src, l.Tgt}
		}
		if o.scores {
			out.Posteriors, out.Score = make([]float64, len(r.Posteriors)), new(round(r.Score))
			for k, p := range r.Posteriors {
				out.Posteriors[k] = round(p)
			}
		}
		if err := encoder.Encode(out); err != nil {
			return err
		}
	}
	return nil
}

func (o *wordsOutput) svg(w io.Writer, part aligned) error {
	i := o.pair - 1 - o.pairs
	if i < 0 || i >= len(part.results) {
		return nil
	}
	return word.WriteSVG(w, writtenTokens(part.b.Src(), i), writtenTokens(part.b.Tgt(), i), part.results[i])
}

// writtenTokens returns the tokens of a segment as the user wrote them.
func writtenTokens(side *corpus.Side, i int) []string {
	tokens := make([]string, 0, len(side.Words(i)))
	for _, span := range side.Spans(i) {
		tokens = append(tokens, span.Of(side.Text(i)))
	}
	return tokens
}
