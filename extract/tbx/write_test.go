package tbx_test

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/language"
	"pgregory.net/rapid"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/extract"
	"github.com/bitext/bitext/extract/tbx"
	"github.com/bitext/bitext/internal/gold"
)

type writer func(io.Writer, language.Tag, language.Tag, []extract.Headword) error

func written(t rapid.TB, write writer, glossary []extract.Headword) string {
	t.Helper()
	var b bytes.Buffer
	if err := write(&b, en, de, glossary); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

// glossary has every optional part, and text that each format must escape.
func glossary() []extract.Headword {
	examples := []corpus.Pair{{Src: "Open the <valve> ]]> & wait.", Tgt: `Öffne {das} \Ventil.`}, {Src: "😀 a\vb\x01", Tgt: "שסתום"}}
	return []extract.Headword{
		{Src: "valve", Count: 9, Translations: []extract.Translation{
			{Entry: extract.Entry{Tgt: "Ventil", Score: 12.5, Prob: 0.75, Count: 6}, Examples: examples},
			{Entry: extract.Entry{Tgt: "Hahn", Score: -2, Count: 2}, Examples: examples[:1], New: true},
		}},
		{Src: "gasket"},
		{Src: "=SUM(A1)", Translations: []extract.Translation{{Entry: extract.Entry{Tgt: `"a", b; c`}}}},
	}
}

func TestWrittenTBXIsValid(t *testing.T) {
	schemas := gold.Path(t, "formats", "tbx")
	if _, err := exec.LookPath("jing"); err != nil {
		t.Skip("install jing to validate TBX")
	}
	for schema, write := range map[string]writer{"v2/TBXBasicRNGV02.rng": tbx.Write, "v3/TBXcoreStructV03.rng": tbx.WriteV3} {
		name := filepath.Join(t.TempDir(), "glossary.tbx")
		if err := os.WriteFile(name, []byte(written(t, write, glossary())), 0o666); err != nil {
			t.Fatal(err)
		}
		if out, err := exec.Command("jing", filepath.Join(schemas, schema), name).CombinedOutput(); err != nil {
			t.Errorf("%s: %v\n%s", schema, err, out)
		}
	}
}

func TestTBXRoundTrip(t *testing.T) {
	term := rapid.StringMatching(`[a-cÄ中😀<>&"'\]]{1,4}( [a-c]{1,2})?`)
	rapid.Check(t, func(t *rapid.T) {
		table := extract.NewTable(rapid.SliceOfN(rapid.Custom(func(t *rapid.T) extract.Entry {
			return extract.Entry{Src: term.Draw(t, "src"), Tgt: term.Draw(t, "tgt"), Score: float64(rapid.IntRange(0, 3).Draw(t, "score"))}
		}), 1, 300).Draw(t, "entries"))
		text := written(t, rapid.SampledFrom([]writer{tbx.Write, tbx.WriteV3}).Draw(t, "version"), table.Glossary())
		again, rejected, err := tbx.Read(strings.NewReader(text), und, und)
		if want := list(extract.GlossaryTable(table.Glossary())); list(again) != want || rejected != nil || err != nil {
			t.Fatalf("got %s, want %s; rejected %v, error %v", list(again), want, rejected, err)
		}
	})
}

func TestTBXHoldsExamplesAndFigures(t *testing.T) {
	type term struct {
		Term     string   `xml:"term"`
		Status   string   `xml:"termNote"`
		Contexts []string `xml:"descrip"`
		Note     string   `xml:"note"`
	}
	var file struct {
		Terms []term `xml:"text>body>termEntry>langSet>tig"`
	}
	if err := xml.Unmarshal([]byte(written(t, tbx.Write, glossary()[:2])), &file); err != nil {
		t.Fatal(err)
	}
	want := []term{
		{"valve", "", []string{"Open the <valve> ]]> & wait.", "😀 a b\uFFFD"}, "count 9"},
		{"Ventil", "preferredTerm-admn-sts", []string{`Öffne {das} \Ventil.`, "שסתום"}, "count 6, probability 0.75, score 12.5"},
		{"Hahn", "admittedTerm-admn-sts", []string{`Öffne {das} \Ventil.`}, "new, count 2, score -2"},
		{Term: "gasket"},
	}
	if diff := cmp.Diff(want, file.Terms); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestCSV(t *testing.T) {
	text := written(t, tbx.WriteCSV, glossary())
	for _, want := range []string{
		"source (en),target (de),score,probability,count,source count,new,source example 1,target example 1,source example 2,target example 2\r\n",
		"\nvalve,Hahn,-2,0,2,9,new,Open the <valve> ]]> & wait.,Öffne {das} \\Ventil.,,\r\n", "\ngasket,,", "\n'=SUM(A1),",
	} {
		if !strings.Contains(text, want) {
			t.Errorf("%q lacks %q", text, want)
		}
	}
	table, rejected, err := extract.ReadTable(strings.NewReader(text), und, und)
	if diff := cmp.Diff(slices.Collect(extract.GlossaryTable(glossary()).All()), slices.Collect(table.All())); diff != "" || len(rejected) != 1 {
		t.Errorf("read back: rejected %v, error %v (-want +got):\n%s", rejected, err, diff)
	}
}

// rtfText returns what a word processor shows of the table in an RTF file, with
// "|" after a cell, "/" between its paragraphs and a line for each row.
func rtfText(t *testing.T, file string) string {
	var shown []uint16
	depth := 0
	tokens := regexp.MustCompile(`(?s)\\u(-?\d+)\?|\\([a-z]+)-?\d* ?|\\?(.)`)
	for _, m := range tokens.FindAllStringSubmatch(file[strings.Index(file, `\trowd`):], -1) {
		switch unit, err := strconv.ParseInt(m[1], 10, 16); {
		case err == nil:
			shown = append(shown, uint16(unit))
		case m[0] == "{":
			depth++
		case m[0] == "}":
			depth--
		case m[2] != "":
			shown = append(shown, map[string][]uint16{"cell": {'|'}, "par": {'/'}, "row": {'\n'}}[m[2]]...)
		case m[0] != "\n":
			shown = append(shown, uint16(m[3][0]))
		}
	}
	if depth != -1 || !strings.HasPrefix(file, `{\rtf1`) || strings.ContainsFunc(file, func(r rune) bool { return r > '~' }) {
		t.Errorf("the file is not one group of ASCII: %s", file)
	}
	return string(utf16.Decode(shown))
}

func TestRTF(t *testing.T) {
	file := written(t, tbx.WriteRTF, glossary())
	want := `Source (en)|Target (de)|Count|Examples|
valve|Ventil|6 of 9|Open the <valve> ]]> & wait./Öffne {das} \Ventil./😀 a b�/שסתום|
valve|Hahn|2 of 9/new|Open the <valve> ]]> & wait./Öffne {das} \Ventil.|
gasket||||
=SUM(A1)|"a", b; c|||
/`
	if diff := cmp.Diff(want, rtfText(t, file)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	if n := strings.Count(file, `\rtlpar`); n != 1 {
		t.Errorf("%d paragraphs run from right to left, want the Hebrew one", n)
	}
}

type fullDisk struct{}

var errFull = errors.New("no space left")

func (fullDisk) Write([]byte) (int, error) { return 0, errFull }

func TestWriteErrors(t *testing.T) {
	for i, write := range []writer{tbx.Write, tbx.WriteV3, tbx.WriteCSV, tbx.WriteRTF} {
		for _, n := range []int{1, 1000} {
			if err := write(fullDisk{}, en, de, slices.Repeat(glossary(), n)); !errors.Is(err, errFull) {
				t.Errorf("writer %d on a full disk: error %v", i, err)
			}
		}
	}
	for _, err := range []error{tbx.Write(io.Discard, en, de, nil), tbx.Write(io.Discard, und, de, glossary()), tbx.Write(io.Discard, de, de, glossary())} {
		if err == nil {
			t.Error("no error for a glossary that TBX cannot hold")
		}
	}
}
