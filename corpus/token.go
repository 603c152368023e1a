package corpus

// A Token is a word or punctuation mark. It may have several analyses, as a
// dictionary is ambiguous, and tokens may share a span, as French "du" is "de"
// and "le".
type Token struct {
	Span
	Form     string
	Analyses []Analysis
}

// An Analysis is one reading of a token.
type Analysis struct {
	Lemma    string
	POS      string   // part of speech, in the tag set of its source
	Codes    []string // syntactic and semantic codes, such as "Conc" or "Number=Sing"
	Features []string // alternative inflections, one character a feature, such as "P3s"
}

// A Link joins two tokens of one pair by their positions, from 0. The links of
// a corpus are a [][]Link, indexed like its pairs.
type Link struct{ Src, Tgt int }
