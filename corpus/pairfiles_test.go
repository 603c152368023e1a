package corpus_test

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"iter"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/language"
	"pgregory.net/rapid"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/corpus/corpustest"
)

type pairStream = iter.Seq2[corpus.Pair, error]

// flat is what a format of one pair a line keeps of a segment.
func flat(s string) string {
	return strings.NewReplacer("\r\n", " ", "\n", " ", "\t", " ", "\f", " ", "\u2028", " ").Replace(s)
}

type pairFormat struct {
	read  func(io.Reader, language.Tag, language.Tag) pairStream
	write func(io.Writer, pairStream) error
	keeps func(corpus.Pair) corpus.Pair
}

func pairFormats() map[string]pairFormat {
	all := func(p corpus.Pair) corpus.Pair { return p }
	return map[string]pairFormat{
		"jsonl": {corpus.ReadJSONL, corpus.WriteJSONL, all},
		"csv":   {corpus.ReadCSV, corpus.WriteCSV, all},
		"tsv": {corpus.ReadTSV, corpus.WriteTSV, func(p corpus.Pair) corpus.Pair {
			return corpus.Pair{Src: flat(p.Src), Tgt: flat(p.Tgt), Confidence: p.Confidence}
		}},
		"fastalign": {
			func(r io.Reader, _, _ language.Tag) pairStream { return corpus.ReadFastAlign(r) }, corpus.WriteFastAlign,
			func(p corpus.Pair) corpus.Pair {
				return corpus.Pair{Src: strings.TrimSpace(flat(p.Src)), Tgt: strings.TrimSpace(flat(p.Tgt))}
			},
		},
	}
}

// awkwardPairs generates pairs with every field, and texts that look like a format's own syntax.
func awkwardPairs() *rapid.Generator[[]corpus.Pair] {
	syntax := rapid.SampledFrom([]string{`"`, `""`, "'", "=", "-", "@", ",", ";", "|", "|||", " ", "\n", "a", "en", "de", "source", "target", "# ", "\uFEFF"})
	text := rapid.OneOf(corpustest.Text(), rapid.Map(rapid.SliceOfN(syntax, 0, 5), func(s []string) string { return strings.Join(s, "") }))
	return rapid.SliceOfN(rapid.Custom(func(t *rapid.T) corpus.Pair {
		return corpus.Pair{
			ID: text.Draw(t, "id"), Src: text.Draw(t, "src"), Tgt: text.Draw(t, "tgt"), Doc: text.Draw(t, "doc"),
			Confidence: float64(rapid.IntRange(0, 10_000).Draw(t, "confidence")) / 10_000,
			Shape:      corpus.Shape{Src: rapid.IntRange(0, 2).Draw(t, "m"), Tgt: rapid.IntRange(0, 2).Draw(t, "n")},
		}
	}), 0, 4)
}

func TestPairsReadBack(t *testing.T) {
	for name, f := range pairFormats() {
		t.Run(name, rapid.MakeCheck(func(t *rapid.T) {
			want := awkwardPairs().Draw(t, "pairs")
			var b bytes.Buffer
			if err := f.write(&b, corpus.Stream(want)); err != nil {
				t.Fatal(err)
			}
			for i, p := range want {
				want[i] = f.keeps(p)
			}
			file := b.String()
			got, err := corpus.Collect(f.read(&b, language.Und, language.Und))
			if diff := cmp.Diff(want, got, corpustest.Equate()); err != nil || diff != "" {
				t.Fatalf("%q: %v\n%s", file, err, diff)
			}
		}))
	}
}

func TestLinesReadBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := awkwardPairs().Draw(t, "pairs")
		var src, tgt bytes.Buffer
		if err := corpus.WriteLines(&src, &tgt, corpus.Stream(want)); err != nil {
			t.Fatal(err)
		}
		for i, p := range want {
			want[i] = corpus.Pair{Src: flat(p.Src), Tgt: flat(p.Tgt)}
		}
		got, err := corpus.Collect(corpus.ReadLines(&src, &tgt))
		if diff := cmp.Diff(want, got, corpustest.Equate()); err != nil || diff != "" {
			t.Fatal(err, diff)
		}
	})
}

