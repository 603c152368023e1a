package web

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/bitext/bitext/concord"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/field"
)

// params reads the parameters of a request, and keeps the first fault.
type params struct {
	url.Values
	err      error
	synonyms []string // that the search met, used or not
}

func (p *params) fail(name, format string, args ...any) {
	if p.err == nil {
		f := faultf(http.StatusBadRequest, name+" "+format, args...)
		f.Parameter, p.err = name, f
	}
}

func (p *params) integer(name string, fallback, least, most int) int {
	if p.Get(name) == "" {
		return fallback
	}
	n, err := strconv.Atoi(p.Get(name))
	if err != nil || n < least || n > most {
		p.fail(name, "must be a whole number from %d to %d", least, most)
	}
	return n
}

func (p *params) fraction(name string) float64 {
	if p.Get(name) == "" {
		return 0
	}
	x, err := strconv.ParseFloat(p.Get(name), 64)
	if err != nil || !(x >= 0 && x <= 1) {
		p.fail(name, "must be a number from 0 to 1")
	}
	return x
}

// choice returns the place of a parameter among the options, of which the first is the default.
func (p *params) choice(name string, options ...string) int {
	i := slices.Index(options, p.Get(name))
	if i < 0 && p.Get(name) != "" {
		p.fail(name, "must be one of %s", strings.Join(options, ", "))
	}
	return max(i, 0)
}

func (p *params) flag(name string) bool { return p.choice(name, "0", "1", "false", "true")%2 == 1 }

func (p *params) side() concord.Side { return concord.Side(p.choice("side", "src", "tgt")) }

func (p *params) shapes() (shapes []corpus.Shape) {
	for _, text := range strings.Fields(strings.ReplaceAll(p.Get("shape"), ",", " ")) {
		m, n := field.ParseShape(text)
		if m+n == 0 {
			p.fail("shape", "must be a list such as 1:1,2:1")
		}
		shapes = append(shapes, corpus.Shape{Src: m, Tgt: n})
	}
	return shapes
}

// results runs the search that the parameters describe, unless any was faulty.
func (h Handler) results(ctx context.Context, p *params) (*concord.Results, error) {
	q := concord.Query{
		Text: p.Get("q"), Side: p.side(), Contains: p.Get("contains"), Lacks: p.Get("lacks"),
		MatchCase: p.flag("case"), MatchAccents: p.flag("accents"), Inflect: p.flag("inflect"),
		ID: p.Get("id"), Doc: p.Get("doc"), Shapes: p.shapes(),
		MinConfidence: p.fraction("minConfidence"), MaxConfidence: p.fraction("maxConfidence"),
		Translation: p.Get("translation"), Guess: true,
	}
	if p.flag("synonyms") && h.Synonyms != nil {
		q.Synonyms = func(side concord.Side, phrase string) (kept []string) {
			for _, synonym := range h.Synonyms(side, phrase) {
				if !slices.Contains(p.synonyms, synonym) {
					p.synonyms = append(p.synonyms, synonym)
				}
				if !slices.Contains(p.Values["without"], synonym) {
					kept = append(kept, synonym)
				}
			}
			return kept
		}
	}
	if p.err != nil {
		return nil, p.err
	}
	results, err := h.Index.Search(ctx, q)
	if e, ok := errors.AsType[*concord.QueryError](err); ok {
		names := []string{"q", "contains", "lacks"}
		name := names[max(0, slices.IndexFunc(names, func(name string) bool { return p.Get(name) == e.Pattern }))]
		return nil, &fault{http.StatusBadRequest, e.Err.Error(), name, e.Column()}
	}
	return results, err
}
