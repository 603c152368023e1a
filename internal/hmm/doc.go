// Package hmm is the engine of the default word aligner: two hidden Markov
// models, one for each direction (Vogel, Ney and Tillmann 1996), that are
// trained to agree (Liang, Taskar and Klein 2006) and share one table of link
// counts.
//
// A pair of sentences is a grid, and a cell is one possible link. Training goes
// through these stages:
//
//   - seed.go: IBM Model 1 on word stems rules out most cells, and proposes the
//     first links.
//   - table.go: the links are counted under four views of each word (vocab.go),
//     and by the words' length and frequency (kind.go).
//   - emission.go: the counts and spelling (spelling.go) give each cell a
//     weight. A pair's own links are left out of the counts first, so that a
//     rare word cannot vouch for itself.
//   - chain.go: forward-backward, with jumps that depend on word classes
//     (jump.go), turns weights into posteriors. Their products are the new links.
//   - decode.go: the directions advise each other and settle on links.
//
// A trained [Model] weighs every cell of a new pair in place of the first stage
// (model.go), and is saved by file.go.
//
// Sums that workers share are integers, so results do not depend on the number
// of cores.
package hmm
