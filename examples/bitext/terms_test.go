package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// termsCorpus puts each of four terms in each of six sentences.
func termsCorpus(t *testing.T) (src, tgt string) {
	var sides [2]string
	for _, frame := range [][2]string{
		{"Check the %s before use.", "Vérifiez le %s avant usage."}, {"The %s is worn.", "Le %s est usé."},
		{"Replace the %s every year.", "Remplacez le %s chaque année."}, {"Never touch the %s.", "Ne touchez jamais le %s."},
		{"Order the %s from the dealer.", "Commandez le %s chez le vendeur."}, {"Clean the %s with a cloth.", "Nettoyez le %s avec un chiffon."},
	} {
		for _, term := range [][2]string{
			{"oil filter", "filtre à huile"}, {"compression spring", "ressort de compression"},
			{"hard disk", "disque dur"}, {"drive shaft", "arbre de transmission"},
		} {
			for s := range sides {
				sides[s] += fmt.Sprintf(frame[s]+"\n", term[s])
			}
		}
	}
	return tempFile(t, "c.en", sides[0]), tempFile(t, "c.fr", sides[1])
}

// termPairs returns the first two columns of each row.
func termPairs(out string) (pairs []string) {
	for row := range strings.Lines(out) {
		pairs = append(pairs, strings.Join(strings.Split(row, "\t")[:2], " = "))
	}
	return pairs
}

func TestTermsGlossary(t *testing.T) {
	src, tgt := termsCorpus(t)
	want := []string{"compression spring = ressort de compression", "drive shaft = arbre de transmission", "hard disk = disque dur", "oil filter = filtre à huile"}
	got := termPairs(succeed(t, "", "terms", "--min-count", "5", src, tgt).stdout)
	if diff := cmp.Diff(want, slices.Sorted(slices.Values(got))); diff != "" {
		t.Error(diff)
	}
	if got := termPairs(succeed(t, "", "terms", "--limit", "2", "--top", "1", src, tgt).stdout); len(got) != 2 {
		t.Errorf("--limit 2 gives %q", got)
	}
	for _, format := range []string{"tbx", "csv", "rtf"} {
		out := filepath.Join(t.TempDir(), "glossary."+format)
		succeed(t, "", "terms", "--by-head", "-o", out, src, tgt)
		if text := contents(t, out); !strings.Contains(text, "disque dur") || !strings.Contains(text, "Commandez le") {
			t.Errorf("the %s lacks a term or its example:\n%s", format, text)
		}
	}
}

func TestTermsList(t *testing.T) {
	src, tgt := termsCorpus(t)
	stop := tempFile(t, "stop", "le, un # articles\nde\nà\n")
	for method := range termsMethods() {
		r := succeed(t, "\uFEFFHard  Disk\r\n\r\nfuel pump\r\n", "terms", "--method", method, "--tgt-stop", stop, "--top", "1", "--list", "-", src, tgt)
		if diff := cmp.Diff([]string{"Hard Disk = disque dur"}, termPairs(r.stdout)); diff != "" || !strings.Contains(r.stderr, "1 term not in the source text: fuel pump") {
			t.Errorf("%s: %s\n%s", method, r.stderr, diff)
		}
	}
}

func TestTermsMonolingual(t *testing.T) {
	text := tempFile(t, "text", "the rate of flow rises\na rate of flow\n")
	r := succeed(t, "", "terms", "--monolingual", "--finder", "recurrent", "--stop", tempFile(t, "stop", "the a of"), text)
	if r.stdout != "rate of flow\t2\t2\n" {
		t.Errorf("got %q", r.stdout)
	}
}

func TestTermsOnLemmas(t *testing.T) {
	src := taggedText(t, "en.conllu", "the/the/DET red/red/ADJ mouse/mouse/NOUN ran/run/VERB", "red/red/ADJ mice/mouse/NOUN sleep/sleep/VERB")
	tgt := taggedText(t, "it.conllu", "il/il/DET topo/topo/NOUN rosso/rosso/ADJ corse/correre/VERB", "topi/topo/NOUN rossi/rosso/ADJ dormono/dormire/VERB")
	links := tempFile(t, "links", "0-0 1-2 2-1 3-3\n0-1 1-0 2-2\n")
	delaf := []string{
		"--delaf", tempFile(t, "en.dic", "the,.DET\nred,.A\nmouse,.N:s\nmice,mouse.N:p\nran,run.V\nsleep,.V\n"),
		"--tgt-delaf", tempFile(t, "it.dic", "il,.DET\ntopo,.N\ntopi,topo.N\nrosso,.A\nrossi,rosso.A\ncorse,correre.V\ndormono,dormire.V\n"),
		tempFile(t, "c.tsv", "the red mouse ran\til topo rosso corse\nred mice sleep\ttopi rossi dormono\n"),
	}
	for _, args := range [][]string{{src, tgt}, {"--finder", "justesonkatz", src, tgt}, {"--pattern", "A N", src, tgt}, delaf} {
		r := succeed(t, "", append([]string{"terms", "--links", links}, args...)...)
		if got := termPairs(r.stdout); len(got) != 1 || got[0] != "red mouse = topo rosso" && got[0] != "red mice = topi rossi" {
			t.Errorf("%v: got %q", args, got)
		}
	}
	if r := succeed(t, "", "terms", "--links", links, "--forms", src, tgt); r.stdout != "" || !strings.Contains(r.stderr, "no term recurs") {
		t.Errorf("got %+v", r)
	}
}

func TestTermsRefuse(t *testing.T) {
	src, tgt := termsCorpus(t)
	empty, binary := tempFile(t, "empty", ""), tempFile(t, "binary", "\x89PNG\r\n\x1a\n\x00\xff")
	fail(t, 2, "SRC and TGT", "terms")
	fail(t, 2, "is not one of", "terms", "--method", "guess", src, tgt)
	fail(t, 2, "is not one of", "terms", "--finder", "guess", src, tgt)
	fail(t, 2, "missing closing )", "terms", "--pattern", "(A N", src, tgt)
	fail(t, 2, "no use for --limit", "terms", "--list", src, "--limit", "3", src, tgt)
	fail(t, 2, "negative", "terms", "--top", "-1", src, tgt)
	fail(t, 2, "standard input", "terms", "--list", "-", "-", tgt)
	fail(t, 2, "two different languages", "terms", "--format", "tbx", tempFile(t, "c.tsv", "a b\tc d\n"))
	fail(t, 1, "parts of speech", "terms", "--finder", "daille", src, tgt)
	fail(t, 1, "absent", "terms", src, "absent")
	fail(t, 1, "no words", "terms", empty, empty)
	fail(t, 1, "binary", "terms", binary, tgt)
	fail(t, 1, "binary: line 1", "terms", "--list", binary, src, tgt)
	fail(t, 1, "list is empty", "terms", "--list", empty, src, tgt)
	fail(t, 1, "lines", "terms", src, tempFile(t, "short.fr", "un\n"))
}
