// Package concord is a bilingual concordancer. Use it to show how a word or
// phrase has been translated, or as the store of a translation memory: package
// fuzzy finds the nearest sentences in the same [Index], and package web serves
// both to a browser.
//
// An [Indexer] builds the index, [Index.Save] and [LoadIndex] keep it in one file,
// and [Index.Add] adds to it while it is searched. [Index.Search] returns
// [Results], which page, sort and count the hits, and group them by translation.
// Translations are spotted with the word links that the index was given, as in
// TransSearch (Simard 2003; Bourdaillet, Huet, Langlais and Lapalme 2010).
//
// # Patterns
//
// Plain words are a phrase. They are cut into tokens as the corpus was, and
// match whatever their case and accents. Chinese, Japanese and Thai match by
// their characters.
//
//	take account      the phrase
//	tak*  wom?n       any characters in a token; one, but not at the end of a word
//	/(in|un).+able/   a regular expression of package regexp, for a whole token
//	take * account    any one token
//	take {0,3} into   a gap of 0 to 3 tokens
//	(take|took) care  alternatives
//	<A>{1,3}  <A>*    repeats, written with no space before them
//	"a|b"  a\|b       characters that are not operators; see [Quote]
//
// Lexical masks are those of Unitex (Paumier 2002). The first three rows need
// an index of analysed tokens; see package morph.
//
//	<rise>  <V>  <rise.V>  <rose,rise.V>     a lemma, a code, both, and with the form
//	<N+Conc~Hum>  <V:P3>  <V:P3:I3>          codes required and forbidden; inflections
//	<DIC>  <!DIC>  <!V>                      words with and without such an analysis
//	<WORD> <LOWER> <UPPER> <FIRST> <NB>      by spelling
//	<TOKEN> <E>                              any token; nothing
//
// Of the matches in a segment, the leftmost is taken, at its longest, and the
// search goes on after it. Matching takes time in proportion to the tokens read
// times the size of the pattern, at worst. A pattern has up to 8 KiB.
package concord