func TestUnequalLines(t *testing.T) {
	read := func(src, tgt string) ([]corpus.Pair, error) {
		return corpus.Collect(corpus.ReadLines(strings.NewReader(src), strings.NewReader(tgt)))
	}
	if got, err := read("a\nb\n\n\n", "x\r\ny"); len(got) != 2 || err != nil {
		t.Errorf("blank lines at the end: %v, %v", got, err)
	}
	if _, err := read("a\nb\n", "x\ny\n\nz\n"); !errors.Is(err, corpus.ErrLineCounts) || !strings.HasSuffix(err.Error(), "has 2 and the target has 4") {
		t.Errorf("unequal files: %v", err)
	}
	if _, err := read("a\nb\n", "x\n\xE9\n"); !errors.Is(err, corpus.ErrEncoding) || !strings.HasPrefix(err.Error(), "the target: line 2") {
		t.Errorf("a stray byte: %v", err)
	}
}

func TestNoCellIsAFormula(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var b bytes.Buffer
		if err := corpus.WriteCSV(&b, corpus.Stream(awkwardPairs().Draw(t, "pairs"))); err != nil {
			t.Fatal(err)
		}
		rows, err := csv.NewReader(&b).ReadAll()
		if err != nil {
			t.Fatal(err)
		}
		for _, row := range rows {
			for _, cell := range row {
				if strings.IndexAny(strings.TrimLeft(cell, " "), "=+-@\t\r") == 0 {
					t.Fatalf("the cell %q would run", cell)
				}
			}
		}
	})
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	want := []corpus.Pair{{Src: `Say "yes", then go`, Tgt: "Sag ja; geh"}, {Src: "Tea", Tgt: "Tee"}}
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("\"Say \"\"yes\"\", then go\"\tSag ja; geh\r\nTea\tTee\r\n")
	for _, c := range []struct{ format, file string }{
		{"tsv", "\uFEFFSay \"yes\", then go\tSag ja; geh\r\n\r\n\t\r\nTea\tTee"},
		{"tsv", "Say \"yes\", then go\tSag ja; geh\t\rTea\tTee\t\r"},
		{"tsv", utf16},
		{"tsv", "My memory\n\nFrench\tGerman\tEnglish\tNote\nDis oui\tSag ja; geh\tSay \"yes\", then go\tfine\nThé\tTee\tTea\n"},
		{"csv", "\"Say \"\"yes\"\", then go\",Sag ja; geh\nTea,Tee\n"},
		{"csv", "Export;;\r\nTARGET;Source text;\r\n\"Sag ja; geh\";\"Say \"\"yes\"\", then go\";\r\n;;\r\nTee;Tea;\r\n"},
		{"csv", "sep=;\nde_DE;en_GB\n\"Sag ja; geh\"; \"Say \"\"yes\"\", then go\"\nTee;Tea\n"},
		{"csv", "Say \"yes\", then go\tSag ja; geh\nTea\tTee\n"},
		{"csv", "source, target\n\"Say \"\"yes\"\", then go\", Sag ja; geh\nTea, Tee\n"},
		{"fastalign", "Say \"yes\", then go||| Sag ja; geh\r\n\n Tea  |||Tee"},
		{"jsonl", "\uFEFF" + `{"source": "Say \"yes\", then go", "target": "Sag ja; geh"}` + "\r\n\r\n" + `{"SRC": "Tea", "TGT": "Tee"}`},
		{"jsonl", `{"translation": {"de": "Sag ja; geh", "en": "Say \"yes\", then go"}}` + "\n" + `{"de": "Tee", "en": "Tea", "fr": "Thé"}`},
		{"jsonl", `{"de": "Sag ja; geh", "en-GB": "Say \"yes\", then go"}` + "\n" + `{"de": "Tee", "en-US": "Tea"}`},
	} {
		got, err := corpus.Collect(pairFormats()[c.format].read(strings.NewReader(c.file), language.English, language.German))
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%s %q: %v\n%s", c.format, c.file, err, diff)
		}
	}
}

