// Package corpus holds the values that the other packages pass around, and
// reads and writes them as line-aligned and tabular files.
//
// A [Document] is plain text with spans that mark its blocks and sentences. An
// [Alignment] joins the sentences of two documents into beads, and gives their
// text as a stream of [Pair] values. A [Bitext] is such a stream, tokenised and
// held in memory for word aligners, extractors and the concordancer.
package corpus
