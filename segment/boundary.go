package segment

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// ends decides whether a sentence ends at c, which some text follows.
func (s *splitter) ends(c *candidate) bool {
	o := s.openingAt(c.next)
	if o.class == symbol || o.marked {
		if isOneOf(o.first, ",;:)]}，、；：）」』،%") {
			return false
		}
	}
	last, _ := s.before(s.text, c.at)
	if !s.hasContent(c.at) {
		return false
	}
	if c.wide || isEastAsian(last) || isEastAsian(o.class) && c.stop == emphatic {
		return s.endsEastAsian(c, &o, last)
	}
	if !c.spaced() {
		return s.endsUnspaced(c, &o, last)
	}
	if s.isAside(c) || c.closed() && s.attributes(&o) {
		return false
	}
	switch c.stop {
	case period:
		return s.endsAtPeriod(c, &o)
	case ellipsis:
		return s.endsAtEllipsis(c, &o)
	case emphatic:
		return s.endsAtEmphasis(c, &o)
	}
	return true
}

// hasContent reports whether the sentence has more than punctuation before text[end].
func (s *splitter) hasContent(end int) bool {
	for i := s.start; i < end; {
		c, size := s.at(s.text, i)
		if i += size; c > space || i-s.start > 16 {
			return true
		}
	}
	return false
}

// endsUnspaced decides about a stop that has no space after it.
func (s *splitter) endsUnspaced(c *candidate, o *opening, last class) bool {
	if c.stop == final {
		return s.text[c.at] != ':' && (o.class != digit || o.marked)
	}
	if c.closed() || o.marked {
		return false
	}
	if last == hangul {
		return o.class == hangul && c.stop != ellipsis && isOneOf(lastRune(s.text[:c.at]), "다요까죠")
	}
	// A forgotten space, as in "the end.Then": not a file name, an address or code.
	from := s.wordBefore(c.at)
	word := s.text[from:c.at]
	before, _ := s.before(s.text, from)
	after, _ := s.at(s.text, o.after)
	if last != lower || o.class != upper || before != space || after != space || c.stop == ellipsis ||
		strings.Contains(word, ".") || utf8.RuneCountInString(word) < 3 || s.kindOf(word)&abbreviation != 0 {
		return false
	}
	return s.kindOf(o.word)&starter != 0 && (len(o.word) == 1 || unicode.IsLower(lastRune(o.word)))
}

// isAside reports whether c is within brackets that the sentence has opened and soon closes.
func (s *splitter) isAside(c *candidate) bool {
	return s.within(c, "(", ")", reach/2) || s.within(c, "[", "]", reach/4)
}

// within reports whether the sentence has opened a pair of marks, after its
// start, that closes no more than limit bytes after c.
func (s *splitter) within(c *candidate, opener, closer string, limit int) bool {
	if s.open == 0 {
		return false
	}
	ahead := s.text[c.end:min(len(s.text), c.end+limit)]
	n := strings.Index(ahead, closer)
	if n < 0 || strings.Contains(ahead[:n], opener) || strings.Contains(ahead[:n], "\n\n") {
		return false
	}
	from := max(s.start, c.end-reach)
	back := s.text[from:c.end]
	at := strings.LastIndex(back, opener)
	return at >= 0 && from+at > s.start && !strings.Contains(back[at:], closer)
}

// attributes reports whether o ties a quotation to its speaker in a script without capitals.
func (s *splitter) attributes(o *opening) bool {
	if o.marked || o.class != hangul && o.class != caseless {
		return false
	}
	word := o.word
	if o.class == hangul {
		word = norm.NFC.String(s.text[o.after-len(o.word) : s.skip(s.text[:min(len(s.text), o.after+longestWord)], o.after, hangul)])
	}
	switch word {
	case "고", "라고", "이라고", "하고", "라며", "며", "라는", "하며", "하는", "하면서", "라면서", "असे", "என்று", "என", "అని", "ಎಂದು":
		return true
	}
	return false
}

// endsAtEmphasis decides about a question or exclamation mark.
func (s *splitter) endsAtEmphasis(c *candidate, o *opening) bool {
	if s.text[c.at] == '!' && isExclaimedName(s.text[s.wordBefore(c.at):c.at]) && !s.isStarter(o) {
		return false
	}
	if before := lastRune(s.text[:c.at]); before == '(' || before == '[' {
		return false
	}
	if o.class == lower {
		// Older prose goes on after a short cry: "Alas! the door was shut."
		return !c.closed() && !o.marked && (s.isCasual() || s.kindOf(o.word)&starter != 0 && c.at-s.start > 24 && !s.opensWithQuote())
	}
	if c.closed() && o.class == upper && !o.marked {
		return !s.isSpeechTag(o) && (s.text[c.end-1] != ')' || s.opensWithQuote() || s.isStarter(o))
	}
	return !s.within(c, "«", "»", 30) && !s.within(c, "“", "”", 30)
}

