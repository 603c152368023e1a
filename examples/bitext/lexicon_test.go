package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/bitext/bitext/corpus"
)

// A lexiconCorpus is every sentence "VERB ADJECTIVE NOUN ." of a few words, and
// its translation "VERB NOUN ADJECTIVE .".
type lexiconCorpus struct{ src, tgt, links []string }

func newLexiconCorpus() (c lexiconCorpus) {
	for _, verb := range [][2]string{{"Open", "Ouvrir"}, {"Close", "Fermer"}, {"Clean", "Nettoyer"}, {"Paint", "Peindre"}} {
		for _, adjective := range [][2]string{{"red", "rouge"}, {"yellow", "jaune"}, {"empty", "vide"}, {"wide", "large"}} {
			for _, noun := range [][2]string{{"valve", "vanne"}, {"door", "porte"}, {"window", "fenêtre"}, {"box", "boîte"}} {
				c.src = append(c.src, fmt.Sprintf("%s %s %s.\n", verb[0], adjective[0], noun[0]))
				c.tgt = append(c.tgt, fmt.Sprintf("%s %s %s.\n", verb[1], noun[1], adjective[1]))
				c.links = append(c.links, "0-0 1-2 2-1 3-3\n")
			}
		}
	}
	return c
}

// files writes the pairs from lo to hi.
func (c lexiconCorpus) files(t *testing.T, lo, hi int) (src, tgt, links string) {
	return tempFile(t, "corpus.en", strings.Join(c.src[lo:hi], "")), tempFile(t, "corpus.fr", strings.Join(c.tgt[lo:hi], "")),
		tempFile(t, "links", strings.Join(c.links[lo:hi], ""))
}

func lexiconFiles(t *testing.T) (src, tgt, links string) { return newLexiconCorpus().files(t, 0, 64) }

// firstTranslations returns the best target of each source in the command's rows.
func firstTranslations(rows string) map[string]string {
	first := map[string]string{}
	for row := range strings.Lines(rows) {
		if cells := strings.Split(row, "\t"); len(cells) > 2 && first[cells[0]] == "" {
			first[cells[0]] = cells[1]
		}
	}
	return first
}

func TestLexiconMethods(t *testing.T) {
	src, tgt, _ := lexiconFiles(t)
	dict := tempFile(t, "dict.csv", "red,rouge\nwindow,hublot\n")
	runs := [][]string{
		nil, {"--measure", "dice"}, {"--method", "association"}, {"--method", "cascade"}, {"--method", "cascade", "--dict", dict},
		{"--method", "wuxia", "--min-count", "2"}, {"--method", "bicord", "--dict", dict},
	}
	for name := range lexiconMeasures() {
		runs = append(runs, []string{"--method", name})
	}
	for _, flags := range runs {
		r := succeed(t, "", append([]string{"lexicon", src, tgt}, flags...)...)
		if first := firstTranslations(r.stdout); first["window"] != "fenêtre" || first["red"] != "rouge" || first["."] != "" {
			t.Errorf("%v: %v", flags, first)
		}
	}
}

func TestLexiconRows(t *testing.T) {
	src, tgt := tempFile(t, "src", "a\na\na\nb\n"), tempFile(t, "tgt", "x\nx\ny\nz\n")
	links := tempFile(t, "links", strings.Repeat("0-0\n", 4))
	const ax, ay, bz = "a\tx\t2\t0.666667\t2\n", "a\ty\t1\t0.333333\t1\n", "b\tz\t1\t1\t1\n"
	for flags, want := range map[string]string{
		"": ax + ay + bz, "--top=0 --min-prob=0": ax + ay + bz, "--top=1": ax + bz, "--min-prob=0.5": ax + bz,
		"--min-count=2": ax, "--min-score=1.5": ax, "--format=hunalign --top=1": "x @ a\nz @ b\n",
	} {
		if r := succeed(t, "", append([]string{"lexicon", "--links", links, src, tgt}, strings.Fields(flags)...)...); r.stdout != want {
			t.Errorf("%s: got %q, want %q", flags, r.stdout, want)
		}
	}
	r := succeed(t, "a\tx\na\tx\na\ty\nb\tz\n", "lexicon", "--links", links, "--general", tempFile(t, "general.dic", "X @ A\n"), "-")
	if r.stdout != ay+bz || !strings.Contains(r.stderr, "left out 1 entry") {
		t.Errorf("--general: %+v", r)
	}
}

