// Package template learns translation templates from a corpus, and translates
// with them. Use it on repetitive text, such as manuals, forms and minutes, to
// translate sentences that differ from known ones in a name, a date or a term, or
// to get rules for a rule-based translation system. To find similar sentences for
// a translator to edit, use package concord/fuzzy instead.
//
// A [Template] is a source and a target text with linked slots:
//
//	I took a {1} from Mary       Mary'den bir {1} aldım
//	{1:name} left on {2:date}    {1:name} est parti le {2:date}
//
// A [Learner] finds them. None compares all pairs with each other, and
// [Learners] pools several.
//
//   - [Generalizer] replaces the names, numbers, dates and terms of each pair by
//     slots (Langé, Gaussier and Daille 1997; Brown 1999).
//   - [CicekliGuvenir] makes slots of what differs between two similar pairs
//     (Cicekli and Güvenir 1996).
//   - [McTaitTrujillo] pairs the words, adjacent or not, that recur in the same
//     pairs (McTait and Trujillo 1999).
//
// A [Translator] applies templates and a lexicon to a sentence, and returns
// [ErrNoMatch] unless they cover all of it. It does not inflect what it puts in a
// slot. [WriteTSV], [WriteCSV] and [Read] exchange templates as a table.
package template
