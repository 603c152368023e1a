package plot

import (
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io"
	"strings"
)

// A bitmap is the canvas of a PNG image.
type bitmap struct{ img *image.RGBA }

func newBitmap(size int) canvas {
	img := image.NewRGBA(image.Rect(0, 0, size, size))
	draw.Draw(img, img.Rect, image.White, image.Point{}, draw.Src)
	return bitmap{img}
}

func (b bitmap) image(at image.Point, img *image.Gray) {
	draw.Draw(b.img, img.Rect.Add(at), img, image.Point{}, draw.Src)
}

func (b bitmap) line(c color.RGBA, width int, points ...image.Point) {
	for k := 1; k < len(points); k++ {
		from, d := points[k-1], points[k].Sub(points[k-1])
		steps := max(d.X, -d.X, d.Y, -d.Y, 1)
		for i := range steps + 1 {
			b.square(c, from.Add(d.Mul(i).Div(steps)), width)
		}
	}
}

func (b bitmap) square(c color.RGBA, centre image.Point, width int) {
	for i := range width * width {
		b.img.SetRGBA(centre.X-width/2+i%width, centre.Y-width/2+i/width, c)
	}
}

// The font has just the characters of the axes. A glyph is five columns of
// eight bits, with the lowest bit at the top.
const (
	fontCharacters = "0123456789.,kMaceghorstu"
	fontColumns    = "" +
		"\x3e\x41\x41\x41\x3e" + "\x00\x42\x7f\x40\x00" + "\x62\x51\x49\x49\x46" + "\x22\x41\x49\x49\x36" +
		"\x18\x14\x12\x7f\x10" + "\x27\x45\x45\x45\x39" + "\x3e\x49\x49\x49\x32" + "\x01\x01\x79\x05\x03" +
		"\x36\x49\x49\x49\x36" + "\x26\x49\x49\x49\x3e" + "\x00\x00\x40\x00\x00" + "\x00\x80\x60\x00\x00" +
		"\x7f\x10\x28\x44\x00" + "\x7f\x02\x0c\x02\x7f" + "\x20\x54\x54\x54\x78" + "\x38\x44\x44\x44\x44" +
		"\x38\x54\x54\x54\x58" + "\x18\xa4\xa4\xa4\x7c" + "\x7f\x04\x04\x04\x78" + "\x38\x44\x44\x44\x38" +
		"\x7c\x08\x04\x04\x04" + "\x48\x54\x54\x54\x24" + "\x04\x3f\x44\x44\x00" + "\x3c\x40\x40\x40\x7c"
)

func (b bitmap) text(at image.Point, s string, upright bool) {
	const columns, rows, zoom = 5, 8, 2
	for n := range len(s) {
		glyph := strings.IndexByte(fontCharacters, s[n])
		for i := range columns * rows {
			if glyph < 0 || fontColumns[glyph*columns+i/rows]>>(i%rows)&1 == 0 {
				continue
			}
			d := image.Pt(n*(columns+1)+i/rows-len(s)*(columns+1)/2+1, i%rows-rows/2+1)
			if upright {
				d = image.Pt(d.Y, -d.X)
			}
			b.square(inkColor, at.Add(d.Mul(zoom)), zoom)
		}
	}
}

func (b bitmap) writeTo(w io.Writer) error { return png.Encode(w, b.img) }
