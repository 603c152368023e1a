package hmm

import "unicode"

// A word's kind is punctuation, a number, or else its band of length and
// frequency. Kinds say what a word is likely to link to before any link of its
// own is known: rare long words translate to rare long words.
const (
	punctuation = iota
	number
	firstWordKind
	bands = 6
	kinds = firstWordKind + bands*bands
)

// kindOf returns the kind of a word that makes up seen of so many tokens, and
// its length in Latin letters.
func kindOf(text string, seen, tokens float32) (kind uint8, letters float32) {
	half, letter, digit := 0, false, false
	for _, r := range text {
		half += halfLetters(r)
		letter, digit = letter || unicode.IsLetter(r), digit || unicode.IsDigit(r)
	}
	letters = max(1, float32(half)/2)
	switch {
	case digit:
		return number, letters
	case !letter:
		return punctuation, letters
	}
	kind = firstWordKind
	for _, most := range [bands - 1]float32{2, 4, 6, 9, 12} {
		if letters > most {
			kind++
		}
	}
	for _, oneIn := range [bands - 1]float32{150, 600, 2400, 9600, 40000} {
		if seen*oneIn > tokens && seen > 1 {
			kind += bands
		}
	}
	return kind, letters
}

// An affinity holds, for a source kind, a target kind and the side whose word
// is emitted, how much likelier than chance a new link is between such words.
type affinity [kinds][kinds][2]float32

// estimate counts each pair of linked words once at most, as new links resemble
// the rare ones.
func (a *affinity) estimate(rows []row, vocabs [2]*vocab) {
	var links [kinds][kinds]float64
	var totals, shares [2][kinds]float64
	for e, r := range rows {
		for _, s := range r {
			if s.key != 0 {
				links[vocabs[0].words[e-1].kind][vocabs[1].words[s.key-1].kind] += float64(min(s.count, 1))
			}
		}
	}
	for side, v := range vocabs {
		for i, n := range v.counts {
			shares[side][v.words[i].kind] += float64(n) / float64(v.tokens)
		}
	}
	for e := range kinds {
		for f, n := range links[e] {
			totals[0][e] += n
			totals[1][f] += n
		}
	}
	for e := range kinds {
		for f, n := range links[e] {
			a[e][f][0] = float32((n + kindPrior) / (totals[1][f]*shares[0][e] + kindPrior))
			a[e][f][1] = float32((n + kindPrior) / (totals[0][e]*shares[1][f] + kindPrior))
		}
	}
}
