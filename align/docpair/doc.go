// Package docpair finds which documents translate which. Use it on a mirrored
// web site or on folders of files, before package align pairs their sentences.
// It reads only the files that it is given, and crawls nothing.
//
// A [Finder] weighs three kinds of evidence:
//
//   - Names that differ only in a language marker, and links such as "Deutsch"
//     (Resnik and Smith, "The Web as a Parallel Corpus", 2003). They count as far
//     as the content bears them out, so files that are merely numbered do no harm.
//   - Rare numbers, names, cognates and addresses that two documents share. An
//     index over them yields a few candidates for each document, so time grows
//     about linearly. The surest pairs teach a lexicon for the next round, which
//     serves languages that share no spelling.
//   - Layout: the lengths of the sentences in their order, and for HTML the
//     structural test of STRAND (Resnik, "Mining the Web for Bilingual Text",
//     1999), which [CompareMarkup] also offers by itself.
//
// A document is in one pair at most, and one without a convincing partner is in
// none. Memory peaks at about six times the size of the documents' text.
package docpair
