// Package plot draws two texts against each other, and lays an alignment out as
// a web page. Use it to see at a glance where a translation leaves out, adds or
// moves text, and to check doubtful beads.
//
// A [Figure] is a dotplot, after Church, "Char_align: A Program for Aligning
// Parallel Texts at the Character Level" (1993), with a bitext map or beads drawn
// over it. A faithful translation shows as a diagonal, an omission as a step,
// and a moved section as a line off the diagonal. [WriteHTML] shows the texts
// side by side.
package plot