// Each source sentence in turn loses its translation. The sentences are about
// equally long, so only a dictionary tells which.
func TestLearntLexiconFeedsTheAligner(t *testing.T) {
	src, tgt, _ := lexiconFiles(t)
	en := []string{"Open yellow door.\n", "Close empty box.\n", "Paint red window.\n", "Clean wide valve.\n"}
	fr := []string{"Ouvrir porte jaune.\n", "Fermer boîte vide.\n", "Peindre fenêtre rouge.\n", "Nettoyer vanne large.\n"}
	wrongBeads := func(flags ...string) (wrong int) {
		for lost := range en {
			r := succeed(t, "", append([]string{
				"align", "--src", "en", "--tgt", "fr", "--lines", "--format", "beads",
				tempFile(t, "new.en", strings.Join(en, "")), tempFile(t, "new.fr", strings.Join(fr[:lost], "")+strings.Join(fr[lost+1:], "")),
			}, flags...)...)
			beads, err := corpus.ReadBeads(strings.NewReader(r.stdout))
			if err != nil {
				t.Fatal(err)
			}
			for _, b := range beads {
				for _, j := range b.Tgt {
					if j >= lost {
						j++
					}
					if !slices.Contains(b.Src, j) {
						wrong++
					}
				}
			}
		}
		return wrong
	}
	without := wrongBeads()
	for _, name := range []string{"a.tsv", "a.csv", "a.dic", "a.tbx", "a.tsv.gz"} {
		dict := filepath.Join(t.TempDir(), name)
		succeed(t, "", "lexicon", "--src", "en", "--tgt", "fr", "-o", dict, src, tgt)
		if with := wrongBeads("--dict", dict); with > 0 || without == 0 {
			t.Errorf("%d wrong beads with %s, and %d without", with, name, without)
		}
	}
}

func TestLexiconGlossariesHaveExamples(t *testing.T) {
	src, tgt, links := lexiconFiles(t)
	for format, want := range map[string]string{
		"csv":  ",1,16,16,Open red door.,Ouvrir porte rouge.\r\n",
		"rtf":  "Ouvrir porte rouge.",
		"tbx":  `<descrip type="context">Ouvrir porte rouge.</descrip>`,
		"tbx3": "<conceptEntry",
	} {
		if r := succeed(t, "", "lexicon", "--src", "en", "--tgt", "fr", "--links", links, "--format", format, src, tgt); !strings.Contains(r.stdout, want) {
			t.Errorf("%s lacks %q:\n%s", format, want, r.stdout)
		}
	}
}

func TestLexiconFromShards(t *testing.T) {
	c := newLexiconCorpus()
	for _, method := range []string{"links", "association"} {
		lexicon := func(lo, hi int, flags ...string) string {
			src, tgt, links := c.files(t, lo, hi)
			if method == "links" {
				flags = append(flags, "--links", links)
			}
			return succeed(t, "", append([]string{"lexicon", "--method", method, src, tgt}, flags...)...).stdout
		}
		first, second := filepath.Join(t.TempDir(), "first"), filepath.Join(t.TempDir(), "second")
		lexicon(0, 21, "--save-counts", first)
		lexicon(21, 64, "--save-counts", second)
		want := lexicon(0, 64)
		for _, got := range []string{
			lexicon(21, 64, "--counts", first),
			succeed(t, "", "lexicon", "--method", method, "--counts", second, "--counts", first).stdout,
		} {
			if got != want {
				t.Errorf("%s: got\n%swant\n%s", method, got, want)
			}
		}
		if method == "association" {
			fail(t, 1, "counts of links", "lexicon", "--counts", first)
		}
	}
}

func TestLexiconWithSavedModel(t *testing.T) {
	src, tgt, _ := lexiconFiles(t)
	model := filepath.Join(t.TempDir(), "model")
	succeed(t, "", "words", "--save-model", model, src, tgt)
	first := firstTranslations(succeed(t, "Paint yellow box.\tPeindre boîte jaune.\n", "lexicon", "--model", model, "-").stdout)
	if len(first) != 3 || first["yellow"] != "jaune" || first["box"] != "boîte" {
		t.Errorf("got %v", first)
	}
	fail(t, 1, "other way round", "lexicon", "--model", model, tgt, src)
	fail(t, 1, "corpus.en", "lexicon", "--model", src, src, tgt)
}

