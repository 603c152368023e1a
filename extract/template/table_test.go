package template_test

import (
	"bytes"
	"errors"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/extract/template"
)

func stored() []template.Template {
	return []template.Template{
		{Src: `{1:name} said "yes, {2}"`, Tgt: "{1:name} a dit « oui, {2} »", Count: 3},
		{Src: "- type {{x}}; then {1}", Tgt: "= {1} après {{x}}"},
		{Src: "May 3", Tgt: "3 mai", Count: 1, Class: template.Date},
	}
}

func TestStoredTables(t *testing.T) {
	for name, write := range map[string]func(io.Writer, []template.Template) error{"rules.tsv": template.WriteTSV, "rules.csv": template.WriteCSV} {
		var b bytes.Buffer
		must(0, write(&b, stored()))
		data := must(os.ReadFile("testdata/" + name))
		equal(t, string(data), b.String())
		equal(t, stored(), must(template.Read(bytes.NewReader(data))))
		r, w := io.Pipe()
		r.Close()
		if write(w, stored()) == nil {
			t.Errorf("%s: a failed write gives no error", name)
		}
	}
}

func TestReadAsPeopleSave(t *testing.T) {
	want := []template.Template{{Src: "on {1:date}", Tgt: "le {1}"}, {Src: "May 3", Tgt: "3 mai", Class: "date"}}
	for _, text := range []string{
		"on {1:date}\tle {1}\nMay 3\t3 mai\t\tdate",
		"\uFEFFMy rules\r\n\r\nCLASS;Target;Source\r\n;le {1};on {1:date}\r\n;;\r\nDate; 3 mai ;May 3\r\n",
	} {
		equal(t, want, must(template.Read(strings.NewReader(text))))
	}
}

func TestReadNamesTheFault(t *testing.T) {
	for row, want := range map[string]string{
		"a {1}\tb":                   "not in the target",
		"a\tb {1}":                   "not in the source",
		"a {1} {1}\tb {1}":           "twice",
		"a {1:date}\tb {1:name}":     "another class",
		"{1} {2}\t{2} {1}":           "no text of its own",
		"a {x}\tb":                   "starts no slot",
		"a {1\tb":                    "starts no slot",
		"a\tb }":                     "starts no slot",
		"a {0}\tb {0}":               "starts no slot",
		"a":                          "target is empty",
		"a\tb\tmany":                 "whole number",
		"a\tb\t1\ttwo words":         "not one word",
		"a\t\xFF":                    "UTF-8",
		"a {1:two words}\tb {1}\t\t": "starts no slot",
	} {
		_, err := template.Read(strings.NewReader("source\ttarget\tcount\tclass\nx\ty\n" + row))
		if pe, ok := errors.AsType[*corpus.ParseError](err); !ok || pe.Line != 3 || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q on line 3", row, err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(string(must(os.ReadFile("testdata/rules.tsv"))))
	f.Add(string(must(os.ReadFile("testdata/rules.csv"))))
	f.Fuzz(func(t *testing.T, text string) {
		templates, err := template.Read(strings.NewReader(text))
		if err != nil {
			return
		}
		must(template.NewTranslator(templates, template.Options{}))
		var b bytes.Buffer
		must(0, template.WriteCSV(&b, templates))
		equal(t, templates, must(template.Read(&b)))
	})
}
