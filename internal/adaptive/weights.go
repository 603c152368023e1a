package adaptive

// The clues to whether sentences form a bead. A bead's score is the sum of its
// clues, each times its weight.
const (
	shapeClue      = iota // log probability of the bead's shape
	mergeClue             // 1 unless it is 1:1
	extraClue             // sentences beyond one on each side
	manyClue              // 1 if both sides have several sentences
	lengthClue            // log-likelihood ratio of the lengths
	outlierClue           // how far apart the lengths are
	marksClue             // how far apart the numbers of punctuation marks are
	quotesClue            // 1 if one side leaves a quotation open and the other does not
	edgeClue              // agreement of the first characters, and of the final marks
	layoutEdgeClue        // agreement of the layout at both edges

	innerClue       // log odds that the first characters and final marks inside the bead are inside one
	layoutInnerClue // the same for the layout
	tinyClue        // very short sentences that are merged with others
	bracketClue     // cuts inside the bead that lie between brackets
	speechClue      // those between speech and the words that report it
	scrapClue       // those that leave a mark on its own
	leaderClue      // those between a row of dots and a page number
	placeClue       // log-likelihood ratio of the words, if links keep near their place in the bead
	linkClue        // the part of that which both directions agree on
	farLinkClue     // links that are far out of place, which a smaller bead would cut
	pauseClue       // how far the cuts inside one side are from a pause in the other
	sharedCutClue   // how near they are to a cut in the other

	nullClue       // 1 for an unpaired sentence
	nullShapeClue  // log probability of that
	nullLengthClue // log of its length over the mean

	nullBareClue // 1 if it has no final mark

	nullDebrisClue // 1 if it has no word, and does not open like a sentence
	numClues
)

type clues [numClues]float64

// weights were fitted as a conditional random field to reference alignments in
// seven pairs of languages, and rounded. Those of the layout and of leaderClue
// were set by judgement.
var weights = clues{
	shapeClue:       0.36,
	mergeClue:       -0.31,
	extraClue:       -0.11,
	manyClue:        -0.37,
	lengthClue:      0.5,
	outlierClue:     -1,
	marksClue:       -1.8,
	quotesClue:      -0.75,
	edgeClue:        0.45,
	layoutEdgeClue:  0.5,
	innerClue:       0.75,
	layoutInnerClue: 0.6,
	tinyClue:        -0.9,
	bracketClue:     5.5,
	speechClue:      3.3,
	scrapClue:       1.5,
	leaderClue:      13,
	placeClue:       0.53,
	pauseClue:       -0.8,
	sharedCutClue:   -1.1,
	linkClue:        0.12,
	farLinkClue:     1.5,
	nullClue:        0.2,
	nullShapeClue:   1.1,
	nullLengthClue:  -0.2,
	nullBareClue:    0.8,
	nullDebrisClue:  3.5,
}

// stemLength is how many letters of a word make its token.
var stemLength = [unspaced + 1]int{alphabetic: 4, digit: 32, katakana: 4, hiragana: 2, hangul: 2}

// Lengths.
const (
	usualVariance = 4.5 // of a translation's length, for each letter, before learning
	leastVariance = 0.3
	lengthGrowth  = 0.003 // how much faster than the length the variance grows
)

// Habits before learning, and how many observations that is worth.
const (
	nullShare  = 0.01 // of the beads, for each side
	runShare   = 0.3  // of the unpaired sentences that another follows
	priorBeads = 40
	priorEdges = 5
	priorInner = 15
)

// The lexicon.
const (
	sameToken       = 0.85 // the chance that a token of both texts stands for itself
	dictionaryEntry = 0.3  // the same for a translation from the dictionary
	seedWeight      = 1.5  // how many occurrences a seed is worth
	mostLinked      = 0.97 // the most of a word's occurrences that links explain
	leastUnlinked   = 0.03
	modelDiscount   = 0.5 // the share of one bead's contribution that a model's counts leave out
)

// Learning it.
const (
	joinBelow      = 0.85 // beads are joined across a boundary less sure than this,
	joinTokens     = 160  // up to this size
	learnSharpness = 4    // how fast links thin out with distance, in a unit of 40 tokens
	learnFloor     = 0.15 // the weight of a distant link
	learnReach     = 2    // the distance past which tokens are not compared
	leastLift      = 1.3  // of a candidate's meetings over chance
	leastSurprise  = 4    // of those meetings, in nats
	linkRounds     = 3
	nullLink       = 0.3 // the weight of leaving a token unlinked
	keepLift       = 2   // of a pair's links over chance

	// The tokens, of both sides, that a pass learns from, if there are so many.
	firstLesson    = 40_000
	laterLesson    = 100_000
	tokensPerDoubt = 300
	fewDoubts      = 60 // none, if under one bead in so many is in doubt
	largestLesson  = 1_500_000
)