func TestLexiconOnLemmas(t *testing.T) {
	src, tgt := tempFile(t, "src", "ice creams\nice cream\ndoors\n"), tempFile(t, "tgt", "glaces\nglace\nportes\n")
	delaf := []string{
		"lexicon", "--method", "dice", src, tgt,
		"--delaf", tempFile(t, "en.dic", "doors,door.N:p\nice cream,.N:s\nice creams,ice cream.N:p\n"),
		"--tgt-delaf", tempFile(t, "fr.dic", "glaces,glace.N:fp\n"), "--tgt-delaf", tempFile(t, "more.dic", "portes,porte.N:fp\n"),
	}
	if r := succeed(t, "", append(delaf, "--compounds")...); r.stdout != "ice cream\tglace\t1\t0\t2\ndoor\tporte\t1\t0\t1\n" {
		t.Errorf("DELAF: %q", r.stdout)
	}
	if first := firstTranslations(succeed(t, "", append(delaf, "--forms")...).stdout); first["doors"] != "portes" {
		t.Errorf("--forms: %v", first)
	}
	conllu := func(name string, words ...string) string {
		var text strings.Builder
		for _, w := range words {
			fmt.Fprintf(&text, "1\t%ss\t%[1]s\tNOUN\t_\t_\t0\troot\t_\t_\n\n", w)
		}
		return tempFile(t, name, text.String())
	}
	en, fr := conllu("en.conllu", "door", "cream"), conllu("fr.conllu", "porte", "glace")
	if first := firstTranslations(succeed(t, "", "lexicon", "--method", "cascade", en, fr).stdout); first["door"] != "porte" {
		t.Errorf("CoNLL-U: %v", first)
	}
	if first := firstTranslations(succeed(t, "", "lexicon", "--method", "dice", "--tagger", en, "--tgt-tagger", fr, src, tgt).stdout); first["door"] != "porte" {
		t.Errorf("--tagger: %v", first)
	}
	fail(t, 2, "two such files", "lexicon", en, tgt)
	fail(t, 1, "line 2", "lexicon", "--delaf", tempFile(t, "bad.dic", "a,.N\nb\n"), src, tgt)
}

func TestLexiconFromComparableTexts(t *testing.T) {
	src := tempFile(t, "src", "the baker sells bread\nthe pilot flies planes\nflour makes bread\n")
	tgt := tempFile(t, "tgt", "les avions ont un aviateur\nun boulanger aime le pain\n")
	dict := tempFile(t, "dict.tsv", "bread\tpain\nplanes\tavions\n")
	for _, method := range []string{"comparable", "fungyee"} {
		r := succeed(t, "", "lexicon", "--method", method, "--dict", dict, "--min-count", "1", src, tgt)
		if !strings.Contains(r.stdout, "baker\tboulanger\t") || strings.Contains(r.stdout, "baker\taviateur\t") {
			t.Errorf("%s:\n%s", method, r.stdout)
		}
		fail(t, 1, "check that it translates from the source", "lexicon", "--method", method, "--dict", dict, tgt, src)
	}
}

func TestLexiconErrors(t *testing.T) {
	src, tgt, links := lexiconFiles(t)
	for want, flags := range map[string][]string{
		"association":        {"--method", "magic"},
		"loglikelihood":      {"--measure", "magic"},
		"tbx3":               {"--format", "magic"},
		"give --dict":        {"--method", "bicord"},
		"no use for --links": {"--method", "wuxia", "--links", links},
		"negative":           {"--top", "-1"},
		"from 0 to 1":        {"--min-prob", "5"},
		"no probabilities":   {"--min-prob", "0.5", "--measure", "dice"},
		"needs --delaf":      {"--compounds"},
	} {
		fail(t, 2, want, append([]string{"lexicon", src, tgt}, flags...)...)
	}
	fail(t, 2, "SRC and TGT", "lexicon")
	fail(t, 2, "give --src and --tgt", "lexicon", "--format", "tbx", tempFile(t, "src", "a\n"), tempFile(t, "tgt", "b\n"))

	empty, binary := tempFile(t, "empty", ""), tempFile(t, "binary", "\x00\x01\xff\xfe\x80\n")
	kept := tempFile(t, "kept.tsv", "old")
	for want, args := range map[string][]string{
		"missing":   {src, filepath.Join(t.TempDir(), "missing")},
		"empty":     {empty, empty},
		"short":     {src, tempFile(t, "short", "one line\n")},
		"binary":    {binary, binary},
		"binary:":   {"--general", binary, src, tgt},
		"counts":    {"--counts", src},
		"line 1":    {"--links", tempFile(t, "links", "9-9\n"), src, tgt},
		"each pair": {"--links", empty, src, tgt},
	} {
		fail(t, 1, want, append([]string{"lexicon", "-o", kept}, args...)...)
	}
	if got := contents(t, kept); got != "old" {
		t.Errorf("a failed run left %q", got)
	}
}
