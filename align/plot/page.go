package plot

import (
	"bufio"
	"cmp"
	_ "embed" // for the page's style and script
	"fmt"
	"html"
	"io"
	"path/filepath"
	"sort"

	"github.com/bitext/bitext/corpus"
)

var (
	//go:embed page.css
	pageStyle string
	//go:embed page.js
	pageScript string
)

// rowsPerGroup is the number of rows that a browser lays out together, once they
// come into view.
const rowsPerGroup = 100

// WriteHTML writes a web page with the two texts side by side, a row for each
// bead, coloured by confidence. Unpaired and moved text is marked, and buttons
// and keys jump to the next doubtful bead or omission. The page is one file and
// makes no request.
func WriteHTML(w io.Writer, src, tgt *corpus.Document, beads corpus.Alignment) error {
	if err := checkBeads(src, tgt, beads); err != nil {
		return err
	}
	doubtful, unpaired := 0, 0
	for _, b := range beads {
		if b.Doubtful() {
			doubtful++
		}
		if !b.Shape().Paired() {
			unpaired++
		}
	}
	page := bufio.NewWriter(w)
	fmt.Fprintf(page, `<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>%[1]s and %[2]s</title>
<style>%[3]s</style>
<header>
<nav><span>Beads: <b>%[4]d</b>, doubtful: <b>%[5]d</b>, unpaired: <b>%[6]d</b></span>
<button id="doubtful" title="Shift goes back">Next doubtful <kbd>n</kbd></button>
<button id="omission" title="Shift goes back">Next omission <kbd>o</kbd></button></nav>
<div class="row"><i>#</i><b>%[1]s</b><b>%[2]s</b><i>sure</i></div>
</header>
<main>
`, title(src, "Source"), title(tgt, "Target"), pageStyle, len(beads), doubtful, unpaired)
	lastTgt := -1
	for k, b := range beads {
		if k%rowsPerGroup == 0 {
			fmt.Fprintln(page, "<section>")
		}
		moved := false
		if b.Shape().Paired() {
			moved, lastTgt = b.Tgt[0] < lastTgt, b.Tgt[0]
		}
		writeRow(page, k+1, src, tgt, b, moved)
		if (k+1)%rowsPerGroup == 0 || k+1 == len(beads) {
			fmt.Fprintln(page, "</section>")
		}
	}
	fmt.Fprintf(page, "</main>\n<script>%s</script>\n</html>\n", pageScript)
	return page.Flush()
}

// title names a document without its folder, as the page may be passed on.
func title(d *corpus.Document, role string) string {
	return html.EscapeString(filepath.Base(cmp.Or(d.ID, role)))
}

func writeRow(w io.Writer, number int, src, tgt *corpus.Document, b corpus.Bead, moved bool) {
	class, sure := "row", ""
	if b.Confidence > 0 {
		sure = fmt.Sprintf("%.0f%%", 100*b.Confidence)
		switch {
		case b.Doubtful():
			class += " doubtful"
		case b.Confidence < 0.9:
			class += " likely"
		default:
			class += " sure"
		}
	}
	if !b.Shape().Paired() {
		class += " omission"
	}
	if moved {
		sure += " <em>moved</em>"
	}
	fmt.Fprintf(w, `<div class="%s" id="b%d"><i>%[2]d</i>`, class, number)
	writeCell(w, src, b.Src, "not in the source")
	writeCell(w, tgt, b.Tgt, "not translated")
	fmt.Fprintf(w, "<i>%s</i></div>\n", sure)
}

func writeCell(w io.Writer, d *corpus.Document, sentences []int, missing string) {
	if len(sentences) == 0 {
		fmt.Fprintf(w, `<p class="missing">%s</p>`, missing)
		return
	}
	class := ""
	if inHeading(d, d.Sentences[sentences[0]]) {
		class = ` class="heading"`
	}
	fmt.Fprintf(w, `<p lang="%s" dir="auto"%s>`, d.Lang, class)
	for _, i := range sentences {
		fmt.Fprintf(w, `<span title="sentence %d">%s</span>`, i+1, html.EscapeString(d.Sentence(i)))
	}
	fmt.Fprint(w, "</p>")
}

func inHeading(d *corpus.Document, sentence corpus.Span) bool {
	k := sort.Search(len(d.Blocks), func(k int) bool { return d.Blocks[k].End > sentence.Start })
	return k < len(d.Blocks) && d.Blocks[k].Kind == corpus.Heading && d.Blocks[k].Start <= sentence.Start
}
