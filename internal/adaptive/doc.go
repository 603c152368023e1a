// Package adaptive is the engine of the default sentence aligner: a model of
// beads that learns its lexicon from the texts that it aligns.
//
// The files, in the order in which a pair of documents meets them:
//
//	letter, token, side     text becomes flat arrays of tokens and lengths,
//	trait, punctuation      and of what shows at the edges of sentences
//	seed, lexicon, telling  what is known about words, as likelihood ratios
//	anchor, probe, locate   where the translation of each part lies,
//	rough                   and a first path through the two texts
//	refine, search, lattice the best beads near a path, and their probabilities
//	clues, length           the evidence for a bead: its form,
//	hits, words, place      and its words
//	units, candidates, learn the lexicon, from a path
//	habits                  the translator's habits, from a path
//	gaps, related           text with no translation
//	moved, stray, proposals text out of order
//	evidence, result        the caller's evidence, and the beads that are returned
//	sample, model, file     training on many documents, and saving the result
//
// job.go and passes.go run the steps, and weights.go holds the tuned numbers.
//
// The length model follows Gale and Church, "A Program for Aligning Sentences in
// Bilingual Corpora" (1993), and the self-trained lexicon Moore, "Fast and
// Accurate Sentence Alignment of Bilingual Corpora" (2002).
package adaptive
