// Package web serves a concordance index to browsers and programs: one page,
// which needs no build step and makes no outside request, and a JSON API. Use it
// to give translators a search page inside a server of your own.
//
// The API is read with GET, under the prefix where the [Handler] is mounted:
//
//	api/info      the size and languages of the index
//	api/search    a page of hits, with their translations marked
//	api/summary   counts, translations and collocates of a search
//	api/context   the pairs around one pair
//	api/match     fuzzy matches
//	api/lexicon   entries of the lexicon
//	api/export    the pairs of a search as TMX, CSV, TSV or JSON Lines
//
// Its parameters and answers are listed in docs/queries.md.
package web

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"path"
	"strings"
	"time"

	"github.com/bitext/bitext/concord"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/extract"
)

// maxQueryBytes is the length of the longest query string.
const maxQueryBytes = 64 << 10

// A Handler serves an index, and never changes it. It can be mounted under any
// prefix, with or without http.StripPrefix: a path that ends in "api/" and a
// name is the API, and any other is the page.
//
// It answers whoever can reach it, so put it behind your own access control. A
// server on a loopback address has to check the Host header, or any web page can
// read from it by DNS rebinding.
type Handler struct {
	Index *concord.Index
	// Title names the corpus on the page.
	Title string
	// Lexicon and ReverseLexicon, if set, are shown for source and target words.
	Lexicon, ReverseLexicon extract.Lexicon
	// Synonyms, if set, is offered as a way to widen a search; see concord.Query.
	Synonyms func(side concord.Side, phrase string) []string
	// Timeout limits the work on one request. Zero means 10 seconds.
	Timeout time.Duration
}

// ServeHTTP implements http.Handler.
func (h Handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Cross-Origin-Resource-Policy", "same-origin")
	header.Set("Referrer-Policy", "no-referrer")
	header.Set("Cache-Control", "no-store")
	header.Set("Content-Security-Policy", "default-src 'none'; frame-ancestors 'self'")
	if err := h.serve(w, r); err != nil {
		writeError(w, err)
	}
}

func (h Handler) serve(w http.ResponseWriter, r *http.Request) error {
	folder, name := path.Split("/" + r.URL.Path)
	switch {
	case r.Method != http.MethodGet && r.Method != http.MethodHead:
		w.Header().Set("Allow", "GET, HEAD")
		return faultf(http.StatusMethodNotAllowed, "use GET")
	case len(r.URL.RawQuery) > maxQueryBytes:
		return faultf(http.StatusRequestURITooLong, "the parameters are longer than %d KiB", maxQueryBytes>>10)
	case h.Index == nil:
		return errors.New("the handler has no index")
	case !strings.HasSuffix(folder, "/api/") || name == "":
		servePage(w)
		return nil
	}
	values, err := url.ParseQuery(r.URL.RawQuery)
	if err != nil {
		return faultf(http.StatusBadRequest, "%v", err)
	}
	ctx, cancel := context.WithTimeout(r.Context(), cmp.Or(h.Timeout, 10*time.Second))
	defer cancel()
	p := &params{Values: values}
	var answer any
	switch name {
	case "info":
		answer = h.info()
	case "search":
		answer, err = h.search(ctx, p)
	case "summary":
		answer, err = h.summary(ctx, p)
	case "context":
		answer, err = h.context(p)
	case "match":
		answer, err = h.match(ctx, p)
	case "lexicon":
		answer, err = h.lexicon(p)
	case "export":
		return h.export(ctx, w, p)
	default:
		return faultf(http.StatusNotFound, "the API has no %q", name)
	}
	if err == nil {
		writeJSON(w, http.StatusOK, answer)
	}
	return err
}

// A fault is an error as the API reports it.
type fault struct {
	status    int
	Message   string `json:"error"`
	Parameter string `json:"parameter,omitempty"`
	Column    int    `json:"column,omitempty"`
}

func (f *fault) Error() string { return f.Message }

func faultf(status int, format string, args ...any) *fault {
	return &fault{status: status, Message: fmt.Sprintf(format, args...)}
}

func writeError(w http.ResponseWriter, err error) {
	f, ok := errors.AsType[*fault](err)
	switch {
	case ok:
	case errors.Is(err, context.DeadlineExceeded), errors.Is(err, context.Canceled):
		f = faultf(http.StatusServiceUnavailable, "the request took too long; narrow it")
	case errors.Is(err, corpus.ErrTooLarge):
		f = faultf(http.StatusBadRequest, "%v", err)
	default:
		f = faultf(http.StatusInternalServerError, "%v", err)
	}
	writeJSON(w, f.status, f)
}

func writeJSON(w http.ResponseWriter, status int, v any) {
	w.Header().Set("Content-Type", "application/json; charset=utf-8")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(v) // It fails only if the client has gone.
}