func TestStoredPairsOpen(t *testing.T) {
	want := []corpus.Pair{{ID: "1", Src: "=One.\vTwo.", Tgt: "Eins, zwei.", Confidence: 0.75, Shape: corpus.Shape{Src: 2, Tgt: 1}, Doc: "mill.txt"}, {Tgt: "Drei."}}
	for _, format := range []string{"csv", "jsonl"} {
		f, err := corpus.Open("testdata/pairs." + format)
		if err != nil {
			t.Fatal(err)
		}
		defer f.Close()
		got, err := corpus.Collect(pairFormats()[format].read(f, language.Und, language.Und))
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Error(format, err, diff)
		}
	}
}

func TestLooseJSON(t *testing.T) {
	const file = `{"id": 7, "src": "a", "tgt": null, "confidence": "0.5", "doc": 12, "shape": [1]}` + "\n" + `{"source": null, "target": "b", "id": null}`
	got, err := corpus.Collect(corpus.ReadJSONL(strings.NewReader(file), language.Und, language.Und))
	if diff := cmp.Diff([]corpus.Pair{{ID: "7", Src: "a", Confidence: 0.5, Doc: "12"}, {Tgt: "b"}}, got); err != nil || diff != "" {
		t.Error(err, diff)
	}
}

func TestFaultyPairFiles(t *testing.T) {
	for _, c := range []struct{ format, file, want string }{
		{"tsv", "a\tb\nc\td\nalone\n", `line 3: "alone" is one cell`},
		{"tsv", "a\tb\nc\td\te\n", "line 2: the row has more than two cells of text"},
		{"tsv", "a\tb\nc\t\xE9\n", "line 2, column 3: not valid UTF-8"},
		{"tsv", "en\tfr\na\tb\n", "no text in de; the languages are en, fr"},
		{"csv", "source,target\n\"a\nb\",c\nd,e,f\n", "line 4: the row has 3 cells, but the header has 2"},
		{"csv", "source,target\na,\"b\nc,d\n", "line 2: a quoted cell is never closed"},
		{"csv", "source,target\n\"a\" b,c\n", "line 2: text follows the closing quotation mark"},
		{"fastalign", "a ||| b\nc | d\n", "line 2: \"c | d\" has no |||"},
		{"fastalign", "a ||| b ||| c\n", "more than one |||"},
		{"jsonl", "{\"src\": \"a\", \"tgt\": \"b\"}\n{\"src\": \"a\",\n", "line 2: not an object"},
		{"jsonl", `[{"src": "a", "tgt": "b"}]`, "jq -c"},
		{"jsonl", `{"text": "a"}`, `needs the keys "src" and "tgt"`},
		{"jsonl", `{"en": "a", "de": 1}`, `"de" is not a string`},
	} {
		_, err := corpus.Collect(pairFormats()[c.format].read(strings.NewReader(c.file), language.English, language.German))
		if _, ok := errors.AsType[*corpus.ParseError](err); !ok || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s %q: error %v, want %q", c.format, c.file, err, c.want)
		}
	}
}

func TestWritersReportFailures(t *testing.T) {
	broken := errors.New("broken")
	for name, f := range pairFormats() {
		if err := f.write(io.Discard, func(yield func(corpus.Pair, error) bool) { yield(corpus.Pair{}, broken) }); !errors.Is(err, broken) {
			t.Errorf("%s, failing stream: %v", name, err)
		}
		r, w := io.Pipe()
		r.CloseWithError(broken)
		if err := f.write(w, corpus.Stream([]corpus.Pair{{Src: "a"}})); !errors.Is(err, broken) {
			t.Errorf("%s, failing file: %v", name, err)
		}
	}
}

