// Package extract builds bilingual lexicons from a parallel corpus, and reads
// and writes dictionaries. It deals in single words; for multiword terms, see
// package extract/term.
//
// A lexicon is a [Table], which serves any aligner that takes a [Lexicon]. It
// comes from a user's file ([ReadTable]) or from one of four methods:
//
//   - [Linked] counts word links, and is the most accurate.
//   - [Association] ranks co-occurrences by any [AssocMeasure], and is the fastest.
//   - [Cascade] first filters them by tags, a dictionary, cognates and order
//     (Melamed 1995).
//   - [WuXia] keeps the significant probabilities of IBM Model 1 (Wu and Xia 1994).
//
// Each lists the commonest source word first, spells words as the corpus mostly
// does, and leaves out punctuation. [Evidence] leads from any entry back to its
// pairs. [BICORD] extends a given dictionary, and [Separate] finds the entries
// that are specific to a corpus. For a corpus in shards, [Counts] merge.
package extract