func isExclaimedName(word string) bool {
	return word == "Yahoo" || word == "Jeopardy" || word == "Wham" || word == "Joomla"
}

// isSpeechTag reports whether o starts like "Tom asked." or "I said,".
func (s *splitter) isSpeechTag(o *opening) bool {
	if o.after >= len(s.text) || s.text[o.after] != ' ' || s.kindOf(o.word)&starter != 0 && o.word != "I" {
		return false
	}
	switch s.openingAt(o.after + 1).word {
	case "said", "asked", "cried", "shouted", "replied", "exclaimed", "whispered", "demanded", "yelled", "added", "wrote":
		return true
	}
	return false
}

func (s *splitter) opensWithQuote() bool {
	c, _ := s.at(s.text, s.start)
	return c == symbol
}

// endsAtEllipsis decides about a row of dots.
func (s *splitter) endsAtEllipsis(c *candidate, o *opening) bool {
	if before := lastRune(s.text[:c.at]); before == '(' || before == '[' {
		return false
	}
	switch o.class {
	case lower:
		return false
	case digit:
		return c.closers-c.at <= 4 && s.text[c.at-1] != ' ' // Longer rows lead to a page number.
	case upper:
		return o.word != "I" && (o.marked || c.closed() || !s.isName(o.word))
	}
	return true
}

// endsAtPeriod decides about a single full stop.
func (s *splitter) endsAtPeriod(c *candidate, o *opening) bool {
	from := s.wordBefore(c.at)
	word := s.text[from:c.at]
	if word == "" || c.closed() {
		if word != "" && s.text[c.closers] == ')' && s.shapeOf(from, word)&abbreviation != 0 && !s.opensWithQuote() {
			return o.class != digit && s.isStarter(o)
		}
		return o.class != lower || !c.closed() && !isDash(o.first) && !s.hasOrdinals() || s.isCasual()
	}
	if isNumber(word) {
		return s.endsAfterNumber(from, word, o)
	}
	switch kind := s.shapeOf(from, word); {
	case kind&leading != 0 && s.own.kindOf(word) == 0 && unicode.IsDigit(lastRune(s.wordAhead(from))) && len(word) <= 4:
		return s.isStarter(o) && unicode.IsLower(lastRune(o.word)) && !strings.Contains(word, ".") // a unit, as см. is
	case kind&leading != 0, kind&numeric != 0 && (o.class == digit || isRomanNumeral(o.word) && o.word != "I"):
		return false
	case kind&initial != 0:
		return !s.isNumbering(from) && s.isStarter(o) && s.kindOf(o.word)&starter != 0 && !s.isInitial(o)
	case kind&trailing != 0:
		// "В 1994 г." is too little for a sentence.
		date := from-s.start <= 16 && unicode.IsDigit(lastRune(s.wordAhead(from)))
		return o.class == upper && (!s.capitalNouns && !date || s.isStarter(o)) || o.class == caseless || o.class == hangul
	case kind&ambiguous != 0:
		// The names that follow "U.S." are often made of common words.
		return s.isStarter(o) && !s.isInitial(o) && (s.kindOf(o.word)&starter != 0 || !strings.Contains(word, "."))
	case o.class == lower:
		return kind&numeric == 0 && s.endsBeforeSmallLetter(word, o)
	case isRomanNumeral(word):
		return !s.isNumbering(from) && (!s.hasOrdinals() || s.isStarter(o))
	case s.isLearnt(word):
		return s.isStarter(o)
	}
	return true
}

// endsBeforeSmallLetter decides about a full stop after a word that no list has.
func (s *splitter) endsBeforeSmallLetter(word string, o *opening) bool {
	if o.marked && isDash(o.first) || isRomanNumeral(word) {
		return false
	}
	if strings.ContainsFunc(o.word, unicode.IsUpper) || s.isItemLetter(o) { // iPhone, b)
		return !s.isLearnt(word)
	}
	u, bare := s.evidence.beforeStops(word), s.evidence.elsewhere(word).bare
	switch n := utf8.RuneCountInString(word); {
	case bare > u.runsOn || s.kindOf(word)&starter != 0:
		return true
	case u.runsOn > 1 && bare == 0:
		return false
	case s.isCasual():
		return n > 2
	case s.evidence.isCasual():
		return n > 3
	default:
		return n > 6 && !s.capitalNouns || n > 4 && isOneOf(lastRune(word), "aeiouyäöаеиоуыяю")
	}
}

// isItemLetter reports whether o is like "b)" or "(iv)".
func (s *splitter) isItemLetter(o *opening) bool {
	return len(o.word) <= 3 && strings.HasPrefix(s.text[o.after:], ")") && (len(o.word) == 1 || strings.Trim(o.word, "ivx") == "")
}

