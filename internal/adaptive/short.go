package adaptive

import (
	"math"
	"math/bits"
)

// Short texts teach too little for the gain of their words to show whether they
// are translations. This file judges their finished alignment by more signs.

// The signs that two short texts are translations. Each is a sum over the groups.
const (
	groupSign        = iota // 1
	tokenSign               // tokens
	chanceSign              // the gain that chance would give them
	wordSign                // the gain of the words
	lengthSign              // and of the lengths
	aloneSign               // unpaired sentences of the shorter side
	sharedNumberSign        // the surprise of numbers that both sides of a group have
	apartSign               // words and numbers that both texts have, but in different groups
	numberSign              // numbers that the other text lacks, of the text with fewer such
	companySign             // the surprise of words that recur in the same groups
	numSigns
)

// shortText is the most sentences of the shorter side that judgeShort deals with.
const shortText = 40

// judgeShort limits the confidence of a short text's groups to the chance that
// it is a translation, and dissolves them if that is small.
func (j *job) judgeShort(r *result) {
	d := j.documents[0]
	n := min(d.size(src), d.size(tgt))
	if n < fewBeads || n > shortText || j.model.sentences > 0 || len(j.Evidence) > 0 {
		return
	}
	signs, in := j.signsOf(r)
	if signs[groupSign] == 0 {
		return
	}
	root, skew := math.Sqrt(float64(n)), min(math.Abs(math.Log(d.ratio)), oddestRatio)
	odds := shortBias + shortPrior/float64(n) + shortRatio*skew*skew
	for k, v := range signs {
		odds += signWeights[k] * v / root
	}
	if odds < surelyRelated { // Company only adds, and is the slowest to find.
		odds += signWeights[companySign] * company(in, min(int(signs[groupSign]), maskBits)) / root
	}
	related := float32(1 / (1 + math.Exp(-odds)))
	unrelated := odds < tinyUnrelatedBelow || n >= fewSentences && odds < shortUnrelatedBelow
	for k := range r.groups {
		if r.groups[k].p = min(r.groups[k].p, related); unrelated {
			r.set(int32(k), group{})
		}
	}
}

// maskBits is how many groups the masks of words cover.
const maskBits = 64

// signsOf returns all signs but companySign, and for each word a mask of the groups that have it.
func (j *job) signsOf(r *result) (signs [numSigns]float64, in [2][]uint64) {
	m := j.newMender(r)
	defer m.table.release()
	for side, s := range j.sides {
		in[side] = make([]uint64, len(s.keys))
	}
	groups, alone := 0, [2]int{len(r.groupOf[src]), len(r.groupOf[tgt])}
	for _, g := range r.groups {
		if len(g.sentences[src]) == 0 {
			continue
		}
		for side, list := range g.sentences {
			alone[side] -= len(list)
			for _, i := range list {
				for _, w := range j.sides[side].wordsOf(i) {
					in[side][w] |= 1 << groups // nothing from maskBits on
				}
			}
		}
		var c clues
		x, y := m.pairClues(&c, g.sentences)
		signs[tokenSign] += float64(x.tokens+y.tokens) / 2
		signs[wordSign] += c[placeClue]
		signs[lengthSign] += c[lengthClue]
		groups++
	}
	signs[groupSign], signs[aloneSign] = float64(groups), float64(min(alone[src], alone[tgt]))
	signs[chanceSign] = j.chanceGain() * signs[tokenSign]
	j.addSharedSigns(&signs, in, min(groups, maskBits))
	return signs, in
}

// addSharedSigns adds the signs of the tokens that should be the same in both texts.
func (j *job) addSharedSigns(signs *[numSigns]float64, in [2][]uint64, groups int) {
	var lacking [2]float64
	for side, s := range j.sides {
		for w, k := range s.keys {
			x := in[side][w]
			if x == 0 || k.kind() == symbolKey {
				continue
			}
			other := j.sides[1-side].find(k)
			if other < 0 {
				lacking[side] += indicator(k.kind() == numberKey)
			}
			if side == tgt || other < 0 {
				continue
			}
			y := in[tgt][other]
			a, b, both := bits.OnesCount64(x), bits.OnesCount64(y), bits.OnesCount64(x&y)
			share := float64(max(a, b)) / float64(groups)
			signs[apartSign] += float64(min(a, b)-both) * (1 - share)
			if k.kind() == numberKey {
				signs[sharedNumberSign] -= float64(both) * math.Log(share)
			}
		}
	}
	// Numbers of lines or notes, or a change of units, must not outweigh all else.
	signs[numberSign] = min(lacking[src], lacking[tgt], float64(groups)/2)
}

// company returns how much more surprising the best partner of each recurring
// source word is than the best of so many would be by chance.
func company(in [2][]uint64, groups int) (sum float64) {
	var logFactorial [maskBits + 1]float64
	for k := 2; k <= groups; k++ {
		logFactorial[k] = logFactorial[k-1] + math.Log(float64(k))
	}
	logChoose := func(n, k int) float64 { return logFactorial[n] - logFactorial[k] - logFactorial[n-k] }
	const mostWords = 1000 // of each side, as all pairs are compared
	var recurring [2][]uint64
	for side, masks := range in {
		for _, x := range masks {
			if bits.OnesCount64(x) > 1 && len(recurring[side]) < mostWords {
				recurring[side] = append(recurring[side], x)
			}
		}
	}
	chance := math.Log(float64(len(recurring[tgt]) + 1))
	for _, x := range recurring[src] {
		best, a := chance, bits.OnesCount64(x)
		for _, y := range recurring[tgt] {
			if b, both := bits.OnesCount64(y), bits.OnesCount64(x&y); both > 1 && both*groups > a*b {
				best = larger(best, logChoose(groups, b)-logChoose(a, both)-logChoose(groups-a, b-both))
			}
		}
		sum += best - chance
	}
	return sum
}
