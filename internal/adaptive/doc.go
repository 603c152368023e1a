// Package adaptive is the engine of the default sentence aligner: a model of
// beads that learns its lexicon from the texts that it aligns.
//
// The files, in the order in which a pair of documents meets them:
//
//	letter, token, side   text becomes flat arrays of tokens, lengths and traits
//	seed, lexicon         what is known about words, as likelihood ratios
//	anchor, locate, rough a first path through the two texts
//	refine, lattice       the best beads near a path, and their probabilities
//	hits, clues, length   the evidence for one bead
//	learn, habits         the lexicon and the translator's habits, from a path
//	gaps, moved, stray    text with no translation, and text out of order
//	model, sample, file   training on many documents, and saving the result
//
// job.go runs the steps and weights.go holds the tuned numbers.
//
// The length model follows Gale and Church, "A Program for Aligning Sentences in
// Bilingual Corpora" (1993), and the self-trained lexicon Moore, "Fast and
// Accurate Sentence Alignment of Bilingual Corpora" (2002).
package adaptive
