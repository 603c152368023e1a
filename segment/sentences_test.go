package segment_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/segment"
)

func pieces(s segment.Segmenter, text string) []string {
	var out []string
	for span := range s.Segment(text) {
		out = append(out, span.Of(text))
	}
	return out
}

// checkCuts wants s to cut the text at each "|", which is no part of it.
func checkCuts(t *testing.T, s segment.Segmenter, marked string) {
	t.Helper()
	var want []string
	for piece := range strings.SplitSeq(marked, "|") {
		want = append(want, strings.TrimSpace(piece))
	}
	if diff := cmp.Diff(want, pieces(s, strings.ReplaceAll(marked, "|", ""))); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

var sentenceCases = map[string][]string{
	"en": {
		"We climbed Mt. Hood. |It is in the U.S. |Have you been?",
		"See Art. 5, para. 2 and Nos. 3–7. |It applies.",
		"We left at 5 p.m. |Nobody came.",
		"Dr. J. R. Smith paid $3.50 at 5 p.m. on Friday. |Then he left for example.org.",
		`"Stop!" she cried. |"Why?" |Nobody knew.`,
		"It is old.[12] |It was built (in 1820, i.e. long ago. Really) by hand.",
		"A heading\n\n|A line that is\nwrapped. |1. The first item.",
		"Well... maybe. |The U.S. Senate agreed.",
	},
	"fr": {
		"1. La société Exemple Inc. (« EI ») a été vendue.",
		"« Viens ! » dit M. Dupont. |« Où ça ? » |Il se tut.",
	},
	"de": {
		"Am 3. Mai kam er z. B. nach Bonn. |Dann ging er.",
		"Das gilt gem. § 4 Abs. 2 für das 19. Jahrhundert. |Er starb 1901. |Sein Sohn blieb.",
	},
	"pl":  {"Skończył. |„Idziemy” – powiedział.", "Mieszka przy ul. Długiej. |– Naprawdę? – spytała."},
	"es":  {"Llegó el Sr. Ruiz. |¿Quién es? |¡No lo sé!"},
	"it":  {"Il dott. Neri è qui. |Vuole parlare."},
	"sv":  {"Vi köpte bl.a. mjölk. |Sedan gick vi."},
	"fi":  {"Hän tuli 3. päivänä. |Ottelu päättyi 3-1. |Suomi voitti."},
	"tr":  {"Prof. Dr. Ak 2. katta oturuyor. |Onu gördüm."},
	"ru":  {"А. С. Пушкин жил на ул. Мойки. |В 1837 г. Пушкин умер. |Выпало 10 см. |Это много."},
	"bg":  {"Той живее в гр. София. |Тя не."},
	"sr":  {"Рођен је 5. маја. |Земља је у НАТО-у. |Грчка такође."},
	"el":  {"Τι ώρα είναι; |Δεν ξέρω."},
	"ar":  {"هل وصل القطار؟ |نعم، وصل. |شكرا."},
	"hi":  {"डॉ. शर्मा आए। |वे चले गए।"},
	"ko":  {"기차가 왔다. |“가자!” 하고 그가 말했다."},
	"zh":  {"他走了。|「你呢？」她问。", "价格是3.5元。|太贵了！|真的吗？"},
	"ja":  {"「行こう。」と彼は言った。|雨だった。"},
	"th":  {"วันนี้อากาศดีมากและทุกคนออกไปเดินเล่น |เขาบอกว่าจะกลับมาตอนเย็น"},
	"sw":  {"Mvua ilinyesha jana. |Watoto walikuwa 12. |Je, ulikuja?"},
	"und": {"He was 83. |Peter was not."},
}

func TestSentences(t *testing.T) {
	for lang, cases := range sentenceCases {
		t.Run(lang, func(t *testing.T) {
			for _, marked := range cases {
				for _, variant := range []string{marked, norm.NFD.String(marked), strings.ReplaceAll(marked, "\n", "\r\n"), strings.ReplaceAll(marked, ". ", ".\u00A0"), strings.ReplaceAll(marked, " ", "  ")} {
					checkCuts(t, segment.Sentences(language.Make(lang)), variant)
				}
			}
		})
	}
}

func TestOwnAbbreviations(t *testing.T) {
	checkCuts(t, segment.Sentences(language.English), "Ask the Harbm. |Jones knows.")
	checkCuts(t, segment.SentenceRules{Lang: language.English, Abbreviations: []string{"harbm.", "", "i. V. m."}}, "Ask the Harbm. Jones i. V. m. Smith.")
}

func TestLearningFromTheText(t *testing.T) {
	en := segment.Sentences(language.English)
	checkCuts(t, en, "We met Kpt. Adler. |Then Oba. Ade spoke to Oba. Eze about Oba. Obi. |It was late.")
	checkCuts(t, segment.SentenceRules{}, "Er kam am 3. Mai. |Dann ging er.")
	// Names and verbs that often end sentences are not taken for abbreviations.
	checkCuts(t, en, "They won the Cup. |Fans cheered the Cup. |It was their Cup. |Papers wrote about the Cup.")
	checkCuts(t, segment.Sentences(language.Turkish), strings.Repeat("Onlara yardım etti. |Ali geldi. |", 5)+"Söz etti. |1990 yılıydı. |Söz etti. |20 kişi vardı.")
}

func TestSplitKeepsToBlocks(t *testing.T) {
	doc := &corpus.Document{Text: "Title One. Two loose", Blocks: []corpus.Block{{Span: corpus.Span{End: 5}}, {Span: corpus.Span{Start: 6, End: 14}}}}
	segment.Split(doc, segment.Sentences(language.English))
	if want := []corpus.Span{{End: 5}, {Start: 6, End: 10}, {Start: 11, End: 14}, {Start: 15, End: 20}}; !slices.Equal(doc.Sentences, want) {
		t.Errorf("got %v, want %v", doc.Sentences, want)
	}
}

// Quadratic time would take from minutes to days on any of these.
func TestRepetitiveInput(t *testing.T) {
	check := func(lang language.Tag, unit string, size int) {
		text := strings.Repeat(unit, size/len(unit))
		for _, s := range []segment.Segmenter{segment.Sentences(lang), segment.Words(lang)} {
			end := 0
			for span := range s.Segment(text) {
				end = span.End
			}
			if end != len(strings.TrimRight(text, " \n")) {
				t.Errorf("%q: the pieces end at %d of %d", unit, end, len(text))
			}
		}
	}
	check(language.English, "See..[120 340 560 780 910 230 450 670 890 101]", 10<<20)
	for _, unit := range []string{".", ". ", "a.", "A. ", "1. ", "(a. ", `"`, `." `, "?)", "z. B. ", " ", "\n", "a'", "1,", "「。", "。」と", ".[", "ก ", "… a", ". :)", "\u0301."} {
		for _, lang := range []language.Tag{language.German, language.Thai} {
			check(lang, unit, 1<<18)
		}
	}
}
