package adaptive

import "math"

// A unit is a stretch of both texts to learn from: one bead, or several whose
// boundaries are in doubt.
type unit struct {
	box
	weight float32
}

// units returns what to learn from, thinned evenly to about so many tokens.
func (j *job) units(budget int) []unit {
	var units []unit
	total := 0
	size := func(b box) int {
		return j.sides[src].tokens(b.from[src], b.to[src]) + j.sides[tgt].tokens(b.from[tgt], b.to[tgt])
	}
	for _, s := range j.sections {
		before := float32(1)
		weak := make([]bool, len(s.path))
		if j.usualGain > 0 {
			j.doubtfulStretches(s.path, func(from, to int) {
				for k := from; k < to; k++ {
					weak[k] = true
				}
			})
		}
		for k := 0; k < len(s.path); k++ {
			b := s.path[k]
			u := unit{box{b.start(), b.end()}, b.p}
			for !b.gap && b.edge < joinBelow && k+1 < len(s.path) && !s.path[k+1].gap &&
				size(box{u.from, s.path[k+1].end()}) <= joinTokens {
				k++
				b = s.path[k]
				u.to, u.weight = b.end(), before*b.edge
			}
			before = b.edge
			u.weight *= u.weight
			if u.size(src) > 0 && u.size(tgt) > 0 && u.weight > 0.02 && !weak[k] {
				units = append(units, u)
				total += size(u.box)
			}
		}
	}
	if total <= budget {
		return units
	}
	kept, credit := units[:0], 0.0
	for _, u := range units {
		if credit += float64(budget) / float64(total); credit >= 1 {
			credit--
			kept = append(kept, u)
		}
	}
	return kept
}

// A lesson is the tokens of the units, laid out for counting.
type lesson struct {
	words  [2][]int32
	places [2][]float32 // in the unit, in multiples of the distance at which links thin out
	seen   [2][]float32
	total  [2]float32
	// The occurrences of source word e are occurrences[start[e]:start[e+1]].
	start       []int32
	occurrences []occurrence
	units       []lessonUnit
}

type lessonUnit struct {
	weight float32
	norm   float32 // makes the kernel's mean 1, over the geometric mean of the numbers of tokens
}

// An occurrence is a source token and the target tokens that are near enough to translate it.
type occurrence struct{ token, unit, from, to int32 }

func (j *job) prepareLesson(units []unit) *lesson {
	l := &j.lesson
	l.units = resize(l.units, len(units))
	sharpness := func(u unit) float64 {
		n := j.sides[src].tokens(u.from[src], u.to[src]) + j.sides[tgt].tokens(u.from[tgt], u.to[tgt])
		return learnSharpness * math.Sqrt(float64(n+1)/40)
	}
	j.both(len(units), func(side int) {
		s, n := j.sides[side], 0
		for _, u := range units {
			n += s.tokens(u.from[side], u.to[side])
		}
		words, places := resize(l.words[side], n)[:0], resize(l.places[side], n)[:0]
		seen, total := make([]float32, len(s.keys)), 0.0
		for k, u := range units {
			if k%4096 == 0 && j.ctx.Err() != nil {
				return
			}
			scale := sharpness(u) / s.length(u.from[side], u.to[side])
			for i := u.from[side]; i < u.to[side]; i++ {
				base, step := float32(scale*s.length(u.from[side], i)), float32(scale*s.length(i, i+1)/256)
				for t := s.first[i]; t < s.first[i+1]; t++ {
					words, places = append(words, s.words[t]), append(places, base+step*float32(s.places[t]))
					seen[s.words[t]] += u.weight
				}
			}
			total += float64(u.weight) * float64(s.tokens(u.from[side], u.to[side]))
		}
		l.words[side], l.places[side], l.seen[side], l.total[side] = words, places, seen, float32(total)
	})

	if j.ctx.Err() != nil {
		return l
	}
	l.start = filled(l.start, len(j.sides[src].keys)+2, 0)
	for _, e := range l.words[src] {
		l.start[e+2]++
	}
	for e := 2; e < len(l.start); e++ {
		l.start[e] += l.start[e-1]
	}
	l.occurrences = resize(l.occurrences, len(l.words[src]))
	var at [2]int32

	for k, u := range units {
		if k%4096 == 0 && j.ctx.Err() != nil {
			break
		}
		var n [2]int32
		for side, s := range j.sides {
			n[side] = int32(s.tokens(u.from[side], u.to[side]))
		}
		l.units[k] = lessonUnit{u.weight, float32(1 / (meanDecay(sharpness(u)) * math.Sqrt(float64(max(1, n[src]*n[tgt])))))}
		from, to, end := at[tgt], at[tgt], at[tgt]+n[tgt]
		for t := at[src]; t < at[src]+n[src]; t++ {
			for from < end && l.places[tgt][from] < l.places[src][t]-learnReach {
				from++
			}
			for to < end && l.places[tgt][to] <= l.places[src][t]+learnReach {
				to++
			}
			next := &l.start[l.words[src][t]+1]
			l.occurrences[*next] = occurrence{t, int32(k), from, to}
			*next++
		}
		at = [2]int32{at[src] + n[src], end}
	}
	return l
}
