package adaptive

import "slices"

// A tellingLink is a link whose target word is rare enough, and follows its
// source word often enough, to show by itself which sentences belong together.
type tellingLink struct {
	f    int32
	gain float32 // log-likelihood ratio of a sentence that has f, over one that lacks it
}

// telling lists the telling links of each source word.
type telling struct {
	start  []int32
	links  []tellingLink
	missed []float32 // of each source word: log-likelihood ratio of a sentence with none of its links
}

func (t *telling) of(e int32) []tellingLink { return t.links[t.start[e]:t.start[e+1]] }

// findTelling picks the telling links from the lexicon.
func (j *job) findTelling() {
	s, t := j.sides[src], j.sides[tgt]
	out := &j.telling
	out.start, out.missed, out.links = resize(out.start, len(s.keys)+1), resize(out.missed, len(s.keys)), out.links[:0]
	out.start[0] = 0
	perSentence := float32(len(t.words)+1) / float32(t.sentences()+1)
	for e := range int32(len(s.keys)) {
		first, all := len(out.links), float32(0)
		for _, l := range j.lexicon.of(e) {
			chance := perSentence / j.rarity[tgt][l.f]
			if l.rate > 0.05 && l.rate > 3*chance && len(t.sentencesWith(l.f)) > 0 {
				out.links = append(out.links, tellingLink{l.f, l.rate / chance})
				all += l.rate
			}
		}
		rest := 1 - min(all, 0.8)
		for k := range out.links[first:] {
			l := &out.links[first+k]
			l.gain = float32(ln(float64(1 + l.gain/rest)))
		}
		out.start[e+1], out.missed[e] = int32(len(out.links)), float32(ln(float64(rest)))
	}
}

// missedTelling returns the log-likelihood ratio of a target sentence with no
// telling link from source sentence i.
func (j *job) missedTelling(i int) (sum float32) {
	for _, e := range j.sides[src].wordsOf(i) {
		sum += j.telling.missed[e]
	}
	return sum
}

// similarity is scratch space for comparing a source sentence with many targets.
type similarity struct {
	row     []float32
	touched []int32
	usedIn  []int32 // the last comparison that used each target word
	serial  int32
}

// eachTelling calls f once for each telling link of source sentence i, with the
// target sentences from lo up to hi that have its word.
func (w *worker) eachTelling(i, lo, hi int, f func(gain float32, sentences []int32)) {
	s, t := &w.similar, w.sides[tgt]
	s.usedIn = resize(s.usedIn, len(t.keys))
	s.serial++
	for _, e := range w.sides[src].wordsOf(i) {
		for _, l := range w.telling.of(e) {
			if s.usedIn[l.f] == s.serial {
				continue
			}
			s.usedIn[l.f] = s.serial
			sentences := t.sentencesWith(l.f)
			from, _ := slices.BinarySearch(sentences, int32(lo))
			if sentences = sentences[from:]; len(sentences) == 0 || sentences[0] >= int32(hi) {
				continue
			}
			to := 1
			for to < len(sentences) && sentences[to] < int32(hi) {
				to *= 2
			}
			rest, _ := slices.BinarySearch(sentences[to/2:min(to, len(sentences))], int32(hi))
			f(l.gain, sentences[:to/2+rest])
		}
	}
}

// similarRow returns what the telling links of source sentence i gain in each
// target sentence from lo up to hi.
func (w *worker) similarRow(i, lo, hi int) []float32 {
	row := resize(w.similar.row, hi-lo)
	w.similar.row = row
	clear(row)
	w.eachTelling(i, lo, hi, func(gain float32, sentences []int32) {
		for x, k := range sentences {
			if x == 0 || sentences[x-1] != k {
				row[int(k)-lo] += gain
			}
		}
	})
	return row
}
