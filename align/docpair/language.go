package docpair

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/cognate"
)

// commonWords has a line for each language that shares its script with others:
// its codes, then some of its commonest words. Close relatives share a line.
const commonWords = `en the of and to is that for with was are this be it by from have you which not has
de der die und das ist nicht mit den von zu ein eine auf für sich werden dem wird auch sie
fr le la les des et est une dans pour que qui du sur pas au avec sont vous de il
es el la los las y que en es una por para con del se su como más al de lo
pt o os as que em é uma para com não do da dos no na se por ao de foi
it il di che è per una con non del della sono gli le la un nel si da ha dei
ca el la els les i que en és una per amb del dels no al als més de va això
ro și şi în este cu pentru că să nu la din pe care un o mai sunt de fost au
nl de het een en van is dat niet met voor op zijn te die wordt ook aan er naar
af die en van is nie het in te vir wat met op om sy word ook aan hy was
sv och att det är som för på med av inte till den har ett om kan du från en
da,no,nb,nn og at det er som for på med af av ikke til den har et om kan fra å en
is og að er sem í á ekki um með til við það var hann fyrir en af
fi ja on ei että oli se hän mutta kun ovat myös tai joka sen ole kuin mukaan jälkeen hänen ollut sekä vuonna kanssa jotka noin sitä olivat
et ja on ei et oli see ta aga kui ka või mis oma ning selle kes siis
hu a az és hogy nem egy is van meg volt de csak vagy már ez mint azt el
pl i w na się nie z do jest że to o jak przez dla od po są oraz ale
cs a se na je že v s z do pro to jako by jsou nebo ale který byl k ve
sk a sa na je že v s z do pre to ako by sú alebo ale ktorý bol aj vo
sl in je se na da za v so z ki pa tudi ali bi ne kot bo po
hr,bs,sr i je se na da za u su s sa koji od ili bi ne kao će što nije
lt ir yra kad į su iš buvo tai ar bet kaip apie nuo jo savo per
lv un ir ka ar no uz par bija kas vai bet kā arī lai to pēc
sq të dhe në e një për me që është nga i së nuk më u
tr ve bir bu için ile da de olarak çok daha olan en gibi sonra ne ama olduğunu kadar
id,ms yang dan di untuk dengan ini dari tidak itu dalam pada akan ke adalah oleh
vi và của là có không được trong cho các một những với này đã người
sw na ya wa kwa katika ni za la kuwa cha kama hiyo lakini huo yake kwamba
ru и в не на что с по это как из для к он был от но его также или
uk і в не на що з по це як із для до він був від та його також або у
bg и в не на че с за да се е от са това като ще или който към
sr и у не на да са за се је од су што као ће или који није
mk и во не на да со за се е од што како ќе или кој дека
ar في من على أن إلى عن التي الذي مع هذا هذه كان لا ما
fa و در به از که را این با است برای آن یک شد می
ur کے میں کی ہے اور سے کا کو نے پر یہ ہیں کہ
hi के में की है और से का को ने पर यह हैं कि
mr आहे आणि या हे की होते त्या आहेत एक मध्ये नाही तर`

// A wordTable is commonWords made ready for use.
type wordTable struct {
	codes   []string // of each line, with commas around each code
	scripts []string
	lines   map[string][]uint8
}

var commonWordTable = sync.OnceValue(func() *wordTable {
	t := &wordTable{lines: map[string][]uint8{}}
	for line := range strings.Lines(commonWords) {
		words := strings.Fields(line)
		for _, w := range words[1:] {
			t.lines[w] = append(t.lines[w], uint8(len(t.codes)))
		}
		t.codes, t.scripts = append(t.codes, ","+words[0]+","), append(t.scripts, mainScript(words[1]))
	}
	return t
})

// A guess is what the letters and words of a text show of its language.
type guess struct {
	script   string // an ISO 15924 code, or ""
	language string // codes with commas around each, or ""
}

// is reports whether the text is plainly in lang or a close relative.
func (g guess) is(lang language.Tag) bool {
	base, _, _ := lang.Raw()
	return strings.Contains(g.language, ","+base.String()+",")
}

// allows reports whether a text whose language is not plain may be in lang.
func (g guess) allows(lang language.Tag) bool {
	script, _ := lang.Script()
	if g.script != script.String() && g.script != "" {
		return false
	}
	base, _, _ := lang.Raw()
	// The words of a listed language would have shown it.
	return g.script != "Latn" || !slices.ContainsFunc(commonWordTable().codes, func(codes string) bool { return strings.Contains(codes, ","+base.String()+",") })
}

