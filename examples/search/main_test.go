package main

import (
	"bytes"
	"net/http/httptest"
	"strings"
	"testing"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/tmx"
)

func TestRoutes(t *testing.T) {
	var memory bytes.Buffer
	err := tmx.WritePairs(&memory, language.English, language.German, corpus.Stream([]corpus.Pair{
		{Src: "The wheel turns.", Tgt: "Das Rad dreht."}, {Src: "The wheel stands.", Tgt: "Das Rad steht."},
		{Src: "The water stands.", Tgt: "Das Wasser steht."}, {Src: "The water flows.", Tgt: "Das Wasser fließt."},
	}))
	if err != nil {
		t.Fatal(err)
	}
	ix, err := index(t.Context(), &memory)
	if err != nil {
		t.Fatal(err)
	}
	for url, want := range map[string]string{
		"http://localhost:8080/translate?q=wheel":     `[{"Text":"Rad","Count":2}]`,
		"http://localhost:8080/memory/":               "<title>",
		"http://other.example:8080/translate?q=wheel": "404",
	} {
		answer := httptest.NewRecorder()
		routes(ix).ServeHTTP(answer, httptest.NewRequest("GET", url, nil))
		if !strings.Contains(answer.Body.String(), want) {
			t.Errorf("%s gives %.200q, want %q", url, answer.Body, want)
		}
	}
}
