package adaptive

import (
	"cmp"
	"slices"
	"strings"

	"github.com/bitext/bitext/cognate"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/phrasekey"
)

// findSeeds returns what is known of the words before any alignment: that a
// token may stand for itself, and what the dictionary says. The count of a pair
// is how often it is expected to be linked.
func (j *job) findSeeds(docs []*corpus.Document) pairTable {
	s, t := j.sides[src], j.sides[tgt]
	shares := j.dictionaryShares(docs)
	for e, k := range s.keys {
		if f := t.find(k); f >= 0 {
			share := float32(sameToken)
			if k.kind() == shortKey {
				share /= 2
			}
			shares = append(shares, seed{int32(e), f, share})
		}
	}
	slices.SortFunc(shares, func(a, b seed) int {
		return cmp.Or(cmp.Compare(a.e, b.e), cmp.Compare(a.f, b.f), cmp.Compare(b.share, a.share))
	})
	shares = slices.CompactFunc(shares, func(a, b seed) bool { return a.e == b.e && a.f == b.f })

	total := [2][]float32{make([]float32, len(s.keys)), make([]float32, len(t.keys))}
	for k := range shares {
		p := &shares[k]
		p.share *= float32(min(s.count[p.e], t.count[p.f]))
		total[src][p.e] += p.share
		total[tgt][p.f] += p.share
	}
	const most = 0.9 // of a word's occurrences
	table := pairTable{start: make([]int32, len(s.keys)+1), pairs: make([]pair, len(shares))}
	for k, p := range shares {
		scale := min(1, most*float32(s.count[p.e])/total[src][p.e], most*float32(t.count[p.f])/total[tgt][p.f])
		table.pairs[k] = pair{f: p.f, count: p.share * scale}
		table.start[p.e+1]++
	}
	table.sumStarts()
	return table
}

// A seed is a source word, a target word and the share of the rarer one's
// occurrences that they are expected to have in common.
type seed struct {
	e, f  int32
	share float32
}

// dictionaryShares looks up the words and short phrases of the source documents.
func (j *job) dictionaryShares(docs []*corpus.Document) []seed {
	if j.Lexicon == nil {
		return nil
	}
	const longestPhrase, mostPhrases = 4, 1 << 20
	var (
		seeds   []seed
		sc      scanner
		atoms   []string
		spaced  []bool
		seen    = map[string]bool{}
		longest = min(j.Lexicon.MaxWords(), longestPhrase)
	)
	wordsOf := func(side int, text string) (words []int32, all int) {
		sc.scan(text)
		for _, t := range sc.tokens {
			if t.key.kind() != symbolKey {
				all++
				if w := j.sides[side].find(t.key); w >= 0 {
					words = append(words, w)
				}
			}
		}
		return words, all
	}
	lookUp := func(phrase string) {
		if seen[phrase] {
			return
		}
		seen[phrase] = true
		for _, entry := range j.Lexicon.Lookup(phrase) {
			es, _ := wordsOf(src, phrase)
			fs, all := wordsOf(tgt, entry.Tgt)
			for _, e := range es {
				for _, f := range fs {
					seeds = append(seeds, seed{e, f, dictionaryEntry / float32(all)})
				}
			}
		}
	}
	for _, d := range docs {
		for _, span := range d.Sentences {
			if j.ctx.Err() != nil {
				return nil
			}
			atoms, spaced = atoms[:0], spaced[:0]
			for atom, word := range phrasekey.Atoms(cognate.FoldCase(span.Of(d.Text))) {
				atoms, spaced = append(atoms, atom), append(spaced, word)
			}
			for k := range atoms {
				for n := 1; n <= longest && k+n <= len(atoms) && phrasekey.IsLexical(atoms[k+n-1]); n++ {
					if n > 1 && (spaced[k] && n > 2 || len(seen) > mostPhrases) {
						break
					}
					lookUp(strings.Join(atoms[k:k+n], " "))
				}
			}
		}
	}
	return seeds
}