func guessLanguage(text string) guess {
	text = sample(text)
	g := guess{script: mainScript(text)}
	switch g.script {
	case "Jpan":
		g.language = ",ja,"
	case "Hani":
		g.language = ",zh,yue,"
	case "Kore":
		g.language = ",ko,"
	default:
		g.language = commonWordTable().vote(text, g.script)
	}
	return g
}

// sample returns a few kilobytes from all over text.
func sample(text string) string {
	const parts, size = 8, 400
	if len(text) <= parts*size {
		return text
	}
	var b strings.Builder
	for i := range parts {
		b.WriteString(text[i*(len(text)/parts):][:size])
		b.WriteByte(' ')
	}
	return b.String()
}

// vote returns the codes of the language whose common words text has most, if
// it has enough of them.
func (t *wordTable) vote(text, script string) string {
	votes, total := make([]int, len(t.codes)), 0
	seen := map[string]int{}
	for w := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) && (r < 0x300 || !unicode.IsMark(r)) }) {
		if total++; len(w) > 16 {
			continue
		}
		w = cognate.FoldCase(w)
		if lines := t.lines[w]; lines != nil {
			// One word that comes again and again may be common in some other language too.
			if seen[w]++; seen[w] <= 3 {
				for _, line := range lines {
					votes[line]++
				}
			}
		}
	}
	// Translations keep stretches of English, but English keeps little of other languages.
	const english = 0
	best, second := -1, 0
	for line, n := range votes {
		if line == english || t.scripts[line] != script {
			continue
		}
		if best < 0 || n > votes[best] {
			if best >= 0 {
				second = votes[best]
			}
			best = line
		} else {
			second = max(second, n)
		}
	}
	if best < 0 {
		return ""
	}
	if script == "Latn" && votes[english] > votes[best] && votes[best] < max(second+8, second*3/2) {
		best, second = english, votes[best]
	}
	if votes[best] <= second || votes[best] < min(12, 1+total/16) {
		return ""
	}
	return t.codes[best]
}

// scriptRanges has the first character of each block, and its script.
var scriptRanges = [...]struct {
	first  rune
	script string
}{
	{0, "Latn"}, {0x370, "Grek"}, {0x400, "Cyrl"}, {0x530, "Armn"}, {0x590, "Hebr"}, {0x600, "Arab"}, {0x700, ""},
	{0x900, "Deva"}, {0x980, "Beng"}, {0xA00, "Guru"}, {0xA80, "Gujr"}, {0xB00, "Orya"}, {0xB80, "Taml"}, {0xC00, "Telu"},
	{0xC80, "Knda"}, {0xD00, "Mlym"}, {0xD80, "Sinh"}, {0xE00, "Thai"}, {0xE80, "Laoo"}, {0xF00, "Tibt"}, {0x1000, "Mymr"},
	{0x10A0, "Geor"}, {0x1100, "Kore"}, {0x1200, "Ethi"}, {0x13A0, ""}, {0x1780, "Khmr"}, {0x1800, ""}, {0x1E00, "Latn"},
	{0x1F00, "Grek"}, {0x2000, ""}, {0x3040, "Jpan"}, {0x3100, "Hani"}, {0xA000, ""}, {0xAC00, "Kore"}, {0xD800, ""},
}

// mainScript returns the script of text. Latin letters count for little, as
// texts in any script have names, code and untranslated passages in them.
func mainScript(text string) string {
	counts, ascii := map[string]int{}, 0
	at := 0
	for _, r := range text {
		if r < 0x80 {
			if (r|0x20)-'a' < 26 && r >= 'A' {
				ascii++
			}
			continue
		}
		for at > 0 && scriptRanges[at].first > r {
			at--
		}
		for at+1 < len(scriptRanges) && scriptRanges[at+1].first <= r {
			at++
		}
		counts[scriptRanges[at].script]++
	}
	if 10*counts["Jpan"] > counts["Hani"] {
		counts["Jpan"] += counts["Hani"]
	}
	best, most := "Latn", (ascii+counts["Latn"])/12
	for _, r := range scriptRanges {
		if n := counts[r.script]; n > most && r.script != "" {
			best, most = r.script, n
		}
	}
	return best
}
