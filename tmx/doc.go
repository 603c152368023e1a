// Package tmx reads and writes translation memories in TMX, the exchange format
// of CAT tools (LISA OSCAR, Translation Memory eXchange 1.4b, 2005). It reads
// versions 1.1 to 1.4b and writes 1.4. Both directions stream, in constant memory.
//
// For the text of two languages, use [ReadPairs] and [WritePairs]. To keep all
// languages, properties, notes and inline codes, use a [Reader] and
// [WriteUnits]. [Merge] makes multilingual units from several alignments of one
// source.
//
// A DOCTYPE is never fetched or expanded. A unit may take up 16 MiB of the file
// and hold 100,000 elements and attributes, nested 256 deep; beyond that, errors
// wrap [corpus.ErrTooLarge].
package tmx
