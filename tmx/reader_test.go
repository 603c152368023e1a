package tmx_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/language"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/tmx"
)

// unit returns a unit with variants given as "lang=content".
func unit(variants ...string) string {
	var b strings.Builder
	for _, v := range variants {
		lang, seg, _ := strings.Cut(v, "=")
		fmt.Fprintf(&b, `<tuv xml:lang="%s"><seg>%s</seg></tuv>`, lang, seg)
	}
	return "<tu>" + b.String() + "</tu>\n"
}

// memory returns a file with one unit a line, from line 2.
func memory(srclang string, units ...string) string {
	return `<tmx version="1.4"><header srclang="` + srclang + "\"/><body>\n" + strings.Join(units, "") + "</body></tmx>\n"
}

// pairsOf returns the pairs of a file as "src|tgt", and any error, with spaces between.
func pairsOf(file, src, tgt string) string {
	var got []string
	for p, err := range tmx.ReadPairs(strings.NewReader(file), language.Make(src), language.Make(tgt)) {
		if err != nil {
			got = append(got, err.Error())
		} else {
			got = append(got, p.Src+"|"+p.Tgt)
		}
	}
	return strings.Join(got, " ")
}

func TestLanguagesAreChosenByCode(t *testing.T) {
	three, two := unit("ar=A", "de=D", "en=E"), unit("de=D", "en=E")
	many := strings.Repeat(two, 1500)
	for _, c := range []struct{ file, src, tgt, want string }{
		{memory("ar", three, unit("en=e", "de=d")), "de", "en", "D|E d|e"},
		{memory("en", unit("EN_us=E", "DE-01=D")), "en", "de", "E|D"},
		{memory("en", strings.ReplaceAll(two, "xml:lang", "lang")), "en-GB", "de-AT", "E|D"},
		{memory("en", unit("en-US=us", "en=any", "en-GB=gb", "de=D")), "en-GB", "de", "gb|D"},
		{memory("en", unit("en-GB=gb", "en-US=us")), "en-US", "en-GB", "us|gb"},
		{memory("en", unit("en=E", "zh-TW=tw", "zh-CN=cn")), "en", "zh-Hant", "E|tw"},
		{memory("en", unit("en=E", "zh-TW=tw", "zh-CN=cn"), unit("en=e", "zh-TW=tw")), "en", "zh", "E|cn e|"},
		{memory("en", two, unit("en=e"), unit("fr=f")), "en", "de", "E|D e|"},
		{memory("en", two), "", "", "E|D"},
		{memory("en", two), "", "en", "D|E"},
		{memory("*all*", two), "", "", "D|E"},
		{memory("fi", two), "", "", "D|E"},
		{"<tmx><body>" + two + "</body></tmx>", "en", "", "E|D"},
		{memory("en"), "en", "de", ""},
		{memory("en", three), "", "", "name the source and the target language; the memory has ar, de, en"},
		{memory("en", three), "en", "fr", "the memory has no text in fr; its languages are ar, de, en"},
		{memory("en", unit("fr=F"), many, unit("fr=f", "it=i")), "fr", "it", "F| f|i"},
		{memory("en", many), "fr", "it", "the memory has no text in fr; its languages are de, en"},
	} {
		if got := pairsOf(c.file, c.src, c.tgt); got != c.want {
			t.Errorf("%.200s\n%q to %q: got %.200q, want %q", c.file, c.src, c.tgt, got, c.want)
		}
	}
}

func TestWhatToolsWrite(t *testing.T) {
	file := memory("en", unit("en=Tea &amp; cake", "fr=Thé"))
	for _, label := range []string{"", `<?xml version="1.0"?>`, `<?xml version="1.0" encoding="UTF-16"?>`, `<?xml version="1.0" encoding="utf-8"?>`} {
		for _, bom := range []unicode.BOMPolicy{unicode.UseBOM, unicode.IgnoreBOM} {
			utf16, _ := unicode.UTF16(unicode.LittleEndian, bom).NewEncoder().String(label + file)
			if got := pairsOf(utf16, "en", "fr"); got != "Tea & cake|Thé" {
				t.Errorf("UTF-16 after %q: %s", label, got)
			}
		}
	}
	plain := strings.Repeat(unit("en=a", "de=b"), 5000)
	_, units, err := readAll([]byte(memory("en", plain, unit("en=a\x02b", "de=&#x1F;"), plain)))
	if err != nil || len(units) != 10_001 || units[5000].Variants[0].Segment.Text() != "a\x02b" {
		t.Errorf("one control character: %d units, %v", len(units), err)
	}
}

