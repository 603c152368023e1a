package capture_test

import (
	"archive/zip"
	"slices"
	"strings"
	"testing"

	"github.com/bitext/bitext/corpus"
)

// zipped makes an archive from names and contents in turn.
func zipped(entries ...string) string {
	var b strings.Builder
	z := zip.NewWriter(&b)
	for entry := range slices.Chunk(entries, 2) {
		must(must(z.CreateHeader(&zip.FileHeader{Name: entry[0]})).Write([]byte(entry[1])))
	}
	must(0, z.Close())
	return b.String()
}

func docx(body string, more ...string) string {
	return zipped(append(more, "word/document.xml", "<w:document><w:body>"+body+"</w:body></w:document>", "word/styles.xml", `<w:styles>
<w:style w:styleId="berschrift2"><w:name w:val="heading 2"/></w:style>
<w:style w:styleId="Own"><w:basedOn w:val="berschrift2"/></w:style>
<w:style w:styleId="Loop"><w:basedOn w:val="Loop"/></w:style>
<w:style w:styleId="Bullet"><w:pPr><w:numPr><w:numId w:val="3"/></w:numPr></w:pPr></w:style></w:styles>`)...)
}

func run(text string) string { return "<w:r><w:t>" + text + "</w:t></w:r>" }

func para(properties, content string) string {
	return "<w:p><w:pPr>" + properties + "</w:pPr>" + content + "</w:p>"
}

var wordBody = para(`<w:pStyle w:val="Own"/><w:numPr><w:numId w:val="1"/></w:numPr>`, run("Lo")+run("cks")) +
	para(`<w:pStyle w:val="Bullet"/>`, run("One")) +
	para(`<w:numPr><w:ilvl w:val="1"/><w:numId w:val="1"/></w:numPr>`, run("Two")) +
	para(`<w:pStyle w:val="Bullet"/><w:numPr><w:numId w:val="0"/></w:numPr>`, run("Plain")) +
	"<w:tbl><w:tr><w:tc>" + para(`<w:pStyle w:val="Loop"/>`, run("Cell")) + "</w:tc></w:tr></w:tbl>" +
	para("", run("The ")+`<w:del><w:r><w:delText>old </w:delText></w:r></w:del><w:ins>`+run("new")+`</w:ins><w:r><w:tab/><w:instrText>PAGE</w:instrText></w:r>`+
		`<w:r><w:rPr><w:vanish/></w:rPr><w:t>hidden</w:t></w:r><w:r><mc:AlternateContent><mc:Choice>`+para("", run("Box"))+`</mc:Choice><mc:Fallback>`+
		para("", run("Box"))+`</mc:Fallback></mc:AlternateContent></w:r>`+run("gate.")+"<w:r><w:br/></w:r>"+run("Next"))

func TestDOCX(t *testing.T) {
	checkOutlines(t, "a.docx", map[string]string{
		docx(wordBody): "h2 Locks\ni1 One\ni2 Two\nPlain\nc0 Cell\nThe new gate.\nNext\nBox",
		docx(para("", run("Body")), "word/_rels/document.xml.rels", `<Relationships><Relationship Type="x/header" Target="h.xml"/>
<Relationship Type="x/footnotes" Target="/word/f.xml"/><Relationship Type="x/comments" Target="c.xml"/></Relationships>`,
			"word/h.xml", para("", run("Header")), "word/f.xml", para("", run("Note")), "word/c.xml", para("", run("Comment"))): "Body\nNote\nHeader",
	})
	whole := docx(wordBody)
	checkRefused(t, "a.docx", whole[:len(whole)/2], "cut short")
	checkRefused(t, "a.docx", strings.Replace(whole, "Plain", "Plane", 1), "checksum")
	checkRefused(t, "a.docx", zipped("a.txt", "text"), "no DOCX or ODT")
	checkRefused(t, "a.docx", docx("<w:altChunk/>"), "save it again")
}

func TestUnpackedSizeIsLimited(t *testing.T) {
	var b strings.Builder
	z := zip.NewWriter(&b)
	must(z.CreateRaw(&zip.FileHeader{Name: "word/document.xml", Method: zip.Deflate, UncompressedSize64: 300 << 20}))
	must(0, z.Close())
	checkRefused(t, "a.docx", b.String(), "256 MiB", corpus.ErrTooLarge)
}

const openBody = `<text:tracked-changes><text:p>Deleted</text:p></text:tracked-changes>
<text:h text:outline-level="2">Locks</text:h>
<text:p>The<text:s/>gate<text:note><text:note-citation>1</text:note-citation><text:note-body><text:p>Note</text:p></text:note-body></text:note>` +
	` <office:annotation><text:p>Comment</text:p></office:annotation><text:span>opens</text:span>.</text:p>
<text:list><text:list-item><text:p>One</text:p><text:list><text:list-item><text:p>Two</text:p></text:list-item></text:list></text:list-item></text:list>
<table:table><table:table-row><table:table-cell><text:p>Cell</text:p></table:table-cell></table:table-row></table:table>`

func odt(body string) string {
	return zipped("content.xml", "<office:text>"+body+"</office:text>", "styles.xml", "<office:master-styles><text:p>Footer</text:p></office:master-styles>")
}

func TestODT(t *testing.T) {
	const want = "h2 Locks\nThe gate opens.\ni1 One\ni2 Two\nc0 Cell\nNote"
	checkOutlines(t, "a.odt", map[string]string{odt(openBody): want + "\nFooter"})
	checkOutlines(t, "a.fodt", map[string]string{`<?xml version="1.0"?><office:document>` + openBody + "</office:document>": want})
	checkOutlines(t, "a.odt", map[string]string{odt(`<style:style style:name="T1"><style:text-properties text:display="none"/></style:style>
<text:p>It <text:span text:style-name="T1">never <text:span>ever </text:span></text:span>opens.</text:p>`): "It opens.\nFooter"})
	checkRefused(t, "a.odt", zipped("content.xml", "?", "META-INF/manifest.xml", "<manifest:encryption-data/>"), "password")
}

func FuzzDOCX(f *testing.F) {
	fuzz(f, "a.docx", func(body string) string { return docx(body) }, wordBody)
}

func FuzzODT(f *testing.F) { fuzz(f, "a.odt", odt, openBody) }

func FuzzArchive(f *testing.F) { fuzz(f, "a.docx", asIs, docx(""), odt("")) }
