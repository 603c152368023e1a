package adaptive

import "math"

// impossible is the score of what cannot happen. Unlike -Inf, it survives
// subtraction.
const impossible = -1e30

// ln returns the logarithm of a positive, finite x to within 2e-5, several times
// as fast as math.Log.
func ln(x float64) float64 {
	const rootHalf = 0x3FE6A09E667F3BCD
	bits := math.Float64bits(x)
	exponent := int64(bits-rootHalf) >> 52
	m := math.Float64frombits(bits - uint64(exponent)<<52)
	s := (m - 1) / (m + 1)
	return float64(exponent)*math.Ln2 + s*(1.99989+0.68171*s*s)
}

// decay returns about exp(-x) for x ≥ 0. Its tail is a little heavier.
func decay(x float32) float32 {
	return 1 / (1 + x*(1+x*(0.45+x*0.26)))
}

func abs32(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

func clamp[T int | int32 | float32 | float64](x, lo, hi T) T { return max(lo, min(x, hi)) }

// one returns 1 if b is true, without a branch.
func one(b bool) (n int32) {
	if b {
		n = 1
	}
	return n
}

func indicator(b bool) float64 { return float64(one(b)) }

// resize returns a slice of n elements with any content, in s if that is large enough.
func resize[T any](s []T, n int) []T {
	if cap(s) < n {
		return make([]T, n, n+n/4)
	}
	return s[:n]
}

// reserve makes room for n more elements, and doubles the capacity if it has to grow.
func reserve[T any](s []T, n int) []T {
	if len(s)+n <= cap(s) {
		return s
	}
	return append(make([]T, 0, 2*cap(s)+n), s...)
}

// filled is like resize, and sets every element to v.
func filled[T any](s []T, n int, v T) []T {
	s = resize(s, n)
	for i := range s {
		s[i] = v
	}
	return s
}

// mix scrambles the bits of x.
func mix(x uint64) uint64 {
	x = (x ^ x>>31) * 0x9E3779B97F4A7C15
	return x ^ x>>29
}

// meanDecay returns the mean of exp(-k·|x-y|) for x and y between 0 and 1.
func meanDecay(k float64) float64 { return 2 * (k - 1 + math.Exp(-k)) / (k * k) }