func TestNoCutGivesASilentPart(t *testing.T) {
	file := strings.TrimSpace(memory("en", unit("en=One", "de=Eins"), unit("en=Two <ph>x</ph>", "de=Zwölf"), unit("en=Three")))
	for n := range len(file) {
		_, units, err := readAll([]byte(file[:n]))
		pe, ok := errors.AsType[*corpus.ParseError](err)
		if whole := strings.Count(file[:n], "</tu>"); !ok || len(units) != whole || pe.Line != 1+strings.Count(file[:n], "\n") {
			t.Fatalf("%q: %d units, error %v", file[:n], len(units), err)
		}
		if ue, ok := errors.AsType[*tmx.UnitError](err); strings.Contains(file[:n], "<tu>") && (!ok || ue.Unit != len(units)+1) {
			t.Fatalf("%q: error %v does not name the next unit", file[:n], err)
		}
	}
}

func TestMisplacedTextIsAnError(t *testing.T) {
	for bad, want := range map[string]string{
		`<tu><tuv lang="en">loose</tuv></tu>`:                    "outside any <seg>",
		`<tu><tuv lang="en"><seg>a</seg><seg>b</seg></tuv></tu>`: "more than one <seg>",
		`<tu><seg>a</seg></tu>`:                                  "out of place",
		`<tuv lang="en"><seg>a</seg></tuv>`:                      "not inside a <tu>",
		`<TU></TU>`:                                              "not inside a <tu>",
	} {
		_, units, err := readAll([]byte(memory("en", unit("en=a"), bad)))
		if len(units) != 1 || err == nil || !strings.HasPrefix(err.Error(), "line 3") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %d units, error %v", bad, len(units), err)
		}
	}
}

// endless repeats a text, and counts the bytes read.
type endless struct {
	text string
	read int64
}

func (e *endless) Read(p []byte) (int, error) {
	n := copy(p, e.text[e.read%int64(len(e.text)):])
	e.read += int64(n)
	return n, nil
}

func TestLimitsRefuseEndlessUnits(t *testing.T) {
	for _, piece := range []string{"text ", "<hi>", "<ph/>", "text that goes on and on<!---->"} {
		rest := &endless{text: strings.Repeat(piece, 1000)}
		_, err := corpus.Collect(tmx.ReadPairs(io.MultiReader(strings.NewReader("<tmx><body><tu><tuv><seg>"), rest), language.English, language.German))
		if !errors.Is(err, corpus.ErrTooLarge) || rest.read > 17<<20 {
			t.Errorf("%q: error %v after %d bytes", piece, err, rest.read)
		}
	}
}

func TestMemoryIsConstant(t *testing.T) {
	rest := &endless{text: unit("en="+strings.Repeat("word ", 100), "de="+strings.Repeat("Wort ", 100))}
	for _, err := range tmx.ReadPairs(io.MultiReader(strings.NewReader("<tmx><body>"), rest), language.Und, language.Und) {
		if err != nil {
			t.Fatal(err)
		}
		if rest.read > 64<<20 {
			var m runtime.MemStats
			runtime.GC()
			if runtime.ReadMemStats(&m); m.HeapAlloc > 8<<20 {
				t.Errorf("%d MB are held after reading 64", m.HeapAlloc>>20)
			}
			return
		}
	}
}

// FuzzReader checks that what is read is written, and then read the same.
func FuzzReader(f *testing.F) {
	f.Add(memory("en", unit(`en=a<bpt i="1">&lt;b<sub>c</sub></bpt>&#11;`, "de_DE=<![CDATA[b]]>"), `<tu tuid="1"><note>n</note><prop type="t">p</prop><x/></tu>`))
	f.Fuzz(func(t *testing.T, file string) {
		pairsOf(file, "", "")
		h, units, _ := readAll([]byte(file))
		var b bytes.Buffer
		w := tmx.NewWriter(&b, h)
		for _, u := range units {
			if w.Write(u) != nil {
				return // The reader takes some names that XML does not.
			}
		}
		if w.Close() != nil {
			return
		}
		_, again, err := readAll(b.Bytes())
		if err != nil || len(again) != len(units) || !cmp.Equal(texts(units), texts(again)) {
			t.Fatalf("%v\n%q became %q\n%s", err, texts(units), texts(again), b.Bytes())
		}
	})
}

func texts(units []tmx.Unit) (all []string) {
	for _, u := range units {
		for _, v := range u.Variants {
			all = append(all, v.Segment.Native())
		}
	}
	return all
}
