// Package cognate compares the spellings of words across languages. Use it to
// find likely translations where there is no dictionary: cognates, loan words,
// names, numbers and dates.
//
// The measures [LCSR], [Levenshtein], [Dice] and [Weights.Similarity] compare
// code points as they are. Pass words through [Fold] first to ignore case and
// accents, or through [Latin] to compare across alphabets as well. A [Matcher]
// does that for you, and finds all the cognates of two vocabularies at once.
// [Number] and [Date] give one form to what languages write differently.
//
// The methods are those of:
//   - Melamed, "Automatic Evaluation and Uniform Filter Cascades for Inducing
//     N-Best Translation Lexicons" (1995): LCSR.
//   - McEnery and Oakes, "Sentence and Word Alignment in the CRATER Project"
//     (1995): Dice over bigrams.
//   - Simard, Foster and Isabelle, "Using Cognates to Align Sentences in
//     Bilingual Corpora" (1992): the prefix rule and cognateness.
//   - Tiedemann, "Automatic Construction of Weighted String Similarity
//     Measures" (1999): learnt weights.
//   - Vitas, Krstev and Laporte, "Preparation and Exploitation of Bilingual
//     Texts" (2006): transliteration, numbers and dates.
package cognate
