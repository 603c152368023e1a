package capture_test

import "testing"

func TestRaisedDigitsStayApart(t *testing.T) {
	const want = "Add 10⁻⁶ g of mc2.¹² Stir."
	marked := func(start, end string) string {
		return "Add 10" + start + "-6" + end + " g of mc" + start + "2" + end + "." + start + "12" + end + " Stir."
	}
	const styles = `<style:style style:name="T1"><style:text-properties style:text-position="super 58%"/></style:style>`
	const wordRaised = `</w:t></w:r><w:r><w:rPr><w:vertAlign w:val="superscript"/></w:rPr><w:t>`
	for name, data := range map[string]string{
		"a.html": marked("<sup><a href=#n>", "</a></sup>"),
		"a.md":   marked("<sup>", "</sup>"),
		"a.xml":  "<p>" + marked(`<hi rend="superscript">`, "</hi>") + "</p>",
		"a.fodt": `<?xml version="1.0"?><office:document>` + styles + "<text:p>" + marked(`<text:span text:style-name="T1">`, "</text:span>") + "</text:p></office:document>",
		"a.docx": docx(para("", run(marked(wordRaised, "</w:t></w:r><w:r><w:t>")))),
	} {
		checkOutlines(t, name, map[string]string{data: want})
	}
}
