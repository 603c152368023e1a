package word

import (
	"math"
	"slices"

	"github.com/bitext/bitext/corpus"
)

// A daganPath finds the likeliest sequence of links by dynamic programming.
// Scores are logs, relative to dropping every link, so a dropped link scores 0.
type daganPath struct {
	window  int
	ratio   float64     // of source to target tokens
	offsets []float64   // by offset plus window: its log probability, less the threshold's
	nodes   []daganNode // the first is the empty path
	recent  int         // the first node within a window of the target token in hand
	current int         // the first node of that token
	settled int         // the best node before recent
}

// A daganNode is the best path that ends in a link.
type daganNode struct {
	src, tgt int32
	before   int
	score    float64
}

// advance moves on to target token j.
func (p *daganPath) advance(j int) {
	p.current = len(p.nodes)
	for ; p.recent < p.current && (p.recent == 0 || int(p.nodes[p.recent].tgt) < j-p.window); p.recent++ {
		if p.nodes[p.recent].score > p.nodes[p.settled].score {
			p.settled = p.recent
		}
	}
}

// try extends the paths by a link whose offset from the map is at index fromMap.
// The offset that counts is that from the link before, carried on along the
// diagonal, unless that link is more than a window back.
func (p *daganPath) try(l corpus.Link, fromMap int, logProb float64) {
	best := daganNode{int32(l.Src), int32(l.Tgt), -1, math.Inf(-1)}
	consider := func(before, offset int) {
		if offset < 0 || offset >= len(p.offsets) {
			return
		}
		gain := logProb + p.offsets[offset]
		if score := p.nodes[before].score + gain; gain > 0 && score > best.score {
			best.before, best.score = before, score
		}
	}
	consider(p.settled, fromMap)
	for k := p.recent; k < p.current; k++ {
		n := &p.nodes[k]
		consider(k, l.Src-int(n.src)-int(float64(l.Tgt-int(n.tgt))*p.ratio+0.5)+p.window)
	}
	if best.before >= 0 {
		p.nodes = append(p.nodes, best)
	}
}

// links returns the best path.
func (p *daganPath) links() []corpus.Link {
	p.advance(math.MaxInt32)
	var links []corpus.Link
	for k := p.settled; k > 0; k = p.nodes[k].before {
		links = append(links, corpus.Link{Src: int(p.nodes[k].src), Tgt: int(p.nodes[k].tgt)})
	}
	slices.Reverse(links)
	return links
}
