// Package check cleans a parallel corpus and reports on its quality. Use it
// before training on a corpus, or to review a translation memory.
//
// A [Cleaner] passes a stream of pairs through filters, drops each faulty pair
// as a whole, and counts what it drops. [Cleaner.Check] judges one pair, for
// pipelines that spread a corpus over many workers. A [Glossary] is a filter for
// pairs that do not use the prescribed terms.
//
// [Consistency] lists the sources that have several translations, and the
// reverse, and [Repetition] measures how much of a text recurs. They follow the
// tools DAVE (Merkel 1996) and FRASSE (Merkel et al. 1994).
package check
