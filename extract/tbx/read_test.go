package tbx_test

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/language"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/extract"
	"github.com/bitext/bitext/extract/tbx"
	"github.com/bitext/bitext/internal/gold"
)

var en, de, und = language.English, language.German, language.Und

// list returns the entries of a table as "source=target|source=target".
func list(t *extract.Table) string {
	var rows []string
	for e := range t.All() {
		rows = append(rows, e.Src+"="+e.Tgt)
	}
	return strings.Join(rows, "|")
}

const version2 = `<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE martif SYSTEM "TBXcoreStructV02.dtd">
<martif type="TBX" xml:lang="en">
<martifHeader><fileDesc><sourceDesc><p>A <term>sample</term></p></sourceDesc></fileDesc></martifHeader>
<text><body>
<termEntry>
  <langSet xml:lang="de-DE">
    <tig><term>Schieber</term></tig>
    <tig><term>Hahn</term><termNote type="administrativeStatus">deprecatedTerm-admn-sts</termNote></tig>
    <ntig><termGrp><term>Ventil</term><termNote type="normativeAuthorization">preferredTerm</termNote></termGrp></ntig>
  </langSet>
  <langSet xml:lang="en-US"><tig><term>valve</term></tig></langSet>
</termEntry>
<termEntry>
  <langSet xml:lang="en-US"><tig><term>gasket</term></tig></langSet>
</termEntry>
<termEntry>
  <langSet xml:lang="en-US"><tig><term>nut &amp;
     <hi>bolt</hi> </term><termNote type="administrativeStatus">supersededTerm-admn-sts</termNote></tig></langSet>
  <langSet xml:lang="de-DE"><tig><term>Schraube für M8</term></tig><tig><term/></tig></langSet>
</termEntry>
</body></text></martif>
`

// version3 holds the same in the DCT style, where a category is an element.
var version3 = strings.NewReplacer(
	`<!DOCTYPE martif SYSTEM "TBXcoreStructV02.dtd">`, "",
	`<martif type="TBX"`, `<tbx xmlns="urn:iso:std:iso:30042:ed-2" xmlns:min="http://www.tbxinfo.net/ns/min" style="dct"`,
	`<termNote type="administrativeStatus">`, "<min:administrativeStatus>", `sts</termNote>`, "sts</min:administrativeStatus>",
	"martif", "tbx", "termEntry", "conceptEntry", "langSet", "langSec", "ntig", "termSec", "tig", "termSec",
).Replace(version2)

func TestRead(t *testing.T) {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.Replace(version2, "UTF-8", "UTF-16", 1))
	for name, text := range map[string]string{
		"version 2": version2, "version 3": version3, "UTF-16": utf16,
		"Windows":      "\uFEFF" + strings.ReplaceAll(version2, "\n", "\r\n"),
		"Latin-1":      strings.NewReplacer("UTF-8", "ISO-8859-1", "ü", "\xfc").Replace(version2),
		"locale codes": strings.NewReplacer("de-DE", "DE_de", "en-US", "EN").Replace(version2),
	} {
		for _, langs := range [][2]language.Tag{{en, de}, {und, und}, {und, de}, {language.BritishEnglish, und}} {
			table, rejected, err := tbx.Read(strings.NewReader(text), langs[0], langs[1])
			if list(table) != "valve=Ventil|valve=Schieber|nut & bolt=Schraube für M8" || err != nil || len(rejected) != 1 || rejected[0].Line != 14 {
				t.Errorf("%s, %v: %s, rejected %v, error %v", name, langs, list(table), rejected, err)
			}
		}
	}
	table, _, err := tbx.Read(strings.NewReader(version2), de, en)
	if got := list(table); got != "Schieber=valve|Hahn=valve|Ventil=valve" {
		t.Errorf("reversed: %s, error %v", got, err)
	}
}

func TestReadErrors(t *testing.T) {
	for text, want := range map[string]string{
		"":                     "line 1",
		"valve\tVentil\n":      "line",
		`<tmx version="1.4"/>`: "the root element is <tmx>",
		version2[:strings.Index(version2, "gasket")]:          "line 15",
		strings.Replace(version2, ` xml:lang="de-DE"`, "", 1): "line 8, column 10: the term has no language",
		strings.ReplaceAll(version2, "de-DE", "fr"):           "no text in de",
	} {
		if _, _, err := tbx.Read(strings.NewReader(text), en, de); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30q: error %v, want %s", text, err, want)
		}
	}
	three := strings.Replace(version2, "de-DE", "fr", 1)
	if _, _, err := tbx.Read(strings.NewReader(three), und, und); err == nil || !strings.Contains(err.Error(), "fr") {
		t.Errorf("three languages and no choice: error %v", err)
	}
	crowded := strings.Replace(version2, "<tig><term>valve</term></tig>", strings.Repeat("<tig><term>valve</term></tig>", 501), 1)
	if _, _, err := tbx.Read(strings.NewReader(crowded), en, de); !errors.Is(err, corpus.ErrTooLarge) {
		t.Errorf("501 terms: error %v", err)
	}
}

func TestReadRealTermBases(t *testing.T) {
	for _, c := range []struct {
		file, tgt     string
		source, first string
	}{
		{"v2/sampleTBXfile.tbx", "hu", "alpha smoothing factor", "hu translation"},
		{"v2/ibm_tbx.tbx", "fr", "navigation trail", "historique de navigation"},
		{"v2/maryland.tbx", "it", "scribe", "scriba"},
		{"v2/medtronic_TBX.tbx", "el", "patient identifier", "αναγνωριστής ασθενούς"},
		{"v2/oracle_TBX.tbx", "pt", "PRE", "Entidade de Supervisão de Província"},
		{"v3/Example_Astronomy_DCA_VALID.tbx", "es", "galactic cluster", "cúmulo abierto"},
		{"v3/Example_Astronomy_DCT_VALID.tbx", "es", "galactic cluster", "cúmulo abierto"},
	} {
		table, err := gold.ReadFile(gold.Path(t, "formats", "tbx", c.file), func(r io.Reader) (*extract.Table, error) {
			table, _, err := tbx.Read(r, en, language.Make(c.tgt))
			return table, err
		})
		if found := table.Lookup(c.source); err != nil || len(found) == 0 || found[0].Tgt != c.first {
			t.Errorf("%s: %q is %v, error %v", c.file, c.source, found, err)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(version2)
	f.Add(version3)
	f.Fuzz(func(t *testing.T, text string) {
		table, _, err := tbx.Read(strings.NewReader(text), en, de)
		if err != nil || table.Len() == 0 {
			return
		}
		var b bytes.Buffer
		if err := tbx.Write(&b, en, de, table.Glossary()); err != nil {
			t.Fatal(err)
		}
		if again, _, err := tbx.Read(&b, en, de); err != nil || again.Len() == 0 || again.Len() > table.Len() {
			t.Fatalf("%q came back as %q, error %v", list(table), list(again), err)
		}
	})
}
