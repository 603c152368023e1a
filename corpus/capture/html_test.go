package capture_test

import (
	"testing"

	"golang.org/x/text/language"
)

const page = `<html lang=de><title>Tor</title><script>x < y</script><style>p{}</style>
<h2>Die <em>Schleuse</em></h2><p>Sie &ouml;ffnet um <b>8</b>&nbsp;Uhr.<img alt="Ein Tor"><!-- nie -->
<ul><li>Boote<ol><li>Kanus</ol><li>Flöße</ul><table><tr><th>Preis<td>3 €</table>`

func TestHTML(t *testing.T) {
	checkOutlines(t, "a.html", map[string]string{
		page: "h0 Tor\nh2 Die Schleuse\nSie öffnet um 8\u00A0Uhr.\nEin Tor\ni1 Boote\ni2 Kanus\ni1 Flöße\nc0 Preis\nc0 3 €",
		"Mill Lane 4<br>Leeds<p>The line is broken<br>in the middle.":               "Mill Lane 4\nLeeds\nThe line is broken in the middle.",
		"<pre>ls\ncd /</pre><ruby>水<rt>みず</rt></ruby>":                              "ls\ncd /\n水",
		"<a>Home</a><a>Boats</a><p><a><b>Next</b>2.1. Fees</a><p><b>Java</b>Script": "Home\nBoats\nNext\n2.1. Fees\nJavaScript",
		"Pay <del>10</del><ins>9</ins> euros, <del>or not</del>.":                   "Pay 9 euros, or not.",
		`<script src="a"/><p>Still here.`:                                           "Still here.",
		"<meta charset=windows-1252><p>B\xfcro":                                     "Büro",
	})
	if lang := must(read("a.html", page)).Lang; lang != language.German {
		t.Errorf("language %v", lang)
	}
}

func FuzzHTML(f *testing.F) { fuzz(f, "a.html", asIs, page) }
