package xmlio_test

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/corpus/corpustest"
	"github.com/bitext/bitext/internal/xmlio"
)

// spell returns the tokens of a document in one form. Attribute values lose the
// kind of their white space, which encoding/xml does not normalise.
func spell(next func() (xml.Token, error)) (string, error) {
	var b strings.Builder
	for depth := 0; ; {
		token, err := next()
		switch t := token.(type) {
		case xml.StartElement:
			depth++
			fmt.Fprintf(&b, "[%s", t.Name.Local)
			for _, a := range t.Attr {
				fmt.Fprintf(&b, " %s=%s", a.Name.Local, strings.NewReplacer("\n", " ", "\t", " ").Replace(a.Value))
			}
			b.WriteString("|")
		case xml.EndElement:
			depth--
			b.WriteString("]")
		case xml.CharData:
			if depth > 0 {
				b.Write(t)
			}
		}
		if errors.Is(err, io.EOF) {
			return b.String(), nil
		} else if err != nil {
			return b.String(), err
		}
	}
}

func read(text string) (string, error) { return spell(xmlio.NewDecoder(strings.NewReader(text)).Token) }

func TestScanner(t *testing.T) {
	utf16 := func(order unicode.Endianness, bom unicode.BOMPolicy) string {
		s, _ := unicode.UTF16(order, bom).NewEncoder().String("<a>é😀</a>")
		return s
	}
	for in, want := range map[string]string{
		"<a b='1'\nc = \"&lt;\"><é/>x\r\ny<![CDATA[<&]]><!-- > --><?p ?></a >": "[a b=1 c=<|[é|]x\ny<&]",
		"<a>R&D &nbsp;&#xB;\x01 &#xD83D;&#xDE00; &what;</a>":                   "[a|R&D \u00A0\v\x01 😀 &what;]",
		"\uFEFF<a/><b/>": "[a|][b|]",
		"\n<?xml version='1.0' encoding='Windows-1252'?><a>\x80</a>": "[a|€]",
		"<?xml version='1.0' encoding='UTF-16'?><a>é</a>":            "[a|é]",
		`<!DOCTYPE a SYSTEM "no-such.dtd"><a/>`:                      "[a|]",
		utf16(unicode.LittleEndian, unicode.UseBOM):                  "[a|é😀]",
		utf16(unicode.BigEndian, unicode.UseBOM):                     "[a|é😀]",
		utf16(unicode.LittleEndian, unicode.IgnoreBOM):               "[a|é😀]",
		utf16(unicode.BigEndian, unicode.IgnoreBOM):                  "[a|é😀]",
	} {
		if got, err := read(in); got != want || err != nil {
			t.Errorf("%q: got %q, %v; want %q", in, got, err, want)
		}
	}
}

func TestFaults(t *testing.T) {
	for in, want := range map[string]string{
		"":                  "line 1, column 1: the file is empty or is not XML",
		"<a>\r\n<b></a>":    "line 2, column 4: <b> is closed by </a>",
		"<a>\né\xE9</a>":    "line 2, column 2: not valid UTF-8",
		"<a>\n\n1 < 2</a>":  "line 3, column 3: malformed tag",
		"<a><b>text":        "cut off inside <b>",
		"<a/><b":            "cut off inside a tag",
		"<a/></b>":          "closes no element",
		"<a><![CDATA[x</a>": "cut off",
		`<!DOCTYPE a [<!ENTITY e "text">]><a>&e;</a>`:       "never expanded",
		"<?xml version='1.0' encoding='runes'?><a/>":        `"runes" is unknown`,
		strings.Repeat("<a>", 300):                          "nested more than 256 deep",
		"<a" + strings.Repeat(" b='1'", 1001) + "/>":        "more than 1000 attributes",
		"<a>" + strings.Repeat("é\r\n", 100_000) + "</b>":   "line 100001, column 1:",
		"<a>" + strings.Repeat("<b/>\r\n", 90_000) + "</b>": "line 90001, column 1:",
	} {
		_, err := read(in)
		if _, ok := errors.AsType[*corpus.ParseError](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: error %v, want %q", in, err, want)
		}
	}
}

func TestLinesAreCountedAcrossReads(t *testing.T) {
	_, err := spell(xmlio.NewDecoder(iotest.OneByteReader(strings.NewReader("<a>" + strings.Repeat("<b/>\r\n", 200) + "</b>"))).Token)
	if err == nil || !strings.HasPrefix(err.Error(), "line 201, column 1:") {
		t.Error(err)
	}
}

func TestEscapedTextReadsBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := strings.NewReplacer("\x01", "", "\f", "").Replace(corpustest.Text().Draw(t, "text"))
		doc := append(xmlio.AppendText(append(xmlio.AppendAttr([]byte("<a"), "b", text), '>'), text), "</a>"...)
		var got struct {
			Attr string `xml:"b,attr"`
			Text string `xml:",chardata"`
		}
		if err := xml.Unmarshal(doc, &got); err != nil || got.Attr != text || got.Text != text {
			t.Fatalf("%s gives %q, %v", doc, got, err)
		}
	})
	if got := string(xmlio.AppendText(nil, "a\vb\x00\xFF\uFFFE")); got != "a b\uFFFD\uFFFD\uFFFD" {
		t.Errorf("characters that XML lacks give %q", got)
	}
}

// FuzzScanner holds the Scanner to encoding/xml on all that the latter accepts,
// however the input is cut into reads.
func FuzzScanner(f *testing.F) {
	f.Add("<?xml version=\"1.0\"?><!DOCTYPE a [<!ELEMENT a ANY>]><a x:b='&#10;' c=\"é\">1&amp;<b/>\r\n<![CDATA[<]]><!-- c --></a>")
	f.Fuzz(func(t *testing.T, in string) {
		got, err := read(in)
		if piecewise, err2 := spell(xmlio.NewDecoder(iotest.OneByteReader(strings.NewReader(in))).Token); piecewise != got || (err == nil) != (err2 == nil) {
			t.Fatalf("whole: %q, %v; byte by byte: %q, %v", got, err, piecewise, err2)
		}
		want, wantErr := spell(xml.NewDecoder(strings.NewReader(in)).Token)
		// encoding/xml does not look into comments, and takes half a surrogate pair for U+FFFD.
		comparable := utf8.ValidString(in) && !strings.Contains(in, "encoding") && !strings.Contains(want, "\uFFFD") && len(in) < 700
		if wantErr == nil && want != "" && comparable && (got != want || err != nil) {
			t.Fatalf("got %q, %v; encoding/xml gives %q", got, err, want)
		}
	})
}
