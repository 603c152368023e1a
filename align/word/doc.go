// Package word links the words of sentence pairs to their translations. Use it
// once sentences are aligned: its links are what package extract turns into
// dictionaries and terms, and what package concord marks in search results. It
// needs no dictionary and no trained model, and works from a few hundred pairs on.
//
// Use [HMM] unless you need a published method for its own sake. It is by far the
// most accurate, gives each link a probability and each pair a score, and
// trains a [Model] that can be saved and aligns new pairs at once. For a corpus
// larger than memory, see [Parts] and [Sample].
//
// The published methods are [IBM1], [IBM2], [Competitive], [Dagan], which needs
// no sentences, and [Linkoping] and [Uppsala], which link phrases as units. Each
// type names its paper.
//
// A link is a source and a target token position, counted from 0. [Intersection],
// [Union] and [GrowDiagFinalAnd] join the links of two directions, and [Units]
// groups links. They are read and written in the formats of Pharaoh and NAACL,
// drawn by [WriteSVG], and scored by package align/eval.
package word
