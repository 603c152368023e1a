package adaptive

import "math"

// A lexicon that is learnt from an alignment makes even unrelated texts look a
// little like translations. This file tells the two apart.

// chanceGain returns a gain for each token that unrelated texts of the job's
// size stay under, and that translations exceed.
func (j *job) chanceGain() float64 {
	if !j.worthLearning() {
		return 0
	}
	sentences := min(j.sides[src].sentences(), j.sides[tgt].sentences())
	words := min(len(j.sides[src].keys), len(j.sides[tgt].keys)) // few words leave little to chance
	return min(chanceGrowth*math.Sqrt(float64(sentences)), float64(words)/1000, chanceLimit)
}

// surplus returns what the paired beads of s gain beyond so much for each token.
func (j *job) surplus(s *section, expected float64) (sum float64) {
	for _, b := range s.path {
		if b.paired() {
			sum += float64(b.gain) - expected*j.tokensOf(b)
		}
	}
	return sum
}

// relatedOdds returns the log odds that the paired beads of a section are
// translations. Callers mostly bring translations, so it takes evidence to doubt
// them, and a few sentences never have enough.
func (j *job) relatedOdds(s *section) float64 {
	const prior = 2
	chance, beads := j.chanceGain(), 0.0
	if s.moved { // It was found with a lexicon that it had not taught.
		chance = 0
	}
	for _, b := range s.path {
		beads += indicator(b.paired())
	}
	odds := prior + relatedWeight*j.surplus(s, chance) + fewBeads/(beads/fewBeads+1)
	if min(s.size(src), s.size(tgt)) < fewBeads {
		return max(odds, 1)
	}
	return odds
}

// relatedChance returns the factor for the confidence of the beads of s. In a short
// text the words say little, and how smoothly the path runs says more. That is
// reason for doubt, but not enough to leave a text unpaired.
func (j *job) relatedChance(s *section) float64 {
	odds := j.relatedOdds(s)
	if n := min(s.size(src), s.size(tgt)); n >= fewBeads && !s.moved && j.worthLearning() && !j.consulting {
		smooth, chance := smoothBias+smoothPrior/float64(n), j.chanceGain()
		for _, b := range s.path {
			switch {
			case b.paired():
				smooth += smoothBead + smoothFit*float64(b.fit) + smoothWords*float64(b.gain-b.fit) + smoothChance*chance*j.tokensOf(b) + smoothDoubt*float64(1-b.p)
			case !b.gap:
				smooth += smoothNull
			}
		}
		odds = min(odds, max(smooth, odds-beyondDoubt))
	}
	return 1 / (1 + math.Exp(-odds))
}

// seemsRelated reports whether the paired beads of s can be taken as translations.
func (j *job) seemsRelated(s *section) bool {
	return j.relatedOdds(s) > unrelatedBelow && (!j.worthLearning() || s.moved || s.mostlyPaired())
}

// mostlyPaired reports whether under half of the shorter side of s is in gaps.
// If more is, what is left may only be the luckiest stretches.
func (s *section) mostlyPaired() bool {
	gaps := s.gaps()
	return 2*gaps[src] <= s.size(src) || 2*gaps[tgt] <= s.size(tgt)
}

// hasLongGap reports whether more than a twentieth of s is in gaps.
func (s *section) hasLongGap() bool {
	gaps := s.gaps()
	return 20*(gaps[src]+gaps[tgt]) > len(s.path)
}

// gaps counts the sentences of each side that are in gaps.
func (s *section) gaps() (gaps [2]int) {
	for _, b := range s.path {
		if b.gap {
			gaps[b.n[tgt]]++
		}
	}
	return gaps
}

// escapeChance starts again under other ratios of lengths if a single pair of
// documents has aligned no better than by chance. A free translation that
// shares no tokens with its source, and lacks a part of it, has little else to
// show where the gap is.
func (j *job) escapeChance(first float64) {
	s := j.documents[0]
	escaped := func() bool { return j.ctx.Err() != nil || j.meanGain(j.sections) > min(j.chanceGain(), escapeGain) }
	if len(j.documents) > 1 || s.size(src) > mostRestarted || s.size(tgt) > 4*mostRestarted || min(s.size(src), s.size(tgt)) < 2*fewSentences || escaped() {
		return
	}
	best, bestOdds, last := first, j.relatedOdds(s), first
	j.forget()
	for _, ratio := range j.worker(0).tryRatios(s.box) {
		if ratio == first {
			continue
		}
		if j.begin(ratio); escaped() {
			return
		}
		if last = ratio; j.relatedOdds(s) > bestOdds {
			best, bestOdds = ratio, j.relatedOdds(s)
		}
	}
	if j.ctx.Err() == nil && (best != last || best == first) {
		j.begin(best)
	}
}

// mostRestarted is the most source sentences that escapeChance deals with. Longer
// texts have enough evidence the first time.
const mostRestarted = 1500

const (
	fewSentences = 10
	fewBeads     = 6 // shorter texts are always taken for translations
)
