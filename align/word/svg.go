package word

import (
	"fmt"
	"io"
	"unicode"

	"golang.org/x/text/width"

	"github.com/bitext/bitext/internal/xmlio"
)

// The layout of a figure, in pixels.
const (
	svgMargin = 16
	svgColumn = 9.6 // a character of the 16-pixel monospaced font
	svgGap    = 14
	svgHeight = 150
)

// WriteSVG draws one pair as a standalone SVG image: the source tokens above the
// target tokens, with a line for each link. Unlinked tokens are grey. If r has
// posteriors, doubtful links are paler; the links of any other aligner can be
// given as Result{Links: links}.
func WriteSVG(w io.Writer, src, tgt []string, r Result) error {
	linked := [2][]bool{make([]bool, len(src)), make([]bool, len(tgt))}
	for _, l := range r.Links {
		if l.Src < 0 || l.Src >= len(src) || l.Tgt < 0 || l.Tgt >= len(tgt) {
			return fmt.Errorf("word: link %d-%d is outside a pair of %d and %d tokens", l.Src, l.Tgt, len(src), len(tgt))
		}
		linked[0][l.Src], linked[1][l.Tgt] = true, true
	}
	full := max(rowWidth(src), rowWidth(tgt))
	x := [2][]float64{centres(src, full), centres(tgt, full)}
	b := fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" width="%.0[1]f" height="%[2]d" viewBox="0 0 %.0[1]f %[2]d">
<rect width="100%%" height="100%%" fill="white"/>
<g stroke="#1f5fa8" stroke-width="1.5" stroke-linecap="round">
`, full+2*svgMargin, svgHeight)
	for k, l := range r.Links {
		opacity := 1.0
		if k < len(r.Posteriors) && r.Posteriors[k] < 1 {
			opacity = max(0.2, r.Posteriors[k])
		}
		b = fmt.Appendf(b, `<line x1="%.1f" y1="38" x2="%.1f" y2="112" opacity="%.2f"/>`+"\n", x[0][l.Src], x[1][l.Tgt], opacity)
	}
	b = append(b, "</g>\n"+`<g font-family="monospace" font-size="16" text-anchor="middle">`+"\n"...)
	for side, tokens := range [2][]string{src, tgt} {
		for i, token := range tokens {
			fill := "#767676"
			if linked[side][i] {
				fill = "black"
			}
			b = fmt.Appendf(b, `<text x="%.1f" y="%d" fill="%s">`, x[side][i], 30+102*side, fill)
			b = append(xmlio.AppendText(b, token), "</text>\n"...)
		}
	}
	_, err := w.Write(append(b, "</g>\n</svg>\n"...))
	return err
}

func tokenWidth(token string) float64 {
	columns := 0
	for _, r := range token {
		switch kind := width.LookupRune(r).Kind(); {
		case unicode.Is(unicode.Mn, r):
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			columns += 2
		default:
			columns++
		}
	}
	return float64(columns)*svgColumn + svgGap
}

func rowWidth(tokens []string) (sum float64) {
	for _, token := range tokens {
		sum += tokenWidth(token)
	}
	return sum
}

// centres spreads tokens over a width, and returns the middle of each.
func centres(tokens []string, full float64) []float64 {
	x, left := make([]float64, len(tokens)), float64(svgMargin)
	spare := (full - rowWidth(tokens)) / float64(len(tokens))
	for i, token := range tokens {
		room := tokenWidth(token) + spare
		x[i], left = left+room/2, left+room
	}
	return x
}
