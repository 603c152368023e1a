package hmm

import (
	"math"
	"sync"
)

// MaxTokens is the length of the longest sentence.
const MaxTokens = 2000

// A jump is the distance from one word's link to the next word's. Each jump up
// to reach has a bucket of its own, and the longer ones share two tails.
const (
	reach   = 3
	buckets = 2*reach + 3
)

// A span says where one jump belongs.
type span struct {
	bucket uint8
	share  float32 // of its bucket
	below  float32 // for a jump in a tail, the sum of the shares from reach to it
}

// spans returns the span of each jump, with jump 0 at index MaxTokens.
var spans = sync.OnceValue(func() *[2*MaxTokens + 1]span {
	var s [2*MaxTokens + 1]span
	for d := -reach; d <= reach; d++ {
		s[MaxTokens+d] = span{bucket: uint8(d + reach + 1), share: 1}
	}
	sum := float32(0)
	for d := reach + 1; d <= MaxTokens; d++ {
		share := float32((1-tailDecay)*math.Pow(tailDecay, float64(d-reach-1)) + tailFloor)
		sum += share
		s[MaxTokens-d], s[MaxTokens+d] = span{0, share, sum}, span{buckets - 1, share, sum}
	}
	return &s
})

// jumps is one direction's model of word order. A bucket weighs
// P(bucket | class of the word) · P(bucket | class of the word before) / P(bucket).
type jumps struct {
	to, from [classes + 1][buckets]float32
}

// start is the class of what comes before the first word.
const start = classes

func (j *jumps) reset() {
	for b := range buckets {
		weight := math.Pow(1+math.Abs(float64(b-reach-2)), -1.5)
		if b == 0 || b == buckets-1 {
			weight *= 3
		}
		for class := range j.to {
			j.to[class][b], j.from[class][b] = float32(weight), 1
		}
	}
}

// jumpCounts is the expected jumps of one direction, in fixed point.
type jumpCounts struct {
	to, from [classes + 1][buckets]int64
}

const jumpUnit = 1 << 16

func (c *jumpCounts) add(to, from int32, counts *[buckets]float32) {
	t, f := &c.to[to], &c.from[from]
	for b, count := range counts {
		n := int64(count * jumpUnit)
		t[b] += n
		f[b] += n
	}
}

// take moves the counts of other to c.
func (c *jumpCounts) take(other *jumpCounts) {
	for class := range c.to {
		for b := range buckets {
			c.to[class][b] += other.to[class][b]
			c.from[class][b] += other.from[class][b]
		}
	}
	*other = jumpCounts{}
}

func (j *jumps) estimate(c *jumpCounts) {
	var all [buckets]int64
	for class := range c.to {
		for b, n := range c.to[class] {
			all[b] += n
		}
	}
	var overall [buckets]float32
	for b := range overall {
		overall[b] = j.to[0][b] // What a corpus with almost no jumps falls back on.
	}
	overall = smooth(&all, &overall)
	for b := range overall {
		overall[b] = 0.99*overall[b] + 0.01/buckets
	}
	for class := range j.to {
		j.to[class], j.from[class] = smooth(&c.to[class], &overall), smooth(&c.from[class], &overall)
		for b, p := range overall {
			j.from[class][b] /= p
		}
	}
}

// smooth returns the distribution of counts, after adding jumps that follow prior.
func smooth(counts *[buckets]int64, prior *[buckets]float32) (p [buckets]float32) {
	sum := float32(0)
	for b, n := range counts {
		p[b] = float32(n)/jumpUnit + jumpPrior*prior[b]
		sum += p[b]
	}
	for b := range p {
		p[b] /= sum
	}
	return p
}