// The rough search. Scores are in nats.
const (
	usualExtra   = 0.17 // the chance of one more sentence on a side of a bead
	roughNull    = -4.5
	roughMark    = 0.75 // final marks that agree, other than full stops
	roughWords   = 0.5  // the weight of the words
	seedMiss     = 0.3  // and the share of it for seeds that are missed
	roughGapOpen = -12
	seedGap      = -1.3 // each sentence of a gap, before learning,
	surplusGap   = -0.1 // unless its side has too much text
	lateGap      = -0.2 // and after learning
	lazyRatio    = 0.25 // the log of a ratio of lengths that is too usual to question
)

// The passes.
const (
	mostPasses       = 6
	stopAt           = 60   // they end when no more than one sentence in so many changes its bead
	seedPassBelow    = 1500 // shorter texts get a pass before any learning
	relocatingPasses = 3
	regionBeads      = 96   // the most beads of one search
	gapMargin        = 6    // the beads at each end of a gap that a pass looks at
	settledAbove     = 0.98 // later passes leave beads as sure as this alone
	doubtfulBelow    = 0.9  // and search further from those less sure than this
	searchBeam       = 10.5 // how far below the best path a bead may be and get all its clues
	unplacedWeight   = 0.55 // the weight of the words until then
	formAllowance    = 2.5  // the most that a bead's form is expected to add
	placeSharpness   = 6    // as learnSharpness, for placeClue
	placeFloor       = 0.1
	weakestLink      = 0.06 // the odds below which a hit is no link
	gapSentence      = -0.3 // the score of leaving a sentence of a gap unpaired
)

// Text with no translation. A share is of the usual gain for each token, and an
// end is the cost of starting or ending a stretch.
const (
	chanceGrowth   = 0.016 // chanceGain, for each root of the number of sentences
	chanceLimit    = 0.36
	escapeGain     = 0.28 // a first pass with more is not started again
	relatedWeight  = 0.33 // of the gain over chance, in the log odds of a translation
	unrelatedBelow = -1.5 // the log odds at which texts stay unpaired
	doubtShare     = 0.4  // a stretch with less is searched again,
	doubtChance    = 0.5  // as is one with less than this share of chanceGain
	doubtEnd       = 6
	relocateMargin = 8   // the beads on each side that are searched with it
	gapShare       = 0.1 // a stretch with less stays unpaired
	gapEnd         = 10
	partSurplus    = 300  // the gain, well over chance, that shows a part of two texts to be a translation
	movedShare     = 0.25 // a stretch that has moved needs more
)

// The log odds that a path runs as smoothly as that of a translation, fitted to
// true, unrelated and shuffled passages of 8 to 35 sentences.
const (
	smoothBias   = -1.2
	smoothPrior  = 20 // over the number of sentences
	smoothBead   = 0.36
	smoothFit    = 0.4
	smoothWords  = 0.05
	smoothChance = -0.16
	smoothDoubt  = -2
	smoothNull   = -0.37
	beyondDoubt  = 10 // relatedOdds that need no such support
)

// The log odds that a short text is a translation, fitted by logistic regression
// to true and unrelated passages of news and books, whole and damaged.
const (
	shortBias           = -6.1
	shortPrior          = 4.3  // over the number of sentences
	shortRatio          = -9.5 // times the square of the log of the ratio of lengths,
	oddestRatio         = 0.4  // which counts up to this, as some languages are that far apart
	shortUnrelatedBelow = -2   // the log odds at which the texts stay unpaired,
	tinyUnrelatedBelow  = -4   // and those under fewSentences
	surelyRelated       = 8
)

// signWeights are for signs over the root of the number of sentences.
var signWeights = [numSigns]float64{
	groupSign:        0.98,
	tokenSign:        0.102,
	chanceSign:       -2.61,
	wordSign:         1.23,
	lengthSign:       1.32,
	aloneSign:        -0.165,
	sharedNumberSign: 2.81,
	apartSign:        -2.58,
	numberSign:       -4.23,
	companySign:      0.555,
}

// Aligning leftovers afresh.
const (
	leftoverChance = 1.2 // a stretch with less than so many times chanceGain is left over
	halvedLeftover = 40  // the sentences from which halves are tried too
	restartedTrial = 200 // the most sentences of a trial that is started again under other ratios
	afreshOdds     = 15  // the relatedOdds that a trial needs, as the luckiest of many is taken
)

// evidenceAllowance is how far below the beam a merge may be and still be put to the caller.
const evidenceAllowance = 4

// Strays. Prices are taken from the score of a move.
const (
	looseShare     = 0.2  // a sentence that adds less may move
	strayShare     = 0.15 // the least gain of a group that has moved,
	gapStrayShare  = 0.25 // and of one from a gap
	strayHint      = 4    // the similarity that makes two sentences worth trying,
	nearHint       = 2    // and two that are near each other
	strayPrice     = 1.5  // of a group out of order
	breakPrice     = 2.5  // of taking from a group
	interruptPrice = 7    // of adding to a group across other sentences
	intruderPrice  = 0.5  // of unpairing a sentence inside a group
	brokenBonus    = 3    // off those two, if a sentence seems cut in half
)
