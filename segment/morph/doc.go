// Package morph gives tokens their lemmas and parts of speech. Use it when
// inflection scatters one word over many forms, as in a small corpus of a
// highly inflected language, or when a query or term pattern needs tags.
//
// Analyses come from a DELAF [Dictionary], from CoNLL-U files ([ReadCoNLLU]),
// from a [Tagger] trained on such files, or from a caller's own [Analyzer] or
// [Stemmer]. [Lemmatize] puts a corpus on lemmas for the word aligners and
// extractors, and [LemmatizeDocument] does the same for the sentence aligners.
//
// DELAF is the format of Unitex (Paumier 2002), and CoNLL-U that of Universal
// Dependencies. The tagger is Brill's (1995).
package morph
