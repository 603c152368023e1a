package corpustest

import (
	"strings"

	"golang.org/x/text/language"
	"pgregory.net/rapid"

	"github.com/bitext/bitext/corpus"
)

// Text generates valid UTF-8 that mixes words in several scripts with the
// characters that trip up splitters and file formats: combining marks, emoji,
// markup, control characters and every kind of white space.
func Text() *rapid.Generator[string] {
	piece := rapid.OneOf(
		rapid.SampledFrom([]string{
			"the", "Mill", "Dr.", "e.g.", "3.", "1,250.5", "l'eau", "Straße", "e\u0301te\u0301", "река", "νερό",
			"水车", "みず", "물레", "น้ำ", "पानी", "ماء", "מים", "👩‍🌾",
		}),
		rapid.SampledFrom([]string{" ", " ", " ", "\n", "\n\n", "\r\n", "\t", "\f", "\u00a0", "\u3000", "\u2028"}),
		rapid.SampledFrom([]string{
			". ", "? ", "!", "…", ", ", "。", "।", "\"", "„", "”", "«", "»", "「", "」", "(", ")", " – ", "-",
		}),
		rapid.SampledFrom([]string{"<b>", "&", "]]>", "=", "|||", "\\", "\x01", "\u200b", "\ufeff", "\ufffd"}),
	)
	return rapid.Map(rapid.SliceOfN(piece, 0, 40), func(pieces []string) string { return strings.Join(pieces, "") })
}

// Pair generates pairs whose sides come from [Text].
func Pair() *rapid.Generator[corpus.Pair] {
	return rapid.Custom(func(t *rapid.T) corpus.Pair {
		return corpus.Pair{
			Src:        Text().Draw(t, "src"),
			Tgt:        Text().Draw(t, "tgt"),
			Confidence: float64(rapid.IntRange(0, 100).Draw(t, "percent")) / 100,
		}
	})
}

// Document generates valid documents whose sentences come from [Text], so some
// are empty. About half of them have blocks.
func Document() *rapid.Generator[*corpus.Document] {
	return rapid.Custom(func(t *rapid.T) *corpus.Document {
		lang := rapid.SampledFrom([]language.Tag{language.Und, language.English, language.German, language.Japanese})
		d := corpus.NewDocument(lang.Draw(t, "lang"), rapid.SliceOfN(Text(), 0, 30).Draw(t, "sentences"))
		if !rapid.Bool().Draw(t, "blocks") {
			return d
		}
		for i, s := range d.Sentences {
			if i == 0 || rapid.Bool().Draw(t, "break") {
				kind := corpus.BlockKind(rapid.IntRange(0, int(corpus.Cell)).Draw(t, "kind"))
				d.Blocks = append(d.Blocks, corpus.Block{Span: s, Kind: kind})
			}
			d.Blocks[len(d.Blocks)-1].End = s.End
		}
		return d
	})
}
