package plot

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	"io"
	"slices"
	"strconv"

	"github.com/bitext/bitext/align"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/chars"
)

// A Figure is a picture of a source text, along the horizontal axis, against a
// target text. Both axes count characters. The zero value is a plain dotplot:
// a dot marks four characters that both texts have, darker for rarer ones. To see
// the repetitions in one text, give it as both source and target.
type Figure struct {
	// Map, if not nil, is drawn as a blue line.
	Map align.Map
	// Beads are drawn as strokes: green if paired, orange if doubtful and red
	// if unpaired.
	Beads corpus.Alignment
	// Points are drawn as small squares. Use them for a method's own evidence,
	// such as the word pairs of a lexicon, where the scripts differ.
	Points []align.Point
	// NoDots leaves out the dotplot.
	NoDots bool
	// Size is the width and height in pixels, from 200 to 8000; 0 means 800.
	Size int
}

// WritePNG draws the figure for two documents as a PNG image.
func (f Figure) WritePNG(w io.Writer, src, tgt *corpus.Document) error {
	return f.write(w, src, tgt, newBitmap)
}

// WriteSVG draws the figure for two documents as a self-contained SVG image.
func (f Figure) WriteSVG(w io.Writer, src, tgt *corpus.Document) error {
	return f.write(w, src, tgt, newDrawing)
}

// A canvas is a white square. Its origin is at the top left.
type canvas interface {
	image(at image.Point, img *image.Gray)
	line(c color.RGBA, width int, points ...image.Point)
	// text centres s on a point; upright text reads from the bottom up.
	text(at image.Point, s string, upright bool)
	writeTo(w io.Writer) error
}

var (
	inkColor      = color.RGBA{0x33, 0x33, 0x33, 0xff}
	mapColor      = color.RGBA{0x00, 0x72, 0xb2, 0xff}
	pointColor    = color.RGBA{0x8a, 0x4f, 0xbf, 0xff}
	pairedColor   = color.RGBA{0x00, 0x8f, 0x68, 0xff}
	doubtfulColor = color.RGBA{0xe6, 0x9f, 0x00, 0xff}
	unpairedColor = color.RGBA{0xd0, 0x2c, 0x3c, 0xff}
)

// The margins, in pixels, between the plot and the edges of the figure.
const (
	labelMargin = 60 // left and bottom
	plainMargin = 28 // right and top
)

func (f Figure) write(w io.Writer, src, tgt *corpus.Document, newCanvas func(size int) canvas) error {
	size := cmp.Or(f.Size, 800)
	if size < 200 || size > 8000 {
		return fmt.Errorf("plot: the size is %d pixels, but must be from 200 to 8000", size)
	}
	if err := checkBeads(src, tgt, f.Beads); err != nil {
		return err
	}
	p := plane{canvas: newCanvas(size), side: size - labelMargin - plainMargin, x: chars.NewAxis(src.Text), y: chars.NewAxis(tgt.Text)}
	if !f.NoDots {
		p.image(image.Pt(labelMargin, plainMargin), dotplot(src.Text, tgt.Text, p))
	}
	p.axes()
	for _, point := range f.Points {
		p.line(pointColor, 3, p.pixel(point), p.pixel(point))
	}
	path := make([]image.Point, len(f.Map))
	for k, point := range f.Map {
		path[k] = p.pixel(point)
	}
	p.line(mapColor, 2, slices.Compact(path)...)
	p.beads(src, tgt, f.Beads)
	return p.writeTo(w)
}

// checkBeads accepts any beads within valid documents, even if they leave sentences out.
func checkBeads(src, tgt *corpus.Document, beads corpus.Alignment) error {
	if src == nil || tgt == nil {
		return errors.New("plot: nil document")
	}
	if err := cmp.Or(src.Validate(), tgt.Validate()); err != nil {
		return err
	}
	for _, err := range beads.Pairs(src, tgt) {
		if err != nil {
			return err
		}
	}
	return nil
}

// A plane is the square of a canvas in which the texts are drawn.
type plane struct {
	canvas
	side int // in pixels
	x, y *chars.Axis
}

// scale returns the pixel, from 0 to side-1, of a character position.
func (p plane) scale(axis *chars.Axis, pos int) int {
	return min(p.side-1, int(int64(pos)*int64(p.side)/int64(max(axis.Len(), 1))))
}

func (p plane) pixel(point align.Point) image.Point {
	return p.at(p.scale(p.x, p.x.Pos(point.Src)), p.scale(p.y, p.y.Pos(point.Tgt)))
}

// at turns distances from the plot's origin into a place on the canvas.
func (p plane) at(right, up int) image.Point {
	return image.Pt(labelMargin+right, plainMargin+p.side-1-up)
}

func (p plane) axes() {
	p.line(inkColor, 1, p.at(-1, -1), p.at(p.side, -1), p.at(p.side, p.side), p.at(-1, p.side), p.at(-1, -1))
	p.text(p.at(p.side/2, -44), "source, characters", false)
	p.text(p.at(-44, p.side/2), "target, characters", true)
	for pos, step := 0, tickStep(p.x.Len(), p.side); pos <= p.x.Len(); pos += step {
		x := p.scale(p.x, pos)
		p.line(inkColor, 1, p.at(x, -1), p.at(x, -6))
		p.text(p.at(x, -19), tickLabel(pos), false)
	}
	for pos, step := 0, tickStep(p.y.Len(), p.side); pos <= p.y.Len(); pos += step {
		y := p.scale(p.y, pos)
		p.line(inkColor, 1, p.at(-1, y), p.at(-6, y))
		p.text(p.at(-19, y), tickLabel(pos), true)
	}
}

// tickStep returns the least of 1, 2, 5, 10, 20, … that leaves room for labels.
func tickStep(length, pixels int) int {
	const room = 80
	for power := 1; ; power *= 10 {
		for _, step := range []int{power, 2 * power, 5 * power} {
			if int64(step)*int64(pixels) >= int64(length)*room {
				return step
			}
		}
	}
}

func tickLabel(n int) string {
	switch {
	case n >= 1e6:
		return strconv.FormatFloat(float64(n)/1e6, 'f', -1, 64) + "M"
	case n >= 1e3:
		return strconv.FormatFloat(float64(n)/1e3, 'f', -1, 64) + "k"
	}
	return strconv.Itoa(n)
}

// beads draws each bead from its start to its end. An unpaired bead is level or
// upright, from where the bead before it ended. Trouble is drawn last, on top.
func (p plane) beads(src, tgt *corpus.Document, beads corpus.Alignment) {
	strokes := map[color.RGBA][][2]image.Point{}
	var to align.Point
	for _, b := range beads {
		from := to
		if n := len(b.Src); n > 0 {
			from.Src, to.Src = src.Sentences[b.Src[0]].Start, src.Sentences[b.Src[n-1]].End
		}
		if n := len(b.Tgt); n > 0 {
			from.Tgt, to.Tgt = tgt.Sentences[b.Tgt[0]].Start, tgt.Sentences[b.Tgt[n-1]].End
		}
		c := pairedColor
		if !b.Shape().Paired() {
			c = unpairedColor
		} else if b.Doubtful() {
			c = doubtfulColor
		}
		strokes[c] = append(strokes[c], [2]image.Point{p.pixel(from), p.pixel(to)})
	}
	for _, c := range []color.RGBA{pairedColor, doubtfulColor, unpairedColor} {
		for _, s := range slices.Compact(strokes[c]) {
			p.line(c, 2, s[0], s[1])
		}
	}
}
