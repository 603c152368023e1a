package segment

import "strings"

func isEastAsian(c class) bool { return c == ideograph || c == katakana }

// endsEastAsian decides about a stop in Chinese or Japanese text.
func (s *splitter) endsEastAsian(c *candidate, o *opening, last class) bool {
	rest := s.text[c.next:]
	switch first, _ := runeAt(s.text, c.at); {
	case c.stop == ellipsis:
		return c.closed() && !continuesQuote(rest) || c.spaced() && first == '.'
	case c.stop == period:
		return !s.isNumbering(s.wordBefore(c.at)+1) && (c.spaced() || isEastAsian(o.class)) && o.class != lower
	case first == '．' && (last == digit && (o.class == digit || s.isNumbering(s.wordBefore(c.at))) || last == upper || last == lower):
		return false
	case c.stop == emphatic && !isEastAsian(last) && isExclaimedName(s.text[s.wordBefore(c.at):c.at]):
		return false
	case c.closed():
		return !continuesQuote(rest) && (o.marked || c.spaced() || s.quoteStandsAlone(c))
	case c.stop == emphatic && !c.spaced() && (hasAnyPrefix(rest, "と", "って", "の", "を", "が", "に", "的") || !isEastAsian(last) && !c.wide && last != symbol):
		return false
	}
	if s.open == 0 {
		return true
	}
	for _, pair := range [...][2]string{{"（", "）"}, {"(", ")"}, {"《", "》"}, {"『", "』"}} {
		if s.within(c, pair[0], pair[1], reach/2) {
			return false
		}
	}
	return !s.isEmbedded(c, "「", "」") && !s.isEmbedded(c, "“", "”")
}

// isEmbedded reports whether c is in a quotation that is only a part of its sentence.
func (s *splitter) isEmbedded(c *candidate, opener, closer string) bool {
	ahead := s.text[c.end:min(len(s.text), c.end+reach)]
	inside, after, ok := strings.Cut(ahead, closer)
	if !ok || strings.Contains(inside, opener) || !strings.Contains(s.text[max(s.start, c.end-reach):c.end], opener) {
		return false
	}
	return continuesQuote(after) && !endsWithSpeechVerb(after) || s.stopOf(lastRune(strings.TrimRight(inside, " ’』"))) == noStop && s.within(c, opener, closer, reach)
}

// quoteStandsAlone reports whether the quotation or bracket that c closes is a
// sentence, and not a word or an aside within one.
func (s *splitter) quoteStandsAlone(c *candidate) bool {
	if isOneOf(lastRune(s.text[:c.end]), ")）》〉") {
		return s.opensWithQuote()
	}
	if c.stop == final || s.opensWithQuote() {
		return true
	}
	back := s.text[max(s.start, c.at-reach):c.at]
	open := strings.LastIndexAny(back, "“「『\"‘")
	return open <= 0 || isOneOf(lastRune(back[:open]), "：:，,说說道问問")
}

// continuesQuote reports whether rest goes on with the sentence of a quotation.
func continuesQuote(rest string) bool {
	return hasAnyPrefix(rest, "と", "って", "など", "の", "を", "が", "に", "は", "も", "で", "や", "的", "等") &&
		!hasAnyPrefix(rest, "ところ", "とはいえ", "とても", "でも", "では", "もし", "もう", "もちろん", "やがて", "やはり") || endsWithSpeechVerb(rest)
}

// endsWithSpeechVerb reports whether rest starts with a short Chinese sentence such as "she asked."
func endsWithSpeechVerb(rest string) bool {
	tag, _, ok := strings.Cut(rest[:min(len(rest), 30)], "。")
	return ok && isOneOf(lastRune(tag), "说說问問道答喊叫想") && !strings.ContainsAny(tag, "“「，")
}

func hasAnyPrefix(s string, prefixes ...string) bool {
	for _, p := range prefixes {
		if strings.HasPrefix(s, p) {
			return true
		}
	}
	return false
}

// thaiEnds decides about the space at text[from:next]. Thai has no stop, and
// puts spaces between clauses, around names and numbers, and between sentences.
// A cut too many does an aligner less harm than one too few.
func (s *splitter) thaiEnds(from, next int) bool {
	const letter = len("ก")
	before, after := s.text[s.start:from], s.text[next:]
	if len(before) < 15*letter || len(after) < 10*letter {
		return false
	}
	last := lastRune(before)
	first, _ := runeAt(after, 0)
	for _, word := range [...]string{"ว่า", "คือ", "เช่น", "ได้แก่", "และ", "หรือ", "ของ", "กับ", "โดย", "ที่", "จาก", "อย่างไรก็ตาม"} {
		if strings.HasSuffix(before, word) {
			return false
		}
	}
	if first == '"' || first == '“' {
		return last == '"' || last == '”' || strings.HasSuffix(before, "กล่าว")
	}
	if !isThai(first) || first == 'ๆ' || !isThai(last) && last != ')' {
		return false
	}
	if hasAnyPrefix(after, "เขา", "เธอ", "ผม", "ฉัน", "เรา", "พวก", "คุณ", "นาย", "นาง", "นี่", "มัน", "อย่างไรก็", "นอกจากนี้", "ทั้งนี้", "ขณะนี้", "ตอนนี้") {
		return true
	}
	for _, particle := range [...]string{"ครับ", "ค่ะ", "นะคะ", "ไหม", "หรือไม่"} {
		if strings.HasSuffix(before, particle) {
			return true
		}
	}
	if hasAnyPrefix(after, "และ", "หรือ", "ซึ่ง", "ที่", "ของ", "เพื่อ", "โดย", "ว่า", "กับ", "แต่", "เพราะ", "จึง", "ก็", "ได้", "จะ",
		"เป็น", "คือ", "ใน", "จาก", "กล่าว", "เนื่องจาก", "รวม", "เช่น", "ให้", "ด้วย", "ถึง", "แล้ว", "ยัง", "ไม่", "มี", "ถูก", "กำลัง", "พร้อม") {
		return false
	}
	// A short phrase after the space is a name or an item of a list.
	return len(before) >= 50*letter && !strings.Contains(after[:10*letter], " ") && !strings.Contains(before[len(before)-8*letter:], " ")
}

func isThai(r rune) bool { return r >= 0xE01 && r <= 0xE4E }
