// Package align finds which sentences of two documents translate each other.
//
// Start with [Adaptive], the most accurate [Aligner]. It works for any pair of
// languages, with no dictionary. For many short documents, [Adaptive.Train] learns
// one [Model] from all of them. Each classic method is a package below this one,
// and fits wherever an Aligner does.
//
// [Coverage] tells whether two documents are translations at all, and [Omissions]
// what one of them lacks. An [Editor] corrects beads by hand, and [Realign] aligns
// again between those that are known to be right.
//
// A [Mapper] needs no sentences: it finds a [Map], a line through corresponding
// points of two raw texts. [GSA] makes beads of a map (Melamed 1999, "Bitext Maps
// and Alignment via Pattern Recognition"), and [ADOMIT] finds the omissions in one
// (Melamed 1996, "Automatic Detection of Omissions in Translations").
//
// Functions take the two documents first, then the beads or map of them.
package align
