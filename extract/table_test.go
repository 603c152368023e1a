package extract_test

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/language"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/extract"
)

// dictionary makes a table of entries written "source=target".
func dictionary(rows ...string) *extract.Table {
	var entries []extract.Entry
	for _, row := range rows {
		src, tgt, _ := strings.Cut(row, "=")
		entries = append(entries, extract.Entry{Src: src, Tgt: tgt})
	}
	return extract.NewTable(entries)
}

// list is the reverse of dictionary, with "|" between entries.
func list(t *extract.Table) string {
	var rows []string
	for e := range t.All() {
		rows = append(rows, e.Src+"="+e.Tgt)
	}
	return strings.Join(rows, "|")
}

func TestNewTable(t *testing.T) {
	table := extract.NewTable([]extract.Entry{
		{Src: "Bank", Tgt: "rive", Score: 1, Count: 1}, {Src: "l'eau de vie", Tgt: "brandy"}, {Src: " ", Tgt: "x"},
		{Src: "bank", Tgt: "banque", Score: 2}, {Src: "BANK", Tgt: "Banque"}, {Src: "shore", Tgt: "rive", Score: 3, Count: 3},
	})
	if got, want := list(table), "bank=banque|Bank=rive|l'eau de vie=brandy|shore=rive"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if len(table.Lookup("baNk")) != 2 || len(table.Lookup("l' eau de vie")) != 1 || table.Lookup("eau") != nil || table.MaxWords() != 5 {
		t.Errorf("wrong look-ups, or MaxWords = %d", table.MaxWords())
	}
	want := []extract.Entry{{Src: "rive", Tgt: "shore", Score: 3, Prob: 0.75, Count: 3}, {Src: "rive", Tgt: "Bank", Score: 1, Prob: 0.25, Count: 1}}
	if diff := cmp.Diff(want, table.Reverse().Lookup("rive")); diff != "" {
		t.Errorf("reversed (-want +got):\n%s", diff)
	}
	if got := list(table.Filter(func(e extract.Entry) bool { return e.Score > 1 })); got != "bank=banque|shore=rive" {
		t.Errorf("filtered: %s", got)
	}
	if got := list(extract.GlossaryTable(table.Glossary())); got != strings.ToLower(list(table)) {
		t.Errorf("through a glossary: %s", got)
	}
}

func TestEmptyTables(t *testing.T) {
	for _, table := range []*extract.Table{nil, {}, extract.NewTable(nil)} {
		if table.Len()+table.MaxWords()+table.Reverse().Len()+len(table.Lookup("a"))+len(table.Glossary()) != 0 {
			t.Errorf("%#v is not empty", table)
		}
	}
}

func read(text string) (*extract.Table, []*corpus.ParseError, error) {
	return extract.ReadTable(strings.NewReader(text), language.English, language.German)
}

func TestReadTableAsSaved(t *testing.T) {
	const tsv, want = "door\tTür\nice cream\tEis\ndog\tHund\ndog\tKöter\n", "door=Tür|ice cream=Eis|dog=Hund|dog=Köter"
	with := func(old, new string) string { return strings.ReplaceAll(tsv, old, new) }
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(tsv)
	for name, text := range map[string]string{
		"plain":             tsv,
		"Windows":           "\uFEFF" + with("\n", "\r\n"),
		"UTF-16":            utf16,
		"commas":            with("\t", ","),
		"semicolons":        with("\t", ";"),
		"padding":           with("\t", " \t ") + "\n\t\n",
		"notes":             with("\n", "\tsee, also; this\n"),
		"comment":           "# Glossary\n" + tsv,
		"title":             "Our words\n\nSource\tTarget\n" + tsv,
		"second column":     "\t" + with("\n", "\n\t"),
		"numbered rows":     "1,door,Tür\n2,ice cream,Eis\n3,dog,Hund\n4,dog,Köter",
		"alternatives":      with("\ndog\tKöter", "; Köter"),
		"languages":         "Deutsch;French;EN\nTür;porte;door\nEis;glace;ice cream\nHund;chien;dog\nKöter;cabot;dog",
		"ranked by counts":  "source,target,count\ndoor,Tür,1\nice cream,Eis,1\ndog,Köter,2\ndog,Hund,9",
		"decimal commas":    "door;Tür;1\nice cream;Eis;1\ndog;Köter;0,25\ndog;Hund;0,5",
		"hunalign":          "Tür @ door\nEis @ ice cream\n\nHund @ dog\r\nKöter @ dog",
		"grouped counts":    "source;target;count\ndoor;Tür;1\nice cream;Eis;1\ndog;Köter;999\ndog;Hund;1.200",
		"grouped scores":    "door\tTür\t1\nice cream\tEis\t1\ndog\tKöter\t1\u00a0500,5\ndog\tHund\t1,500.75",
		"wide digits":       "door,Tür,１\nice cream,Eis,１\ndog,Köter,０．５\ndog,Hund,２",
		"no-break spaces":   "Tür @ door\nEis\u00a0@\u00a0ice\u00a0cream\nHund @ dog\nKöter @ dog",
		"hunalign, comment": "# for hunalign\nTür @ door\nEis @ ice cream\nHund @ dog\nKöter @ dog",
	} {
		if table, rejected, err := read(text); list(table) != want || rejected != nil || err != nil {
			t.Errorf("%s: %s, rejected %v, error %v", name, list(table), rejected, err)
		}
	}
	if table, _, err := read("door Tür\ndog Hund\n"); list(table) != "door=Tür|dog=Hund" {
		t.Errorf("with spaces: %s, error %v", list(table), err)
	}
}

