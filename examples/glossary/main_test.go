package main

import (
	"bytes"
	"strings"
	"testing"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/extract/tbx"
	"github.com/bitext/bitext/tmx"
)

func TestRun(t *testing.T) {
	var pairs []corpus.Pair
	for _, frame := range [][2]string{
		{"Check the %.", "Prüfe das %."}, {"The % is new.", "Das % ist neu."}, {"Where is the %?", "Wo ist das %?"},
		{"We clean the % daily.", "Wir reinigen das % täglich."}, {"Our % broke yesterday.", "Unser % brach gestern."},
	} {
		for _, noun := range [][2]string{
			{"water wheel", "Wasserrad"}, {"roof", "Dach"}, {"gate", "Tor"}, {"rope", "Seil"}, {"sieve", "Sieb"}, {"window", "Fenster"},
		} {
			pairs = append(pairs, corpus.Pair{Src: strings.Replace(frame[0], "%", noun[0], 1), Tgt: strings.Replace(frame[1], "%", noun[1], 1)})
		}
	}
	var memory, out bytes.Buffer
	if err := tmx.WritePairs(&memory, language.English, language.German, corpus.Stream(pairs)); err != nil {
		t.Fatal(err)
	}
	if err := run(t.Context(), &out, &memory); err != nil {
		t.Fatal(err)
	}
	glossary, _, err := tbx.Read(&out, language.English, language.German)
	if got := glossary.Lookup("water wheel"); err != nil || len(got) == 0 || got[0].Tgt != "Wasserrad" {
		t.Errorf("water wheel is %v, %v; want Wasserrad", got, err)
	}
}
