package adaptive

import (
	"bufio"
	"fmt"
	"io"
	"math"

	"github.com/bitext/bitext/internal/envelope"
	"github.com/bitext/bitext/internal/varint"
)

// The payload is varints. It has the number of sentences in training and, unless
// that is 0: the proportion; the observations; for each side the number of words
// and each one's key (in two halves), count and seen; for each source word the
// number of its pairs and each one's target word and count. Fractions are in
// units of 1/fraction.
var format = envelope.Format{Name: "sentence model", Magic: "BTXSENTM", Version: 1}

const fraction = 1024

// stored rounds x as saving does, so that a model aligns alike before and after.
func stored(x float64) float64 { return math.Round(x*fraction) / fraction }

// Write saves m, which may be nil.
func Write(w io.Writer, m *Model) (int64, error) {
	return format.Write(w, func(w *bufio.Writer) {
		e := varint.Encoder{W: w}
		if m == nil || m.sentences == 0 {
			e.Numbers(0)
			return
		}
		fixed := func(x float64) int64 { return int64(math.Round(x * fraction)) }
		e.Numbers(int64(m.sentences), max(1, fixed(m.usual.ratio)), fixed(m.usual.variance))
		m.observed.each(func(n *float64) { e.Numbers(fixed(*n)) })
		for _, words := range m.words {
			e.Numbers(int64(len(words.keys)))
			for id, k := range words.keys {
				e.Numbers(int64(k>>32), int64(uint32(k)), int64(words.count[id]), fixed(float64(words.seen[id])))
			}
		}
		for id := range int32(len(m.words[src].keys)) {
			e.Numbers(int64(len(m.pairs.of(id))))
			for _, p := range m.pairs.of(id) {
				e.Numbers(int64(p.f), fixed(float64(p.count)))
			}
		}
	})
}

// Decode reads what Write wrote.
func Decode(data []byte) (*Model, error) {
	payload, _, err := format.Open(data)
	if err != nil {
		return nil, err
	}
	m := decodePayload(payload)
	if m == nil {
		return nil, fmt.Errorf("%w: the %s is inconsistent; train it again", envelope.ErrDamaged, format.Name)
	}
	return m, nil
}

func decodePayload(payload []byte) *Model {
	d := varint.NewDecoder(payload)
	fixed := func() float64 { return float64(d.UpTo(math.MaxInt32*fraction)) / fraction }
	m := &Model{sentences: int(d.UpTo(math.MaxInt32))}
	if m.sentences > 0 {
		m.usual = proportion{ratio: fixed(), variance: fixed()}
		d.Require(m.usual.ratio > 0 && m.usual.variance > 0)
		m.observed.each(func(n *float64) { *n = fixed() })
		for side := range m.words {
			words := &m.words[side]
			for id, n := 0, d.Length(); id < n && d.OK(); id++ {
				k := key(d.UpTo(math.MaxUint32))<<32 | key(d.UpTo(math.MaxUint32))
				words.count, words.seen = append(words.count, int32(d.UpTo(math.MaxInt32))), append(words.seen, float32(fixed()))
				d.Require(int(words.add(k)) == id && words.count[id] > 0)
			}
		}
		m.pairs.start = make([]int32, len(m.words[src].keys)+1)
		for id := range m.words[src].keys {
			for n := d.Length(); n > 0 && d.OK(); n-- {
				m.pairs.pairs = append(m.pairs.pairs, pair{f: int32(d.UpTo(int64(len(m.words[tgt].keys)) - 1)), count: float32(fixed())})
			}
			m.pairs.start[id+1] = int32(len(m.pairs.pairs))
		}
	}
	if !d.Done() {
		return nil
	}
	m.sum()
	return m
}
