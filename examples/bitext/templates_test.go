package main

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func templatesCorpus(t *testing.T) (src, tgt string) {
	return tempFile(t, "c.en", "The valve is missing.\nThe cable is missing.\nAda Berg left on May 3, 2021.\n"),
		tempFile(t, "c.de", "Das Ventil fehlt.\nDas Kabel fehlt.\nAda Berg ging am 3. Mai 2021.\n")
}

func TestTemplatesLearn(t *testing.T) {
	src, tgt := templatesCorpus(t)
	want := "source\ttarget\tcount\tclass\n" +
		"The {1} is missing.\tDas {1} fehlt.\t2\t\n" +
		"{1:name} left on {2:date}.\t{1:name} ging am {2:date}.\t1\t\n" +
		"Ada Berg\tAda Berg\t1\tname\nMay 3, 2021\t3. Mai 2021\t1\tdate\nvalve\tVentil\t1\t\ncable\tKabel\t1\t\n"
	for _, flags := range [][]string{nil, {"--method", "General, cicekli"}, {"--links", tempFile(t, "links", "1-1\n1-1\n\n")}} {
		r := succeed(t, "", append([]string{"templates", src, tgt}, flags...)...)
		if diff := cmp.Diff(want, r.stdout); diff != "" || !strings.Contains(r.stderr, "2 templates and 4 lexical pairs") {
			t.Errorf("%v: %s\n%s", flags, r.stderr, diff)
		}
	}
	for want, flags := range map[string][]string{
		"The {1:part} is missing.\t":        {"--class", "Part=" + tempFile(t, "parts.tsv", "valve\tVentil\n")},
		"The {1:term} is missing.\t":        {"--terms", tempFile(t, "terms.tsv", "valve\tVentil\n")},
		"The … is missing.\tDas … fehlt.\t": {"--patterns"},
	} {
		if r := succeed(t, "", append([]string{"templates", src, tgt}, flags...)...); !strings.Contains(r.stdout, want) {
			t.Errorf("%v: no %q in\n%s", flags, want, r.stdout)
		}
	}
}

func TestTemplatesTranslate(t *testing.T) {
	src, tgt := templatesCorpus(t)
	rules := filepath.Join(t.TempDir(), "rules.csv")
	succeed(t, "", "templates", "-o", rules, src, tgt)
	text := "The wheel is missing.\n\nThe valve leaks.\nTom Reed left on 30 May 2024.\n" + strings.Repeat("a ", 300)
	dict := tempFile(t, "dict.tsv", "wheel\tRad\n")
	for _, from := range [][]string{{src, tgt}, {"--rules", rules}} {
		r := succeed(t, text, append([]string{"templates", "--dict", dict, "--translate", "-"}, from...)...)
		var got []string
		for row := range strings.Lines(r.stdout) {
			got = append(got, strings.Split(row, "\t")[1])
		}
		if diff := cmp.Diff([]string{"Das Rad fehlt.", "", "", "Tom Reed ging am 30. Mai 2024.", ""}, got); diff != "" {
			t.Errorf("%v: %s", from, diff)
		}
		if !strings.Contains(r.stderr, "1 line that no template matches: 3") || !strings.Contains(r.stderr, "too long to match: 5") {
			t.Errorf("%v: %s", from, r.stderr)
		}
	}
}

// taggedText writes sentences of form/lemma/tag tokens as CoNLL-U.
func taggedText(t *testing.T, name string, sentences ...string) string {
	var b strings.Builder
	for _, s := range sentences {
		for i, token := range strings.Fields(s) {
			fmt.Fprintf(&b, "%d\t%s\t_\t_\t_\t_\t_\t_\n", i+1, strings.ReplaceAll(token, "/", "\t"))
		}
		b.WriteString("\n")
	}
	return tempFile(t, name, b.String())
}

func TestTemplatesKeepForms(t *testing.T) {
	src := taggedText(t, "en.conllu", "cats/cat/NOUN slept/sleep/VERB", "dogs/dog/NOUN slept/sleep/VERB")
	tgt := taggedText(t, "sv.conllu", "katter/katt/NOUN sov/sova/VERB", "hundar/hund/NOUN sov/sova/VERB")
	if r := succeed(t, "", "templates", src, tgt); !strings.Contains(r.stdout, "{1} slept\t{1} sov\t2") || !strings.Contains(r.stdout, "cats\tkatter") {
		t.Error(r.stdout)
	}
}

func TestTemplatesRefuse(t *testing.T) {
	src, tgt := templatesCorpus(t)
	empty, binary := tempFile(t, "empty", ""), tempFile(t, "binary", "\x89PNG\r\n\x1a\n\x00\xff")
	fail(t, 2, "either a corpus", "templates")
	fail(t, 2, "either a corpus", "templates", "--rules", src, src, tgt)
	fail(t, 2, "is not one of", "templates", "--method", "guess", src, tgt)
	fail(t, 2, "is not one of", "templates", "--format", "tbx", src, tgt)
	fail(t, 2, "NAME=FILE", "templates", "--class", "city", src, tgt)
	fail(t, 2, "no use for --nested", "templates", "--nested", src, tgt)
	fail(t, 2, "no use for --links", "templates", "--method", "general", "--links", src, src, tgt)
	fail(t, 2, "from 0 to 1", "templates", "--min-score", "70", "--translate", src, src, tgt)
	fail(t, 2, "standard input", "templates", "--rules", "-", "--translate", "-")
	fail(t, 1, "absent", "templates", src, "absent")
	fail(t, 1, "absent", "templates", "--translate", "absent", src, tgt)
	fail(t, 1, "no words", "templates", empty, empty)
	fail(t, 1, "binary", "templates", binary, tgt)
	fail(t, 1, "binary", "templates", "--rules", binary)
	fail(t, 1, "table is empty", "templates", "--rules", empty)
	fail(t, 1, "rules.tsv: line 2", "templates", "--rules", tempFile(t, "rules.tsv", "a\tb\nc {1}\td\n"))
}
