package segment_test

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/corpus/corpustest"
	"github.com/bitext/bitext/segment"
)

func segmenters() []segment.Segmenter {
	all := []segment.Segmenter{segment.Lines(), segment.Paragraphs(), segment.Fields(), segment.SentenceRules{Abbreviations: []string{"a. b."}}}
	for _, code := range []string{"en", "de", "fr", "tr", "el", "hi", "hy", "th"} {
		all = append(all, segment.Sentences(language.Make(code)))
	}
	return append(all, segment.Words(language.Und), segment.Words(language.French), segment.Words(language.Turkish))
}

func TestContract(t *testing.T) {
	for _, s := range segmenters() {
		corpustest.CheckSegmenter(t, s)
	}
}

func TestLinesAndParagraphs(t *testing.T) {
	checkCuts(t, segment.Lines(), " a b\r\n|c\r|d\f|e\n \n|f\u2028|g\n")
	checkCuts(t, segment.Paragraphs(), "a\r\nb\r\n \r\n|c\nd\u2029|e")
	checkCuts(t, segment.Fields(), "a,b |c.\u00A0|d\t|é")
}

func TestWords(t *testing.T) {
	for lang, marked := range map[string]string{
		"en": "Tom|'s |well|-|known |boat |doesn't |cost |$|1,200.50|... |my_file|! |👩‍🚀",
		"fr": "L'|eau |qu’|il |boit |aujourd'hui |cou\u0302te |3,5 |€|.",
		"tr": "Ankara|'da |kaldı|.",
		"zh": "我|用|Linux|两|年|。",
		"ja": "コンピュータ|を|使|う",
		"ko": "기차가 |3|시에 |온다|.",
		"hi": "हिन्दी |भाषा|।",
		"th": "เรา|ไป|น้ำ",
	} {
		checkCuts(t, segment.Words(language.Make(lang)), marked)
	}
}

func FuzzSegmenters(f *testing.F) {
	for _, cases := range sentenceCases {
		f.Add(strings.ReplaceAll(strings.Join(cases, " "), "|", ""))
	}
	all := segmenters()
	f.Fuzz(func(t *testing.T, text string) {
		for _, s := range all {
			got := pieces(s, text)
			broken := func(p string) bool { return p == "" || strings.TrimSpace(p) != p || !utf8.ValidString(p) }
			if utf8.ValidString(text) && (squeezed(strings.Join(got, "")) != squeezed(text) || slices.ContainsFunc(got, broken)) {
				t.Fatalf("%v cuts %q into %q", s, text, got)
			}
		}
	})
}

func squeezed(s string) string { return strings.Join(strings.Fields(s), "") }