// FuzzPairFiles checks that whatever any format reads, every format can write and read again.
func FuzzPairFiles(f *testing.F) {
	f.Add("title\nen;de;score\n\"a\"\"\";'=b;0,5\n")
	f.Add("a\tb ||| c\t0.5\r\n")
	f.Add(`{"id":1,"translation":{"en":"a\u0000","de":"b"},"shape":"2:1"}`)
	f.Fuzz(func(t *testing.T, file string) {
		for from, reader := range pairFormats() {
			pairs, _ := corpus.Collect(reader.read(strings.NewReader(file), language.Und, language.Und))
			for i := range pairs {
				pairs[i].ID = "p" // A row with nothing in it is not read.
			}
			for to, f := range pairFormats() {
				var b bytes.Buffer
				if err := f.write(&b, corpus.Stream(pairs)); err != nil {
					t.Fatal(err)
				}
				if again, err := corpus.Collect(f.read(&b, language.Und, language.Und)); err != nil || len(again) != len(pairs) {
					t.Fatalf("%s to %s: %q became %q, %v", from, to, fieldsOf(pairs), fieldsOf(again), err)
				}
			}
		}
	})
}

func fieldsOf(pairs []corpus.Pair) (texts []string) {
	for _, p := range pairs {
		texts = append(texts, p.Src, p.Tgt)
	}
	return texts
}

func TestTablesKeepQuotedAndEmptyPairs(t *testing.T) {
	quoted := corpus.Pair{Src: `"Say ""yes"""`, Tgt: "Sag ja", Confidence: 0.5}
	for _, want := range [][]corpus.Pair{{quoted}, {{}, {Src: " "}, quoted}, append(slices.Repeat([]corpus.Pair{{Src: "a", Tgt: "b"}}, 20_000), quoted)} {
		for _, name := range []string{"csv", "tsv"} {
			var b bytes.Buffer
			f := pairFormats()[name]
			if err := f.write(&b, corpus.Stream(want)); err != nil {
				t.Fatal(err)
			}
			if got, err := corpus.Collect(f.read(&b, language.Und, language.Und)); err != nil || !slices.Equal(want, got) {
				t.Errorf("%s of %d pairs: read %d, %v", name, len(want), len(got), err)
			}
		}
	}
}

func TestTablesOfOtherPrograms(t *testing.T) {
	for file, want := range map[string]corpus.Pair{
		"source,target\n'-v' is unknown,'=1\n":           {Src: "'-v' is unknown", Tgt: "=1"},
		"source\ttarget\n\"a\nb \"\"c\"\"\"\t\"x\ty\"\n": {Src: "a\nb \"c\"", Tgt: "x\ty"},
	} {
		if got, err := corpus.Collect(corpus.ReadCSV(strings.NewReader(file), language.Und, language.Und)); err != nil || !slices.Equal(got, []corpus.Pair{want}) {
			t.Errorf("%q: got %v, %v", file, got, err)
		}
	}
}

func TestHeadingsInOtherLanguages(t *testing.T) {
	for _, file := range []string{"Deutsch;Englisch\nJa;Yes", "Zieltext;Ausgangstext\nJa;Yes", "Source;Cible\nYes;Ja"} {
		got, err := corpus.Collect(corpus.ReadCSV(strings.NewReader(file), language.English, language.German))
		if err != nil || !slices.Equal(got, []corpus.Pair{{Src: "Yes", Tgt: "Ja"}}) {
			t.Errorf("%q: got %v, %v", file, got, err)
		}
	}
}

func TestJSONTakesTheRightKeys(t *testing.T) {
	for _, row := range []string{
		`{"en": "Yes", "de": "Ja"}`,
		`{"id": 1, "translation": {"en": "Yes", "de": "Ja"}}`,
		`{"src": "en", "tgt": "de", "src_text": "Yes", "tgt_text": "Ja"}`,
		`{"source": "wiki", "source_text": "Yes", "target_text": "Ja"}`,
	} {
		got, err := corpus.Collect(corpus.ReadJSONL(strings.NewReader(row), language.Und, language.Und))
		if err != nil || got[0].Src != "Yes" || got[0].Tgt != "Ja" {
			t.Errorf("%s: got %v, %v", row, got, err)
		}
	}
}
