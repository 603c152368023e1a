package xces

import (
	"cmp"
	"fmt"
	"io"
	"iter"
	"strconv"
	"strings"

	"github.com/bitext/bitext/internal/xmlio"
)

// A Group is the links between two documents.
type Group struct {
	SrcName, TgtName string // of the files of sentences, as the links give them
	// Src and Tgt are nil until [Group.Load] or the caller sets them, except in
	// PLUG XML, which holds its text.
	Src, Tgt *Text
	Links    []Link
}

// A Link joins sentences, or words, by their IDs. Either side may be empty.
type Link struct {
	ID       string
	Src, Tgt []string
	// Certainty is the aligner's score, or 0. It need not lie in [0, 1]: most of
	// OPUS has hunalign's scores.
	Certainty float64
	Status    string // InterText's "man" or "auto", or a certainty that is no number
	Words     []Link // the word links inside a sentence link
}

// ReadLinks reads a file of links in any of the package's formats, with the
// source always in Src. It lets pass the unclosed tags and unquoted attributes
// that Uplug and Unitex write. XAlign's links for unpaired sentences are left
// out, since [Group.Alignment] takes any sentence in no link for unpaired. PLUG
// XML comes in groups of a thousand links.
func ReadLinks(r io.Reader) iter.Seq2[*Group, error] {
	return func(yield func(*Group, error) bool) {
		p := linkParser{s: xmlio.NewScanner(r), group: &Group{}}
		p.s.Lax, p.s.Void = true, "link"
		var err error
		for err == nil && p.s.Scan() {
			err = p.take()
			if done := p.done; done != nil {
				if p.done = nil; !yield(done, nil) {
					return
				}
			}
		}
		if err = cmp.Or(err, p.s.Err(), p.finish()); p.done != nil && !yield(p.done, nil) {
			return
		}
		if err != nil {
			yield(nil, err)
		}
	}
}

// A linkParser gathers groups from tokens.
type linkParser struct {
	s           *xmlio.Scanner
	group, done *Group
	from        int64 // where group starts
	known       bool  // the file has shown itself to be one of links
	interText   bool
	rootSrc     string // the documents that hold for a linkGrp that names none
	rootTgt     string
	xalign      xalignParser
	plug        *plugParser
}

func (p *linkParser) take() error {
	s := p.s
	if s.Offset()-p.from > maxBytes {
		return tooLarge(s)
	}
	if p.plug != nil {
		p.done = p.plug.take(s)
		if p.done != nil {
			p.from = s.Offset()
		}
		return nil
	}
	if s.Kind != xmlio.Start {
		return nil
	}
	switch s.Local() {
	case "PLUG":
		p.known, p.plug = true, &plugParser{}
	case "cesAlign", "liuAlign":
		p.known, p.rootSrc, p.rootTgt = true, s.Attr("fromDoc"), s.Attr("toDoc")
		p.begin(p.rootSrc, p.rootTgt)
	case "linkGrp":
		p.known, p.interText = true, s.Depth() == 1 && s.Attr("targType") == ""
		if s.Attr("fromDoc") != "" || p.rootSrc != "" {
			p.begin(cmp.Or(s.Attr("fromDoc"), p.rootSrc), cmp.Or(s.Attr("toDoc"), p.rootTgt))
		}
	case "link", "sentLink":
		if s.Attr("xtargets") == "" && s.Attr("targets") != "" {
			return p.xalign.link(s, p.group)
		}
		if s.Local() == "sentLink" {
			return p.link(&p.group.Links, "+")
		}
		return p.link(&p.group.Links, " ")
	case "wordLink":
		if n := len(p.group.Links); n > 0 {
			return p.link(&p.group.Links[n-1].Words, "+")
		}
	default:
		p.xalign.header(s)
	}
	return nil
}

// begin starts a group, unless the links go on between the same documents.
func (p *linkParser) begin(src, tgt string) {
	if g := p.group; g.SrcName != src || g.TgtName != tgt {
		if len(g.Links) > 0 {
			p.done = g
		}
		p.group, p.from = &Group{SrcName: src, TgtName: tgt}, p.s.Offset()
	}
}

// finish sets p.done to the last group, if the file is whole.
func (p *linkParser) finish() error {
	switch {
	case p.s.Err() != nil || p.s.Depth() > 0:
	case !p.known:
		return p.s.Errorf("the file has no links: expected XCES, InterText, XAlign or PLUG; give the file of links, not one of sentences")
	case p.plug != nil:
		p.done = p.plug.flush()
	case len(p.group.Links) > 0 || p.group.SrcName != "":
		p.done = p.group
	}
	return nil
}

// link adds the current element to links. Its IDs are parted by sep or spaces.
func (p *linkParser) link(links *[]Link, sep string) error {
	s := p.s
	src, tgt, ok := strings.Cut(s.Attr("xtargets"), ";")
	if !ok || strings.Contains(tgt, ";") {
		return s.Errorf("xtargets=%.40q is not two lists of IDs with one semicolon between them", s.Attr("xtargets"))
	}
	if p.interText {
		src, tgt = tgt, src
	}
	l := Link{ID: idOf(s), Src: splitIDs(src, sep), Tgt: splitIDs(tgt, sep), Status: s.Attr("status")}
	if certainty := cmp.Or(s.Attr("certainty"), s.Attr("score")); certainty != "" {
		if c, err := strconv.ParseFloat(certainty, 64); err == nil {
			l.Certainty = c
		} else {
			l.Status = cmp.Or(l.Status, certainty)
		}
	}
	*links = append(*links, l)
	return nil
}

func splitIDs(list, sep string) []string {
	if ids := strings.Fields(strings.ReplaceAll(list, sep, " ")); len(ids) > 0 {
		return ids
	}
	return nil
}

// Swap exchanges the source and the target.
func (g *Group) Swap() {
	g.SrcName, g.TgtName, g.Src, g.Tgt = g.TgtName, g.SrcName, g.Tgt, g.Src
	swap(g.Links)
}

func swap(links []Link) {
	for i := range links {
		l := &links[i]
		l.Src, l.Tgt = l.Tgt, l.Src
		swap(l.Words)
	}
}

func (g *Group) errorf(format string, args ...any) error {
	return fmt.Errorf("the links between %q and %q: %w", g.SrcName, g.TgtName, fmt.Errorf(format, args...))
}
