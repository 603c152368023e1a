package capture_test

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/language"
	"pgregory.net/rapid"

	"github.com/bitext/bitext/corpus/capture"
	"github.com/bitext/bitext/corpus/corpustest"
)

const wrapped = `Article 1

The keeper of the lock shall open the gates to any vessel that sounds
its horn twice, by day or by night, and shall enter its name in the
book, which is kept with the other papers of the canal company in /
srv. Nobody else may write in /srv or read what the keeper has put in
it before the end of the season.

2.1. Fees

  * Barges pay by the ton, unless they are empty or carry only sand
    for the banks.
      - Rafts go free.
  * Yachts pay double.

# This comment is long enough to have been wrapped by the person who
# wrote it.
# ls /srv
`

const grid = `+------+-----------+
| Boat | Fee for a |
|      | passage   |
+------+-----------+
| Raft | none      |
+------+-----------+
`

const pageText = `The water rises slowly in the chamber while the crew holds the lines
and the keeper watches the marks that are painted on the upper gate
`

func TestPlainText(t *testing.T) {
	const (
		headline = "Lock closed for a week after being hit by a tug"
		lead     = "Boats will have to wait at the lower basin while the company mends the gate, its keeper said on Monday."
	)
	oneLine := strings.Join(strings.Fields(pageText), " ")
	checkOutlines(t, "a.txt", map[string]string{
		wrapped: `h0 Article 1
The keeper of the lock shall open the gates to any vessel that sounds its horn twice, by day or by night, and shall enter its name in the ` +
			`book, which is kept with the other papers of the canal company in /srv. Nobody else may write in /srv or read what the keeper has put in ` +
			`it before the end of the season.
h2 2.1. Fees
i1 * Barges pay by the ton, unless they are empty or carry only sand for the banks.
i2 - Rafts go free.
i1 * Yachts pay double.
# This comment is long enough to have been wrapped by the person who wrote it.
# ls /srv`,
		"Locks\n=====\nA paragraph a line. It has two sentences.\nAnother one.\n": "h1 Locks\nA paragraph a line. It has two sentences.\nAnother one.",
		headline + "\n" + lead + "\n": "h0 " + headline + "\n" + lead,
		grid:                          "c0 Boat\nc0 Fee for a passage\nc0 Raft\nc0 none",
		"Boat\tFee\nRaft\tnone\n":     "c0 Boat\nc0 Fee\nc0 Raft\nc0 none",
		pageText + "\n1\n\funtil the levels are equal.\n\n2\n\f": oneLine + " until the levels are equal.\n1\n2",
		"この文書は運河の水門を開ける方法について説明しており、詳しくは「\nLock」の章を読んでから水門の係員に連絡をしてくださいますようお願\nいします。\n": "この文書は運河の水門を開ける方法について説明しており、詳しくは「Lock」の章を読んでから水門の係員に連絡をしてくださいますようお願いします。",
	})
}

func TestHeadersThatDifferBySection(t *testing.T) {
	sections := []string{"Opening the gates", "Fees for barges", "Winter work", "Lost property", "Night passages"}
	for name, header := range map[string]func(page int, section string) string{
		"the number after":  func(p int, s string) string { return fmt.Sprintf("On %s %d", s, p+17) },
		"the number before": func(p int, s string) string { return fmt.Sprintf("%d On %s", p+17, s) },
		"the number below":  func(p int, s string) string { return fmt.Sprintf("On %s\n\n%d", s, p+17) },
		"the title alone":   func(_ int, s string) string { return strings.ToUpper(s) },
	} {
		var text strings.Builder
		for p, s := range sections {
			fmt.Fprintf(&text, "%s\n\nThe water of basin %c rises slowly while the crew holds the lines\n", s, 'A'+p)
			fmt.Fprintf(&text, "and the keeper of basin %c watches the marks on the upper gate\n\f", 'A'+p)
			fmt.Fprintf(&text, "%s\n\nuntil level %c is reached.\n\n", header(p, s), 'A'+p)
		}
		if got := outline(must(read("a.txt", text.String()))); strings.Count(got, "upper gate until level") != len(sections) {
			t.Errorf("%s: a header cuts a sentence:\n%s", name, got)
		}
	}
}

func TestLines(t *testing.T) {
	doc := must(capture.Reader{Format: capture.Lines}.Read(strings.NewReader("One. Two.\r\n\r\nThree\r\n"), "", language.Und))
	if len(doc.Sentences) != 3 || doc.Sentence(0) != "One. Two." || doc.Sentence(1) != "" {
		t.Errorf("%+v", doc)
	}
}

func squeezed(s string) string { return strings.Join(strings.Fields(s), "") }

func checkVerbatim(t interface{ Fatalf(string, ...any) }, text string) {
	doc, err := capture.Reader{Format: capture.Text, Verbatim: true}.Read(strings.NewReader(text), "", language.Und)
	if err == nil && text != "" && text[0] < 0xFE && squeezed(doc.Text) != squeezed(strings.TrimPrefix(text, "\uFEFF")) {
		t.Fatalf("%.2000q becomes %.2000q", text, doc.Text)
	}
}

func TestVerbatimKeepsEveryCharacter(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		part := rapid.OneOf(corpustest.Text(), rapid.SampledFrom(strings.SplitAfter(wrapped+grid+pageText+"\f\n1\n===\n", "\n")))
		checkVerbatim(t, strings.Join(rapid.SliceOf(part).Draw(t, "parts"), ""))
	})
}

func FuzzText(f *testing.F) { fuzz(f, "a.txt", asIs, wrapped, grid, pageText+"1\n\fa-\nb") }

func FuzzVerbatim(f *testing.F) {
	f.Add(wrapped + grid)
	f.Fuzz(func(t *testing.T, text string) { checkVerbatim(t, text) })
}
