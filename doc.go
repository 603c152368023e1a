// Package bitext is the map of a library for parallel texts. The library turns
// documents and their translations into aligned sentences, word links,
// dictionaries, terms and a searchable translation memory. It is pure Go, needs
// no model and makes no network call.
//
// This package holds no code: import the parts that you need, and compose them.
// The examples below show the two commonest paths.
//
// # From documents to pairs
//
//   - [github.com/bitext/bitext/corpus] has the values that all packages
//     pass around, and line-aligned, TSV, CSV and JSON Lines files.
//   - [github.com/bitext/bitext/corpus/capture] reads plain text, Markdown,
//     HTML, DOCX, ODT and TEI into a document.
//   - [github.com/bitext/bitext/segment] cuts it into sentences and words,
//     and [github.com/bitext/bitext/segment/morph] adds lemmas and tags.
//   - [github.com/bitext/bitext/align/docpair] finds which documents
//     translate which.
//   - [github.com/bitext/bitext/align] pairs their sentences. Start with
//     its Adaptive; each classic method is a package below it.
//   - [github.com/bitext/bitext/align/eval] scores the result, and
//     [github.com/bitext/bitext/align/plot] shows it.
//   - [github.com/bitext/bitext/tmx] and
//     [github.com/bitext/bitext/corpus/xces] read and write translation
//     memories and stand-off alignments.
//
// # From pairs to knowledge
//
//   - [github.com/bitext/bitext/extract/check] cleans a corpus.
//   - [github.com/bitext/bitext/align/word] links the words of each pair.
//   - [github.com/bitext/bitext/extract] builds dictionaries. The packages
//     below it find terms and templates, and read and write TBX.
//   - [github.com/bitext/bitext/concord] searches a corpus. The packages
//     below it find fuzzy matches and serve both to a browser.
//   - [github.com/bitext/bitext/cognate] compares spellings, numbers and dates.
//
// # The four interfaces
//
// A segment.Segmenter cuts text, an align.Aligner pairs sentences, an
// extract.AssocMeasure scores co-occurrence and an extract.Lexicon looks up
// translations. Any implementation, yours too, works wherever the library takes
// one. The packages corpus/corpustest and align/aligntest check yours.
//
// # Conventions
//
// A method is a struct whose fields are its parameters and whose zero value
// works. It is safe for concurrent use, and gives the same result on any number
// of cores. Long work takes a context and may have a Progress field. Readers
// stream, and their errors give the line. Offsets are in bytes. Matching works
// on normalised text, and output is the user's own text.
package bitext
