package capture_test

import (
	"maps"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/language"

	"github.com/bitext/bitext/segment"
)

var xmlCases = map[string]string{
	`<TEI><teiHeader><title>Record</title></teiHeader><text><body><div><head>One</head><div><head>Two</head>
<p>A <hi>very</hi> old<note>So they say.</note> <choice><sic>gaet</sic><corr>gate</corr></choice> in <title>Locks</title>, re
<lb break="no"/>built<lb/>twice.</p><list><item>Oak</item></list><table><row><cell>3</cell></row></table></div></div></body></text></TEI>`: "h1 One\nh2 Two\nA very old gate in Locks, rebuilt twice.\nSo they say.\ni1 Oak\nc0 3",
	"<a><screen>ls\ncd</screen><p>See <ref><seg>this</seg></ref> here.</p></a>": "ls\ncd\nSee this here.",
	`<lg><l>The water runs</l><l>and runs.</l></lg>`:                            "The water runs and runs.",
	`<book><chapter><title>T</title><para>Use <command>ls</command>:<itemizedlist><listitem><para>here</para></listitem></itemizedlist></para></chapter></book>`: "h1 T\nUse ls:\ni1 here",
	`<shop><ware><name>Rope</name><about>Ten <unit>m</unit> long.</about></ware></shop>`:                                                                         "Rope\nTen m long.",
	`<s><w>It</w><w>runs</w><pc>.</pc></s>`:                 "It runs.",
	"<s>\n<w join='right'>l'</w>\n<w>eau</w>\n</s>":         "l'eau",
	`<html><body><p>A page<br/>Too</p></body></html>`:       "A page\nToo",
	`<!DOCTYPE a SYSTEM "file:///none.dtd"><a>&eacute;</a>`: "é",
}

func TestXML(t *testing.T) { checkOutlines(t, "a.xml", xmlCases) }

func TestSentenceMarksStay(t *testing.T) {
	doc := must(read("a.xml", `<text xml:lang="en"><p><s>One. Still <seg>one</seg>.</s><s>Two</s> Three. Four.</p><p><seg>Five. Five.</seg></p></text>`))
	segment.Split(doc, segment.Sentences(doc.Lang))
	var got []string
	for i := range doc.Sentences {
		got = append(got, doc.Sentence(i))
	}
	if diff := cmp.Diff([]string{"One. Still one.", "Two", "Three.", "Four.", "Five. Five."}, got); diff != "" || doc.Lang != language.English {
		t.Errorf("language %v (-want +got):\n%s", doc.Lang, diff)
	}
}

func FuzzXML(f *testing.F) { fuzz(f, "a.xml", asIs, slices.Sorted(maps.Keys(xmlCases))...) }