func TestReadTableCountsRejectedRows(t *testing.T) {
	var text strings.Builder
	for i, word := range strings.Fields("one two three four five six seven eight nine ten") {
		text.WriteString(word + "\t" + strings.Fields("eins zwei drei vier fünf sechs sieben acht neun zehn")[i] + "\n")
	}
	table, rejected, err := read(text.String() + "eleven\n\tzwölf\n")
	if err != nil || table.Len() != 10 || len(rejected) != 2 || rejected[1].Error() != `line 12: "zwölf" has no other side` {
		t.Errorf("%d entries, rejected %v, error %v", table.Len(), rejected, err)
	}
	if table, _, err := read(""); err != nil || table.Len() != 0 {
		t.Errorf("an empty file gave %v", err)
	}
}

func TestReadTableErrors(t *testing.T) {
	for text, want := range map[string]string{
		"door\ndog\ncat\tKatze\n":   "line 1: \"door\" has no other side, like most rows",
		"dog\tHund\ndoor\tT\xfcr\n": "line 2, column 7: not valid UTF-8",
		"Hund @ dog\nT\xfcr @ door": "line 2, column 2: not valid UTF-8",
		"the\t120\nof\t77\n":        "line 1: the second column holds numbers",
		"en,fr\ndoor,porte":         "no text in de",
		"a,b\nc,\"d\ne,f":           "line 2: a quoted cell is never closed",
	} {
		if _, _, err := read(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: error %v, want %s", text, err, want)
		}
	}
	broken := errors.New("broken disk")
	if _, _, err := extract.ReadTable(iotest.ErrReader(broken), language.Und, language.Und); !errors.Is(err, broken) {
		t.Errorf("a failed read gave %v", err)
	}
}

func TestWriteTable(t *testing.T) {
	entries := []extract.Entry{
		{Src: "=SUM(A1)", Tgt: `"x", y; z`, Score: -2.5, Prob: 0.125, Count: 7},
		{Src: "# sign", Tgt: "Raute", Score: 1e-7}, {Src: "1", Tgt: "eins"},
	}
	for name, write := range map[string]func(io.Writer, *extract.Table) error{"TSV": extract.WriteTSV, "CSV": extract.WriteCSV} {
		var b bytes.Buffer
		if err := write(&b, extract.NewTable(entries)); err != nil {
			t.Fatal(err)
		}
		table, _, err := read(b.String())
		if diff := cmp.Diff(entries, slices.Collect(table.All())); diff != "" || name == "CSV" && !strings.Contains(b.String(), "\n'=SUM") {
			t.Errorf("%s: %q, error %v (-want +got):\n%s", name, b.String(), err, diff)
		}
	}
	var b bytes.Buffer
	if err := extract.WriteHunalign(&b, dictionary("ice\ncream=Eis")); err != nil || b.String() != "Eis @ ice cream\n" {
		t.Errorf("hunalign: %q, %v", b.String(), err)
	}
	if err := extract.WriteHunalign(&b, dictionary("at=@")); err == nil {
		t.Error("hunalign: no error for a lone @")
	}
}

func FuzzReadTable(f *testing.F) {
	for _, seed := range []string{"a\tb\t1\nc\td", "en;de\n\"a\";b", "b @ a\n", "a b\n", "1,a,b"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		table, _, err := read(text)
		if err != nil {
			return
		}
		var b bytes.Buffer
		if err := extract.WriteCSV(&b, table); err != nil {
			t.Fatal(err)
		}
		if again, _, err := read(b.String()); list(again) != list(table) {
			t.Fatalf("%q came back as %q, error %v", list(table), list(again), err)
		}
	})
}
