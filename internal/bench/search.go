package main

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/bitext/bitext/internal/gold"
)

// searchSuite measures indexing, phrase search and fuzzy matching, beside SQLite
// FTS5 and SYSTRAN's fuzzy-match.
func searchSuite(b *bench) {
	if b.wanted("hansard") {
		b.searchHansard()
	}
	if b.wanted("kyoto") {
		b.searchKyoto()
	}
}

// searchLines returns the lines of one of the large corpora.
func (b *bench) searchLines(name string) []string {
	data, err := gold.ReadFile(b.path("scale", name), io.ReadAll)
	b.check(err)
	return strings.Split(strings.TrimSuffix(string(data), "\n"), "\n")
}

func (b *bench) searchFile(name string, lines []string) string {
	return b.file(name, strings.Join(lines, "\n")+"\n")
}

// searchRow measures a job, and counts the rows that it prints.
func (b *bench) searchRow(task, program, stdin string, args ...string) {
	u := b.measure(job{Args: args, Stdin: stdin, Stdout: b.temp("rows")})
	out, err := os.ReadFile(b.temp("rows"))
	b.check(err)
	row(u, task, program, fmt.Sprint(bytes.Count(out, []byte("\n"))))
}

func (b *bench) searchHansard() {
	const fuzzyMatch = "FuzzyMatch-cli"
	sqlite, systran := b.has("sqlite3"), b.has(fuzzyMatch)
	en, fr := b.searchLines("hansard.en.gz"), b.searchLines("hansard.fr.gz")
	src, tgt, index := b.searchFile("hansard.en", en), b.searchFile("hansard.fr", fr), b.temp("hansard.idx")
	table("Search in the Hansards", "task", "program", "rows")

	b.searchRow("index", "bitext", "", b.bitext, "index", "--tokenized", "--no-links", "-o", index, src, tgt)
	if sqlite {
		var rows strings.Builder
		for i := range en {
			rows.WriteString(en[i] + "\x1f" + fr[i] + "\x1e")
		}
		script := fmt.Sprintf(".open --new %q\ncreate virtual table tm using fts5(src, tgt);\n.import --ascii %q tm\n",
			b.temp("hansard.db"), b.file("hansard.rows", rows.String()))
		b.searchRow("index", "SQLite FTS5", b.file("index.sql", script), "sqlite3")
	}
	if systran {
		b.searchRow("index", "fuzzy-match", "", fuzzyMatch, "-c", src+","+tgt, "--add-target", "-p", "cas")
	}

	b.searchRow("200 phrases", "bitext", "", b.bitext, "search", "--queries", b.path("scale", "hansard.phrases"), index)
	if sqlite {
		var script strings.Builder
		for i, phrase := range b.searchLines("hansard.phrases") {
			fmt.Fprintf(&script, "select %d, rowid, src, tgt from tm where tm match 'src:\"%s\"';\n", i+1, strings.ReplaceAll(phrase, "'", "''"))
		}
		b.searchRow("200 phrases", "SQLite FTS5", b.file("search.sql", script.String()), "sqlite3", b.temp("hansard.db"))
	}

	for _, percent := range []string{"70", "50"} {
		task, sentences := "1,000 sentences at "+percent+"%", b.path("scale", "hansard.queries")
		b.searchRow(task, "bitext", sentences, b.bitext, "match", "--min", percent, index)
		if systran {
			b.searchRow(task, "fuzzy-match", sentences, fuzzyMatch, "-i", src+".fmi", "-a", "match", "-f", "0."+percent, "-N", "2")
		}
	}
}

// searchKyoto shows how the costs grow, on Japanese text that is not tokenised.
// The queries are the same at each size, and come from the corpus.
func (b *bench) searchKyoto() {
	ja, en := b.searchLines("kyoto.ja.gz"), b.searchLines("kyoto.en.gz")
	var sentences, phrases []string
	for i := range 1000 {
		sentence := ja[i*(len(ja)/1000)]
		if sentences = append(sentences, sentence); len([]rune(sentence)) > 12 && len(phrases) < 200 {
			phrases = append(phrases, string([]rune(sentence)[3:7]))
		}
	}
	table("Search in the Kyoto corpus", "task", "pairs", "rows")
	for _, n := range []int{len(ja) / 100, len(ja) / 10, len(ja)} {
		size, index := fmt.Sprint(n), b.temp("kyoto.idx")
		b.searchRow("index", size, "", b.bitext, "index", "--no-links", "-o", index, b.searchFile("kyoto.ja", ja[:n]), b.searchFile("kyoto.en", en[:n]))
		b.searchRow("200 phrases", size, b.searchFile("phrases", phrases), b.bitext, "search", "--literal", "--queries", "-", index)
		b.searchRow("1,000 sentences at 70%", size, b.searchFile("sentences", sentences), b.bitext, "match", index)
	}
}
