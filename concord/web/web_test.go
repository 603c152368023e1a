package web_test

import (
	"encoding/json"
	"math"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/language"

	"github.com/bitext/bitext/concord"
	"github.com/bitext/bitext/concord/web"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/extract"
)

func newHandler(t testing.TB) web.Handler {
	ix, err := concord.Indexer{SrcLang: language.English, TgtLang: language.Hebrew}.IndexPairs(t.Context(), corpus.Stream(nil))
	if err != nil {
		t.Fatal(err)
	}
	for _, p := range []corpus.Pair{
		{Src: "😀 cold water", Tgt: "מים קרים", ID: "u1", Doc: "d", Shape: corpus.Shape{Src: 1, Tgt: 2}, Confidence: 0.5},
		{Src: "2 hot water", Tgt: "מים חמים 2", Doc: "d"},
		{Src: "=1+<b>", Tgt: "</script>", Confidence: math.NaN()},
	} {
		if _, err := ix.Add(p, []corpus.Link{{Src: 2, Tgt: 0}, {Src: 1, Tgt: 1}}); err != nil {
			t.Fatal(err)
		}
	}
	lexicon, _, err := extract.ReadTable(strings.NewReader("water\tמים\n"), language.Und, language.Und)
	if err != nil {
		t.Fatal(err)
	}
	return web.Handler{Index: ix, Title: "<i>Taps", Lexicon: lexicon, Synonyms: func(_ concord.Side, phrase string) []string {
		return map[string][]string{"warm": {"hot", "cold"}}[phrase]
	}}
}

func get(h http.Handler, target string) *httptest.ResponseRecorder {
	w := httptest.NewRecorder()
	h.ServeHTTP(w, httptest.NewRequest(http.MethodGet, target, nil))
	return w
}

func TestAPI(t *testing.T) {
	const (
		first  = `"pair": 1, "src": "😀 cold water", "tgt": "מים קרים", "id": "u1", "doc": "d", "shape": "1:2", "confidence": 0.5`
		second = `"pair": 2, "src": "2 hot water", "tgt": "מים חמים 2", "doc": "d"`
	)
	h := newHandler(t)
	for target, want := range map[string]string{
		"info": `{"title": "<i>Taps", "pairs": 3, "linked": true, "synonyms": true,
			"src": {"lang": "en", "rtl": false, "analyzed": false, "lexicon": true},
			"tgt": {"lang": "he", "rtl": true, "analyzed": false, "lexicon": false}}`,
		"search?q=water&limit=1":                     `{"more": true, "hits": [{` + first + `, "span": [7, 12], "translation": [[0, 3]]}]}`,
		"search?q=water&order=left&offset=1":         `{"more": false, "hits": [{` + second + `, "span": [6, 11], "translation": [[0, 3]]}]}`,
		"search?q=warm&synonyms=1&without=cold":      `{"more": false, "hits": [{` + second + `, "span": [2, 5], "translation": [[4, 8]]}]}`,
		"search?shape=1:2&maxConfidence=0.6&doc=d":   `{"more": false, "hits": [{` + first + `, "span": [0, 0], "translation": []}]}`,
		"search?q=water&contains=2&lacks=%3CWORD%3E": `{"more": false, "hits": []}`,
		"summary?q=hot+water&window=1&case=1&id=u1":  `{"hits": 0, "pairs": 0, "synonyms": [], "translations": [], "collocates": []}`,
		"summary?q=2+hot+water":                      `{"hits": 1, "pairs": 1, "synonyms": [], "collocates": [], "translations": [{"text": "מים חמים", "count": 1}]}`,
		"context?pair=2":                             `{"before": [{` + first + `}], "after": []}`,
		"match?q=7+hot+water&numbers=1": `{"matches": [{` + second + `, "percent": 100, "proposal": "מים חמים 7",
			"edits": [{"op": "renumber", "old": [0, 1], "new": [0, 1]}]}]}`,
		"lexicon?q=water&side=tgt": `{"entries": []}`,
	} {
		var got, wanted any
		w := get(h, "/api/"+target)
		if err := json.Unmarshal([]byte(want), &wanted); err != nil {
			t.Fatal(target, err)
		}
		if err := json.Unmarshal(w.Body.Bytes(), &got); err != nil || w.Code != http.StatusOK || !cmp.Equal(wanted, got) {
			t.Errorf("%s: status %d, %v\n%s", target, w.Code, err, cmp.Diff(wanted, got))
		}
	}
	if got := get(h, "/api/lexicon?q=+Water").Body.String(); !strings.Contains(got, `"text":"מים"`) {
		t.Errorf("the lexicon gave %s", got)
	}
}

