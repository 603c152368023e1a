package plot_test

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"log"
	"strings"
	"testing"

	"golang.org/x/net/html"
	"golang.org/x/text/language"
	"pgregory.net/rapid"

	"github.com/bitext/bitext/align"
	"github.com/bitext/bitext/align/plot"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/corpus/corpustest"
	"github.com/bitext/bitext/internal/seeded"
)

func TestMain(m *testing.M) { seeded.Main(m) }

func ExampleFigure() {
	src := corpus.NewDocument(language.English, []string{"The turbine stops.", "The generator cools."})
	tgt := corpus.NewDocument(language.German, []string{"Die Turbine hält an.", "Der Generator kühlt ab."})
	beads := corpus.Alignment{{Src: []int{0}, Tgt: []int{0}}, {Src: []int{1}, Tgt: []int{1}}}

	var file bytes.Buffer
	if err := (plot.Figure{Beads: beads, Size: 400}).WritePNG(&file, src, tgt); err != nil {
		log.Fatal(err)
	}
	config, format, _ := image.DecodeConfig(&file)
	fmt.Println(format, config.Width, config.Height)
	// Output: png 400 400
}

func ExampleWriteHTML() {
	src := corpus.NewDocument(language.English, []string{"Keep x < 3.", "Thanks."})
	tgt := corpus.NewDocument(language.German, []string{"Halten Sie x < 3."})
	beads := corpus.Alignment{{Src: []int{0}, Tgt: []int{0}, Confidence: 0.98}, {Src: []int{1}}}

	var page strings.Builder
	if err := plot.WriteHTML(&page, src, tgt, beads); err != nil {
		log.Fatal(err)
	}
	fmt.Println(strings.Contains(page.String(), "Keep x &lt; 3."), strings.Count(page.String(), "not translated"))
	// Output: true 1
}

// The plot of a figure of 400 pixels is this square.
var plotArea = image.Rect(60, 28, 372, 340)

func render(t *testing.T, f plot.Figure, src, tgt *corpus.Document) image.Image {
	t.Helper()
	var file bytes.Buffer
	f.Size = 400
	if err := f.WritePNG(&file, src, tgt); err != nil {
		t.Fatal(err)
	}
	img, err := png.Decode(&file)
	if err != nil {
		t.Fatal(err)
	}
	return img
}

// onDiagonal returns the share of the plot's dark pixels that lie near its diagonal.
func onDiagonal(img image.Image) float64 {
	near, all := 0.0, 0.0
	for y := plotArea.Min.Y; y < plotArea.Max.Y; y++ {
		for x := plotArea.Min.X; x < plotArea.Max.X; x++ {
			if color.GrayModel.Convert(img.At(x, y)).(color.Gray).Y < 128 {
				all++
				if d := x - plotArea.Min.X - (plotArea.Max.Y - y); d*d < 100 {
					near++
				}
			}
		}
	}
	return near / all
}

func TestTranslationsShowAsADiagonal(t *testing.T) {
	p, other := corpustest.Translation{Beads: 600}.Make(1), corpustest.Translation{Beads: 600}.Make(2)
	for name, f := range map[string]plot.Figure{
		"dots":   {},
		"beads":  {NoDots: true, Beads: p.Truth},
		"map":    {NoDots: true, Map: align.MapOf(p.Src, p.Tgt, p.Truth)},
		"points": {NoDots: true, Points: align.MapOf(p.Src, p.Tgt, p.Truth)},
	} {
		if share := onDiagonal(render(t, f, p.Src, p.Tgt)); !(share > 0.5) {
			t.Errorf("%s: %.2f of the ink is on the diagonal", name, share)
		}
	}
	if share := onDiagonal(render(t, plot.Figure{}, p.Src, other.Tgt)); share > 0.2 {
		t.Errorf("unrelated texts: %.2f of the ink is on the diagonal", share)
	}
}

func TestAnyTextStaysText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		src, tgt := corpustest.Document().Draw(t, "src"), corpustest.Document().Draw(t, "tgt")
		src.ID = corpustest.Text().Draw(t, "id")
		var beads corpus.Alignment
		for i := range src.Sentences {
			beads = append(beads, corpus.Bead{Src: []int{i}})
		}
		var svg, page bytes.Buffer
		if err := (plot.Figure{Beads: beads, Size: 200}).WriteSVG(&svg, src, tgt); err != nil {
			t.Fatal(err)
		}
		if err := xml.Unmarshal(svg.Bytes(), new(struct{})); err != nil {
			t.Fatal(err)
		}
		if err := plot.WriteHTML(&page, src, tgt, beads); err != nil {
			t.Fatal(err)
		}
		root, err := html.Parse(&page)
		if err != nil {
			t.Fatal(err)
		}
		i := 0
		for n := range root.Descendants() {
			if n.Type != html.ElementNode || n.Data != "span" || len(n.Attr) == 0 {
				continue
			}
			if want := src.Sentence(i); want != "" && (n.FirstChild != n.LastChild || n.FirstChild.Data != want) {
				t.Fatalf("sentence %q shows as %q", want, n.FirstChild.Data)
			}
			i++
		}
		if i != len(src.Sentences) {
			t.Fatalf("the page shows %d of %d sentences", i, len(src.Sentences))
		}
	})
}

func TestBadInputIsAnError(t *testing.T) {
	d, outside := corpus.NewDocument(language.Und, []string{"One."}), corpus.Alignment{{Src: []int{1}}}
	for name, err := range map[string]error{
		"size":         plot.Figure{Size: 10}.WritePNG(io.Discard, d, d),
		"nil document": plot.Figure{}.WritePNG(io.Discard, d, nil),
		"figure beads": plot.Figure{Beads: outside}.WriteSVG(io.Discard, d, d),
		"page beads":   plot.WriteHTML(io.Discard, d, d, outside),
	} {
		if err == nil {
			t.Errorf("%s: no error", name)
		}
	}
}
