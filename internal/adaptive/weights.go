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
	bareClue        // cuts inside the bead with no final mark before them and no small letter after
	bracketClue     // those that lie between brackets
	speechClue      // those between speech and the words that report it
	scrapClue       // those that leave a mark on its own
	leaderClue      // those between a row of dots and a page number
	wordClue        // log-likelihood ratio of the words
	placeClue       // the same, if links keep near their place in the bead
	openingClue     // the part of that which the first words give
	pauseClue       // how far the cuts inside one side are from a pause in the other
	sharedCutClue   // how near they are to a cut in the other

	nullClue       // 1 for an unpaired sentence
	nullShapeClue  // log probability of that
	nullLengthClue // log of its length over the mean

	nullBareClue // 1 if it has no final mark

	numClues
)

type clues [numClues]float64

var weights = clues{
	shapeClue:       0.42,
	mergeClue:       -0.4,
	extraClue:       0.08,
	manyClue:        -0.5,
	lengthClue:      0.38,
	outlierClue:     -1.1,
	marksClue:       -1.5,
	quotesClue:      -0.45,
	edgeClue:        0.45,
	layoutEdgeClue:  0.50,
	innerClue:       0.6,
	layoutInnerClue: 0.60,
	tinyClue:        -0.7,
	bareClue:        -1.4,
	bracketClue:     5,
	speechClue:      4.5,
	scrapClue:       1.4,
	leaderClue:      10,
	wordClue:        0.20,
	placeClue:       0.38,
	openingClue:     0.14,
	pauseClue:       -0.7,
	sharedCutClue:   -1.1,
	nullClue:        0.2,
	nullShapeClue:   1,
	nullLengthClue:  -0.2,
	nullBareClue:    1,
}

// stemLength is how many letters of a word make its token.
var stemLength = [unspaced + 1]int{alphabetic: 4, digit: 32, katakana: 4, hiragana: 2, hangul: 2}

// tuned holds the other numbers of the model.
var tuned = struct {
	// Lengths.
	variance      float64 // of a translation's length, for each letter, before learning
	leastVariance float64
	lengthFloor   float64 // added to a length before it scales the variance
	lengthGrowth  float64 // how much faster than the length the variance grows

	// Habits before learning, and how many observations that is worth.
	nullShare, runShare                float64
	priorBeads, priorEdges, priorInner float64

	// The lexicon.
	sameToken       float64 // the chance that a token of both texts stands for itself
	dictionaryEntry float64 // the same for a dictionary's translation
	seedWeight      float64 // how many occurrences a seed is worth
	trust           float64 // the most of a word's occurrences that links explain
	leastUnlinked   float64
	leaveOut        float64

	// Learning it.
	joinBelow, joinTokens      float64 // beads are joined across a boundary less sure than this, up to this size
	learnSharpness, learnFloor float64 // of the kernel that favours links at the same place
	learnReach                 float64
	leastLift, leastSurprise   float64 // of a pair's meetings over chance
	linkRounds, nullLink       float64
	keepLift                   float64
	modelDiscount              float64

	// Scoring and search.
	sharpness, floor float64 // of the kernel of placeClue
	beam             float64 // how far below the best path a bead may be and get all its clues
	gapSentence      float64 // the score of leaving a sentence of a gap unpaired
	settledAbove     float64
	doubtfulBelow    float64
	passes           float64
	temper           float64 // multiplies scores when they become probabilities
	relocateMargin   float64
	doubtShare       float64
	doubtEnd         float64
	gapShare         float64
	gapEnd           float64
	seedGap          float64
	lateGap          float64
	relocAll         float64
	roughWords       float64
	roughExtra       float64
	relocPasses      float64
	seedMiss         float64
	chanceGrowth     float64
	chanceLimit      float64
	relatedWeight    float64
	looseShare       float64
	strayPrice       float64
	strayRivals      float64
	strayHint        float64
	interruptPrice   float64
	brokenBonus      float64
	strayShare       float64
	intruderPrice    float64
	surplusGap       float64
	mend             float64
	forget           float64
	slopeBase        float64
	retry            float64
	doubtChance      float64
	dilute           float64
	seedPassBelow    float64
	firstLesson      float64
	lazyRatio        float64
	wide             float64
	early            float64
	roughWordWeight  float64
	gainMarks        float64
	gainEdge         float64
	gainShape        float64
	unrelatedBelow   float64
	margin           float64
	regionBeads      float64
	secondLesson     float64
	firstShare       float64
	stopAt           float64
	veryDoubtful     float64
	perDoubt         float64
	dict             float64
	nearHint         float64
	gapStrayShare    float64
}{
	gapStrayShare:   0.25,
	nearHint:        2,
	dict:            0,
	perDoubt:        300,
	veryDoubtful:    0.7,
	stopAt:          60,
	firstShare:      0.5,
	secondLesson:    3000000.0,
	regionBeads:     96,
	margin:          0,
	unrelatedBelow:  -1.5,
	gainShape:       0,
	gainEdge:        0,
	gainMarks:       0,
	roughWordWeight: 0.55,
	early:           2.5,
	wide:            3,
	lazyRatio:       0.25,
	firstLesson:     60000,
	seedPassBelow:   1500,
	dilute:          0.25,
	doubtChance:     0.5,
	retry:           0.6,
	slopeBase:       0.17,
	forget:          1,
	mend:            1,
	surplusGap:      -0.1,
	intruderPrice:   2,
	strayShare:      0.15,
	brokenBonus:     3,
	interruptPrice:  7,
	strayHint:       4,
	strayRivals:     1,
	strayPrice:      2.5,
	looseShare:      0.2,
	relatedWeight:   0.33,
	chanceLimit:     0.36,
	chanceGrowth:    0.016,
	seedMiss:        0.3,
	relocPasses:     3,
	roughExtra:      -1.6,
	roughWords:      0.5,
	relocAll:        0,
	lateGap:         -0.2,
	seedGap:         -1.3,
	gapEnd:          10,
	gapShare:        0.1,
	doubtEnd:        6,
	doubtShare:      0.4,
	relocateMargin:  8,
	variance:        4.5, leastVariance: 0.3, lengthFloor: 0, lengthGrowth: 0.003,
	nullShare: 0.01, runShare: 0.3, priorBeads: 40, priorEdges: 5, priorInner: 15,
	sameToken: 0.85, dictionaryEntry: 0.3, seedWeight: 1.5, trust: 0.97, leastUnlinked: 0.03, leaveOut: 1,
	joinBelow: 0.85, joinTokens: 160, learnSharpness: 4, learnFloor: 0.15, learnReach: 2,
	leastLift: 1.3, leastSurprise: 4, linkRounds: 3, nullLink: 0.3, keepLift: 2, modelDiscount: 0.5,
	sharpness: 6, floor: 0.1, beam: 9, gapSentence: -0.3, settledAbove: 0.98, doubtfulBelow: 0.9, passes: 6, temper: 1,
}