func TestFaults(t *testing.T) {
	h := newHandler(t)
	for _, c := range []struct {
		target string
		status int
		want   string
	}{
		{"search?q=a&lacks=b+(c|d", 400, `"parameter":"lacks","column":3`},
		{"search?q=a&limit=501", 400, "from 1 to 500"},
		{"search?q=a&order=up", 400, "pair, left, right"},
		{"search?minConfidence=NaN", 400, "from 0 to 1"},
		{"search?shape=wide", 400, "such as 1:1"},
		{"search?q=%zz", 400, "escape"},
		{"context", 400, "pair is missing"},
		{"context?pair=4", 400, "from 1 to 3"},
		{"match?q=" + strings.Repeat("a+", 10_001), 400, "10000 tokens"},
		{"export?format=pdf", 400, "one of"},
		{"search?q=" + strings.Repeat("a", 70_000), 414, "64 KiB"},
		{"nothing", 404, "nothing"},
	} {
		if w := get(h, "/api/"+c.target); w.Code != c.status || !strings.Contains(w.Body.String(), c.want) {
			t.Errorf("%.40s: got %d %s", c.target, w.Code, w.Body)
		}
	}
	w := httptest.NewRecorder()
	if h.ServeHTTP(w, httptest.NewRequest(http.MethodPost, "/api/search", nil)); w.Code != http.StatusMethodNotAllowed {
		t.Errorf("POST: got %d", w.Code)
	}
	if w := get(web.Handler{}, "/"); w.Code != http.StatusInternalServerError {
		t.Errorf("no index: got %d", w.Code)
	}
	h.Timeout = -time.Second
	for _, name := range []string{"search", "summary", "match", "export"} {
		if w := get(h, "/api/"+name+"?q=water"); w.Code != http.StatusServiceUnavailable {
			t.Errorf("%s after the time limit: got %d %s", name, w.Code, w.Body)
		}
	}
}

func TestExportKeepsTextAsText(t *testing.T) {
	h := newHandler(t)
	for format, want := range map[string]string{"tmx": "<seg>=1+&lt;b&gt;</seg>", "csv": "'=1+<b>", "tsv": "=1+<b>\t"} {
		w := get(h, "/api/export?q=b&format="+format)
		if body := w.Body.String(); !strings.Contains(body, want) || strings.Contains(body, "water") ||
			!strings.HasPrefix(w.Header().Get("Content-Disposition"), "attachment") {
			t.Errorf("%s: got %d %s", format, w.Code, body)
		}
	}
}

func TestAnyPrefix(t *testing.T) {
	h, mux := newHandler(t), http.NewServeMux()
	mux.Handle("/plain/", h)
	mux.Handle("/api/tm/", h)
	mux.Handle("/stripped/", http.StripPrefix("/stripped", h))
	mux.Handle("/slash/", http.StripPrefix("/slash/", h))
	for _, prefix := range []string{"/plain/", "/api/tm/", "/stripped/", "/slash/"} {
		page := get(mux, prefix)
		if body := page.Body.String(); !strings.HasPrefix(body, "<!doctype html>") || strings.Contains(body, "Taps") ||
			!strings.HasPrefix(page.Header().Get("Content-Security-Policy"), "default-src 'none'") {
			t.Errorf("%s: got %d, %v", prefix, page.Code, page.Header())
		}
		if got := get(mux, prefix+"api/info").Body.String(); !strings.Contains(got, `"pairs":3`) {
			t.Errorf("%s: got %.100s", prefix, got)
		}
	}
}

func FuzzParameters(f *testing.F) {
	f.Add("q=wat*&side=src&order=right&offset=1&pair=2&n=1&min=10&numbers=1&shape=1:2&translation=x&synonyms=1")
	h := newHandler(f)
	f.Fuzz(func(t *testing.T, query string) {
		for _, name := range []string{"search", "summary", "context", "match", "lexicon"} {
			w, r := httptest.NewRecorder(), httptest.NewRequest(http.MethodGet, "/api/"+name, nil)
			r.URL.RawQuery = query
			if h.ServeHTTP(w, r); w.Code == http.StatusInternalServerError || !json.Valid(w.Body.Bytes()) {
				t.Errorf("%s?%s: got %d %s", name, query, w.Code, w.Body)
			}
		}
	})
}
