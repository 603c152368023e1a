// Package xces reads and writes alignments in stand-off XML: a file of links
// that point, by ID, into two files of sentences. Use it for OPUS downloads, and
// to exchange alignments with Uplug, the InterText editor and Unitex.
//
// [ReadPairs] gives the text of a corpus, and [WritePairs] and [WriteAlignment]
// write one. [ReadLinks], [ReadText] and [Group.Alignment] give the parts, with
// their IDs. These formats are read, and told apart by their content:
//
//   - XCES (Ide, Bonhomme and Romary 2000), as OPUS uses it (Tiedemann 2012)
//   - InterText (Vondřička 2014), whose links put the target first
//   - XAlign, the TEI links of Unitex
//   - the links of the PLUG project (liuAlign), and PLUG XML, which holds its text
//
// The first two are written. A DOCTYPE is never fetched or expanded. One pair of
// documents is in memory at a time; a file of sentences, or the links of one
// pair, may be up to 1 GiB unpacked.
package xces
