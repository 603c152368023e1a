package adaptive

import "github.com/bitext/bitext/corpus"

// Traits are what can be seen at the edges of a sentence without knowing its
// words. Translations tend to agree in them, and some of them, such as a final
// semicolon, suggest that the bead goes on.
const (
	closingTrait = iota // the final mark
	breakTrait          // the layout after the sentence
	openingTrait        // the first character
	blockTrait          // the layout at the start of the sentence
	numTraits
)

// maxValues is more than any value of a trait.
const maxValues = 16

type traits [numTraits]uint8

// atEnd reports whether a trait belongs to the end of a sentence.
func atEnd(trait int) bool { return trait < openingTrait }

// The values of closingTrait. closesQuoted is added to the others.
const (
	closesBare = iota
	closesStop
	closesQuestion
	closesExclamation
	closesColon
	closesComma
	closesDots
	closesQuoted = 8
)

// closingAfter returns how a sentence closes if mark is added to it.
func closingAfter(before uint8, mark uint16) uint8 {
	quoted := before & closesQuoted
	switch mark {
	case '"':
		return before | closesQuoted
	case '.':
		if plain := before &^ closesQuoted; plain == closesStop && quoted == 0 || plain == closesDots {
			return closesDots
		}
		return closesStop | quoted
	case '?':
		return closesQuestion | quoted
	case '!':
		return closesExclamation | quoted
	case ':':
		return closesColon
	case ';', ',':
		return closesComma
	case '…', '—':
		return closesDots
	}
	return before
}

// The values of openingTrait.
const (
	opensOther = iota
	opensCapital
	opensSmall
	opensQuote
	opensDash
	opensDigit
	opensBracket
)

func openingOf(l *letter) uint8 {
	switch {
	case l.capital:
		return opensCapital
	case l.class == alphabetic && l.folded[0] < 0x80:
		return opensSmall
	case l.class == digit:
		return opensDigit
	case l.class == symbol:
		switch l.folded[0] {
		case '"', '\'':
			return opensQuote
		case '-', '—', '*', '•':
			return opensDash
		case '(':
			return opensBracket
		}
	}
	return opensOther
}

// The values of breakTrait and blockTrait. A document with no blocks has noLayout
// throughout, which is no evidence.
const (
	noLayout = iota
	withinBlock
	paragraphEdge
	headingEdge
	itemEdge
)

// markBlocks sets the layout traits of the sentences of d.
func markBlocks(d *corpus.Document, ts []traits) {
	if len(d.Blocks) < 2 {
		return
	}
	b, previous := 0, -1
	for i, s := range d.Sentences {
		for b < len(d.Blocks)-1 && d.Blocks[b].End <= s.Start {
			b++
		}
		edge := uint8(itemEdge)
		switch d.Blocks[b].Kind {
		case corpus.Paragraph:
			edge = paragraphEdge
		case corpus.Heading:
			edge = headingEdge
		}
		ts[i][blockTrait], ts[i][breakTrait] = edge, edge
		if b == previous {
			ts[i][blockTrait], ts[i-1][breakTrait] = withinBlock, withinBlock
		}
		previous = b
	}
}
