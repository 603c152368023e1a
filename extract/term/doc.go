// Package term finds the multiword terms of a corpus and their translations. Use
// it to make a glossary from a translation memory, or to see how a list of terms
// has been translated. For single words alone, package extract is faster. No
// method needs linguistic resources, except that a [Pattern] needs tags.
//
// Start with [NewCorpus], which takes a bitext and its word links. Then either
// call [Glossary.Extract], or look up your own terms with [Index.Lookup] and pass
// them to [Linked]. [Headwords] and [Table] hand the result to the glossary
// writers and checks of packages extract and tbx.
//
// A [Finder] lists the terms of one language, given its [Index]:
//
//   - [Whole], the default, finds whole terms by cohesion and spread.
//   - [Recurrent] lists recurrent phrases, as FRASSE does (Merkel et al. 1994).
//   - [Xtract] finds rigid and flexible collocations (Smadja 1993).
//   - [Pattern] matches parts of speech (Justeson and Katz 1995; Daille 1996).
//
// A [Translator] finds their translations:
//
//   - [Linked], the default, combines word links with association.
//   - [Termight] takes the linked span (Dagan and Church 1994).
//   - [Champollion] grows sets of associated words (Smadja, McKeown and
//     Hatzivassiloglou 1996).
//   - [VanDerEijk] compares local with global frequency (van der Eijk 1993).
//   - [Kupiec] re-estimates probabilities between phrases (Kupiec 1993).
//   - [GaussierLange] scores pairs of terms or their words (Gaussier and Langé 1997).
//   - [Alister] joins words found by likelihood ratio (Paskaleva and Mihov 1997).
//
// Only the first two need word links, and they are far more accurate on terms
// that are rare.
package term
