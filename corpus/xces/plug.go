package xces

import (
	"strconv"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/internal/langcode"
	"github.com/bitext/bitext/internal/xmlio"
)

// A plugParser reads PLUG XML, where each align element holds a seg element for
// each language.
type plugParser struct {
	sides [2]textBuilder
	langs [2]string // as the first segments name them
	links []Link
	segs  int // so far in the current link
	side  int // of the open seg
	depth int // of the open seg, or 0
	first int // its first sentence
}

// take returns a group when one is full.
func (p *plugParser) take(s *xmlio.Scanner) *Group {
	const groupSize = 1000
	var full *Group
	switch start := s.Kind == xmlio.Start; {
	case p.depth > 0:
		p.sides[p.side].take(s)
		if s.Depth() < p.depth {
			p.endSeg()
		}
	case start && s.Name == "align":
		if len(p.links) == groupSize {
			full = p.flush()
		}
		p.links, p.segs = append(p.links, Link{ID: idOf(s)}), 0
	case start && s.Name == "seg" && len(p.links) > 0:
		p.side, p.depth = p.sideOf(langcode.Key(s.Attr("lang"))), s.Depth()
		p.first = len(p.sides[p.side].ids)
		p.segs++
		p.sides[p.side].take(s)
	}
	return full
}

// sideOf places a segment by its language or, failing that, its position.
func (p *plugParser) sideOf(lang string) int {
	for side, known := range p.langs {
		if lang != "" && lang == known && p.langs[0] != p.langs[1] && (side == 1 || p.segs == 0 || p.langs[1] != "") {
			return side
		}
	}
	side := min(p.segs, 1)
	if p.langs[0] != "" && lang != "" && lang != p.langs[0] {
		side = 1
	}
	if p.langs[side] == "" {
		p.langs[side] = lang
	}
	return side
}

// endSeg links the sentences of the segment that has ended. It numbers them
// afresh, as their own IDs can be missing or repeat.
func (p *plugParser) endSeg() {
	b, link := &p.sides[p.side], &p.links[len(p.links)-1]
	ids := [2]*[]string{&link.Src, &link.Tgt}[p.side]
	for i := p.first; i < len(b.ids); i++ {
		b.ids[i] = "s" + strconv.Itoa(i+1)
		*ids = append(*ids, b.ids[i])
	}
	p.depth = 0
}

func (p *plugParser) flush() *Group {
	if len(p.links) == 0 {
		return nil
	}
	g := &Group{Src: p.sides[0].finish(), Tgt: p.sides[1].finish(), Links: p.links}
	for side, text := range [2]*Text{g.Src, g.Tgt} {
		if text.Doc.Lang == language.Und {
			text.Doc.Lang = langcode.Parse(p.langs[side])
		}
	}
	p.sides, p.links = [2]textBuilder{}, nil
	return g
}
