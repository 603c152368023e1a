package cognate

import (
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/language"
)

// Date returns a date in the form "1789-07-14", however a language writes it:
// "14 juillet 1789", "July 14th, 1789", "14.7.1789", "1789. július 14." or
// "1789年7月14日". It reports false unless s is one valid date with a day, a
// month and a year of three or four digits.
//
// Month names may be inflected or abbreviated, and are known for the official
// languages of the European Union except Irish and Maltese, and for Catalan,
// Indonesian, Norwegian, Russian, Serbian, Turkish and Ukrainian. English names
// serve in any language. Roman numerals are months too.
//
// The day comes before the month, except after the year and in American
// English. What could be read in two ways is refused: "4/7/1776" in English of
// no region, or "listopad" in an unknown language.
func Date(s string, lang language.Tag) (string, bool) {
	numbers, words := dateFields(s)
	month := 0
	for _, w := range words {
		switch m := monthOf(w, lang); {
		case len(numbers) == 2 && month == 0 && m > 0 && !listed("de del", w):
			month = m
		case !listed(dateFillers, w):
			return "", false
		}
	}
	if len(numbers) != 3 && month == 0 {
		return "", false
	}
	yearFirst := len(numbers[0]) > 2
	if !yearFirst {
		slices.Reverse(numbers)
	}
	year, day := atoi(numbers[0]), atoi(numbers[len(numbers)-1])
	if month == 0 {
		if month = atoi(numbers[1]); !yearFirst {
			day, month = dayAndMonth(day, month, lang)
		}
	}
	t := time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
	if len(numbers[0]) < 3 || year == 0 || t.Day() != day || int(t.Month()) != month {
		return "", false
	}
	return t.Format(time.DateOnly), true
}

// dateFillers are the ordinal endings and small words of dates, folded by [Latin].
const dateFillers = "st nd rd th of the on er le o a e de del d den der am il el l r roku g goda godine godina go " +
	"m gada an en es 年 月 日 号 號 년 월 일"

// dateFields returns the runs of digits and of letters in s.
func dateFields(s string) (numbers, words []string) {
	s = strings.Map(asciiDigit, Latin(s))
	for field := range strings.FieldsFuncSeq(s, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		for field != "" {
			rest := strings.TrimLeftFunc(field, unicode.IsDigit)
			if rest != field {
				numbers = append(numbers, field[:len(field)-len(rest)])
			} else {
				rest = strings.TrimLeftFunc(field, unicode.IsLetter)
				words = append(words, field[:len(field)-len(rest)])
			}
			field = rest
		}
	}
	return numbers, words
}

// atoi returns 0 for a number that is too long for a date.
func atoi(digits string) int {
	if len(digits) > 4 {
		return 0
	}
	n, _ := strconv.Atoi(digits) // the caller passes only digits
	return n
}

// dayAndMonth reads the two numbers before a year. It returns zeros if they are
// ambiguous.
func dayAndMonth(first, second int, lang language.Tag) (day, month int) {
	base, _, region := lang.Raw()
	unsure := base.String() == "und" || base.String() == "en" && listed("ZZ CA", region.String())
	switch {
	case base.String() == "en" && listed("US PH", region.String()), unsure && second > 12:
		return second, first
	case unsure && first <= 12 && first != second:
		return 0, 0
	}
	return first, second
}

// monthOf returns the number of the month that a word names, or 0.
func monthOf(word string, lang language.Tag) int {
	if m := slices.Index(strings.Fields("i ii iii iv v vi vii viii ix x xi xii"), word); m >= 0 {
		return m + 1
	}
	base, _, _ := lang.Raw()
	code := base.String()
	for _, code := range []string{code, "en"} {
		found := 0
		for line := range strings.Lines(monthNames) {
			codes, names, _ := strings.Cut(line, ":")
			if code != "und" && !listed(codes, code) {
				continue
			}
			if m := monthIn(names, word); m > 0 && found > 0 && m != found {
				return 0
			} else if m > 0 {
				found = m
			}
		}
		if found > 0 {
			return found
		}
	}
	return 0
}

