// Package eval scores alignments, bitext maps, word links and lexicons against
// a reference. Use it to choose a method for your own texts, or to hold a
// method's accuracy in a test.
//
// Scores are kept as counts, so that those of many documents add up to the
// score of the whole set.
//
// The strict and lax measures of [Beads] are those of Thompson and Koehn,
// "Vecalign: Improved Sentence Alignment in Linear Time and Space" (2019).
// [Arcade] follows Langlais, Simard and Véronis, "Methods and Practical Issues
// in Evaluating Alignment Techniques" (1998).
package eval