// endsAfterNumber decides about a full stop after the number at text[from].
func (s *splitter) endsAfterNumber(from int, number string, o *opening) bool {
	if from == s.start || s.isNumbering(from) && (len(number) < 4 || strings.Contains(number, ".")) {
		return false
	}
	if before := s.text[s.start:from]; number == "1" && strings.HasSuffix(before, ": ") || len(number) < 3 && (strings.HasSuffix(before, "; ") || strings.HasSuffix(before, "、")) {
		return false // an item of a list within the sentence
	}
	previous := lastRune(s.text[:from])
	score := from > 1 && isOneOf(previous, "-–&") && unicode.IsDigit(lastRune(strings.TrimRight(s.text[max(0, from-4):from], "-–&")))
	short := len(number) <= 3 && previous != ',' && previous != ':' && !score || strings.Count(number, ".") == 1 && len(number) <= 5
	switch {
	case o.class == lower:
		return !s.hasOrdinals() && !o.marked && s.isCasual()
	case o.class == hangul:
		return !short
	case !s.hasOrdinals():
		return true
	case o.class == digit || isDash(o.first) && !s.isStarter(o):
		return !short && len(number) != 4 || len(number) == 4 && len(o.word) > 2
	case !short:
		return true
	case s.capitalNouns:
		return s.kindOf(s.wordAhead(from))&determiner == 0 && s.isStarter(o)
	}
	return s.isStarter(o) || s.kindOf(s.wordAhead(from))&abbreviation != 0 || !s.capitalOrdinals && len(number) > 1
}

// hasOrdinals reports whether a full stop can make a number an ordinal.
func (s *splitter) hasOrdinals() bool {
	return s.ordinals || s.learnsOrdinals && s.evidence.hasOrdinals()
}

// wordAhead returns the word that stands before the one at text[from].
func (s *splitter) wordAhead(from int) string {
	end := s.start + len(strings.TrimRight(s.text[s.start:from], " \n\u00A0."))
	return s.text[s.wordBefore(end):end]
}

// isNumbering reports whether the number or letter at text[from] starts the
// sentence, or follows only a label such as "Chapter".
func (s *splitter) isNumbering(from int) bool {
	if from-s.start > longestWord {
		return false
	}
	label := strings.TrimFunc(s.text[s.start:from], func(r rune) bool { return s.of(r) <= space })
	first, _ := s.at(label, 0)
	return label == "" || first == upper && s.wordEnd(label, 0) == len(label) && s.kindOf(label)&starter == 0 || isEastAsian(first) && len(label) <= 6
}

// isCasual reports whether the writer starts sentences with small letters.
func (s *splitter) isCasual() bool {
	c, _ := s.at(s.text, s.start)
	return c == lower
}

// isStarter reports whether o has a capital that only the start of a sentence explains.
func (s *splitter) isStarter(o *opening) bool {
	if o.class != upper {
		return false
	}
	if s.kindOf(o.word)&starter != 0 {
		return true
	}
	if len(o.word) > 1 && unicode.IsUpper(lastRune(o.word)) {
		return false
	}
	small := s.evidence.elsewhere(strings.ToLower(o.word))
	return small.bare > 0 && small.bare > 2*s.evidence.elsewhere(o.word).inner
}

// isName reports whether the text has word with its capital in mid-sentence.
func (s *splitter) isName(word string) bool {
	return s.kindOf(word)&starter == 0 && s.evidence.elsewhere(word).inner > s.evidence.elsewhere(strings.ToLower(word)).bare
}

func (s *splitter) isInitial(o *opening) bool {
	return utf8.RuneCountInString(o.word) == 1 && strings.HasPrefix(s.text[o.after:], ".")
}

// longestLearnt is the most letters that an abbreviation learnt from a text can have.
const longestLearnt = 6

// isLearnt reports whether the text shows word to be an abbreviation.
func (s *splitter) isLearnt(word string) bool {
	return s.mayBeLearnt(word) && 4*s.evidence.elsewhere(word).bare < s.evidence.beforeStops(word).dotted
}

// mayBeLearnt reports whether word is short and often has a full stop that
// ends no sentence, or is like a title.
func (s *splitter) mayBeLearnt(word string) bool {
	first, size := s.at(word, 0)
	if first != upper && first != lower || len(word) > longestLearnt*size {
		return false
	}
	if s.evidence.gatherStops(); first == lower && !s.evidence.mayRunOn(word) {
		return false
	}
	u := s.evidence.beforeStops(word)
	title := first == upper && len(word) <= 4*size && u.dotted >= 3 && 10*u.final < u.dotted && unicode.IsLower(lastRune(word))
	return title || u.runsOn >= 2 && 3*u.runsOn > u.dotted
}

func isNumber(word string) bool {
	if c := word[len(word)-1]; c < '0' || c > '9' {
		return unicode.IsDigit(lastRune(word))
	}
	rest := strings.TrimRight(word, "0123456789.")
	return rest == "" || len(rest) == 1 && word[1] == '.' // A.3
}

func isRomanNumeral(word string) bool {
	return word != "" && len(word) <= 6 && strings.Trim(word, "IVX") == ""
}
