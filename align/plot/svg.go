package plot

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"html"
	"image"
	"image/color"
	"image/png"
	"io"
)

// A drawing is the canvas of an SVG image.
type drawing struct {
	svg []byte
	err error
}

func newDrawing(size int) canvas {
	return &drawing{svg: fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"`+
		` width="%[1]d" height="%[1]d" viewBox="0 0 %[1]d %[1]d" role="img" stroke-linecap="round" stroke-linejoin="round"`+
		` font-family="sans-serif" font-size="15" text-anchor="middle">
<title>A source text against its translation</title>
<rect width="%[1]d" height="%[1]d" fill="#fff"/>
`, size)}
}

func (d *drawing) image(at image.Point, img *image.Gray) {
	var data bytes.Buffer
	d.err = png.Encode(&data, img)
	d.svg = fmt.Appendf(d.svg, `<image x="%d" y="%d" width="%d" height="%d" xlink:href="data:image/png;base64,%s"/>`+"\n",
		at.X, at.Y, img.Rect.Dx(), img.Rect.Dy(), base64.StdEncoding.EncodeToString(data.Bytes()))
}

func (d *drawing) line(c color.RGBA, width int, points ...image.Point) {
	if len(points) == 0 {
		return
	}
	d.svg = fmt.Appendf(d.svg, `<path fill="none" stroke="%s" stroke-width="%d" d="M`, hex(c), width)
	for _, p := range points {
		d.svg = fmt.Appendf(d.svg, " %d.5,%d.5", p.X, p.Y)
	}
	d.svg = append(d.svg, "\"/>\n"...)
}

func (d *drawing) text(at image.Point, s string, upright bool) {
	angle := 0
	if upright {
		angle = -90
	}
	d.svg = fmt.Appendf(d.svg, `<text transform="translate(%d %d) rotate(%d)" y="5" fill="%s">%s</text>`+"\n",
		at.X, at.Y, angle, hex(inkColor), html.EscapeString(s))
}

func hex(c color.RGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }

func (d *drawing) writeTo(w io.Writer) error {
	if d.err != nil {
		return d.err
	}
	_, err := w.Write(append(d.svg, "</svg>\n"...))
	return err
}
