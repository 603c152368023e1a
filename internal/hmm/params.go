package hmm

// The parameters were tuned together on six pairs of languages. Accuracy is flat
// around all of them.

// Model 1.
const (
	seedPasses = 4
	seedNull   = 0.1 // the weight of no origin, for each token that could be one
	seedPrior  = 4   // imagined links of each stem, spread by frequency
	seedFavour = 20  // imagined links of stems that are spelt alike or in the dictionary

	// A cell stays in question if its mean posterior is above a limit, which rises
	// from leastKeep to mostKeep as the text grows past smallText tokens.
	leastKeep = 0.005
	mostKeep  = 0.02
	smallText = 30_000
	newKeep   = 0.007 // the limit for a pair that training did not see
)

// Training of the chains.
const (
	passes          = 3
	largeTextPasses = 2
	largeText       = 100_000 // tokens

	beam      = 0.003 // the least share of a state that is followed
	leastBack = 0.001 // the least posterior of a cell that the backward pass follows
	leastLive = 0.01  // the least sum of posteriors of a cell that the next pass weighs
	leastLink = 0.01  // the least count of a link
)

// Emission.
const (
	// A word's rate of being linked starts at priorLinks/priorTokens.
	priorLinks  = 6
	priorTokens = 7
	usualRate   = 0.6
	highestRate = 0.98

	nullWeight     = 0.33 // of leaving unlinked a word that is never linked
	spellingLinks  = 3    // the links that an equal spelling is worth
	spellingPrior  = 2    // smooths them
	chanceLikeness = 0.55 // the share of letters that unrelated words can have in common
	kindPrior      = 5    // smooths the affinity of kinds
)

// By view: the imagined links of each key, and the view's share of a weight.
var (
	viewPriors = [views]float32{0.5, 1.5, 1.5, 5}
	viewShares = [views]float32{0.17, 0.37, 0.23, 0.23}
)

// Jumps.
const (
	tailDecay = 0.8  // of the share of a long jump, for each further token
	tailFloor = 1e-5 // keeps the longest jumps possible
	jumpPrior = 10   // imagined jumps of each class
)

// Decoding.
const (
	leastAdvice   = 0.5  // the factor for a cell that the other direction rules out
	fertilityCost = 5    // divides the weight of a second link to a word of the usual length
	agreement     = 0.6  // the mean posterior that a link needs, less sizeRelief
	sizeRelief    = 0.15 // for each usual length of the shorter word
	growth        = 0.5  // the posterior with which a word joins its neighbour's link
)