// monthIn returns the one month that word names or abbreviates, or 0.
func monthIn(names, word string) int {
	found := 0
	for m, forms := range strings.Fields(names) {
		for form := range strings.SplitSeq(forms, "/") {
			stem, ending, _ := strings.Cut(form, "-")
			switch {
			case word == stem || word == stem+ending:
				return m + 1
			case len(word) < 3 || !strings.HasPrefix(stem+ending, word):
			case found == 0 || found == m+1:
				found = m + 1
			default:
				found = -1
			}
		}
	}
	return max(found, 0)
}

// monthNames has, for each language, the months as folded by [Latin]. A slash
// parts the forms of a name, and a hyphen a form from an ending that it may take.
const monthNames = `en: january february march april may june july august september october november december
bg: ianuari fevruari mart april mai iuni iuli avgust septemvri oktomvri noemvri dekemvri
ca: gener febrer marc abril maig juny juliol agost setembre octubre novembre desembre
cs: leden/ledna unor-a brezen/brezna duben/dubna kveten/kvetna cerven/cervna cervenec/cervence srpen/srpna zari rijen/rijna listopad-u prosinec/prosince
da no nb nn: januar februar mars/marts april maj/mai juni juli august september oktober november december/desember
de: januar/janner februar marz/maerz/mrz april mai juni juli august september oktober november dezember
el: ianuariu phebruariu martiu apriliu maiu iuniu iuliu augustu septembriu oktobriu noembriu dekembriu
es: enero febrero marzo abril mayo junio julio agosto septiembre/setiembre octubre noviembre diciembre
et: jaanuar-il veebruar-il marts-il aprill-il mai-l juuni-l juuli-l august-il september/septembril oktoober/oktoobril november/novembril detsember/detsembril
fi: tammikuu-ta helmikuu-ta maaliskuu-ta huhtikuu-ta toukokuu-ta kesakuu-ta heinakuu-ta elokuu-ta syyskuu-ta lokakuu-ta marraskuu-ta joulukuu-ta
fr: janvier fevrier mars avril mai juin juillet aout septembre octobre novembre decembre
hr: sijecanj/sijecnja veljaca/veljace ozujak/ozujka travanj/travnja svibanj/svibnja lipanj/lipnja srpanj/srpnja kolovoz-a rujan/rujna listopad-a studeni/studenog-a prosinac/prosinca
hu: januar februar marcius aprilis majus junius julius augusztus szeptember oktober november december
id: januari februari maret april mei juni juli agustus september oktober november desember
it: gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre
lt: sausis/sausio vasaris/vasario kovas/kovo balandis/balandzio geguze-s birzelis/birzelio liepa/liepos rugpjutis/rugpjucio rugsejis/rugsejo spalis/spalio lapkritis/lapkricio gruodis/gruodzio
lv: janvari-s februari-s marts/marta aprili-s maijs/maija junijs/junija julijs/julija augusts/augusta septembri-s oktobri-s novembri-s decembri-s
nl: januari februari maart/mrt april mei juni juli augustus september oktober november december
pl: styczen/stycznia luty/lutego marzec/marca kwiecien/kwietnia maj-a czerwiec/czerwca lipiec/lipca sierpien/sierpnia wrzesien/wrzesnia pazdziernik-a listopad-a grudzien/grudnia
pt: janeiro fevereiro marco abril maio junho julho agosto setembro outubro novembro dezembro
ro: ianuarie februarie martie aprilie mai iunie iulie august septembrie octombrie noiembrie decembrie
ru: ianvar-ia fevral-ia mart-a aprel-ia mai-a iiun-ia iiul-ia avgust-a sentiabr-ia oktiabr-ia noiabr-ia dekabr-ia
sk: januar-a februar-a marec/marca april-a maj-a jun-a jul-a august-a september/septembra oktober/oktobra november/novembra december/decembra
sl: januar-ja februar-ja marec/marca april-a maj-a junij-a julij-a avgust-a september/septembra oktober/oktobra november/novembra december/decembra
sr bs: januar-a februar-a mart-a april-a maj-a jun-a/juni jul-a/juli avgust-a/august-a septembar/septembra oktobar/oktobra novembar/novembra decembar/decembra
sv: januari februari mars april maj juni juli augusti september oktober november december
tr: ocak subat mart nisan mayis haziran temmuz agustos eylul ekim kasim aralik
uk: sichen/sichnia liuti/liutogo berezen/bereznia kviten/kvitnia traven/travnia cherven/chervnia lipen/lipnia serpen/serpnia veresen/veresnia zhovten/zhovtnia listopad-a gruden/grudnia
`
