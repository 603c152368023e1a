package xces

import (
	"cmp"
	"strings"

	"github.com/bitext/bitext/internal/xmlio"
)

// An xalignParser reads the TEI links of XAlign. A link has two targets, each a
// sentence, as in "a.xml#d1p1s1", or a group that an earlier link has defined,
// as in "#l1".
type xalignParser struct {
	docs   []string // that the header points to
	groups map[string][]string
	sizes  int64 // of the groups that links have used
}

func (x *xalignParser) header(s *xmlio.Scanner) {
	if s.Local() == "ptr" && len(x.docs) < 2 {
		x.docs = append(x.docs, s.Attr("target"))
	}
}

func (x *xalignParser) link(s *xmlio.Scanner, g *Group) error {
	if len(x.docs) == 2 {
		g.SrcName, g.TgtName = x.docs[0], x.docs[1]
	}
	// File names can hold spaces, so the IDs are found from their "#".
	var ids []string
	for _, target := range strings.Split(s.Attr("targets"), "#")[1:] {
		id, _, _ := strings.Cut(target, " ")
		ids = append(ids, id)
	}
	switch s.Attr("type") {
	case "alignmentDomain":
		if names := strings.Fields(s.Attr("targets")); len(names) == 2 {
			g.SrcName, g.TgtName = cmp.Or(g.SrcName, names[0]), cmp.Or(g.TgtName, names[1])
		}
	case "linking":
		if x.groups == nil {
			x.groups = map[string][]string{}
		}
		x.groups[idOf(s)] = ids
	case "alignment":
		if len(ids) != 2 {
			return s.Errorf("targets=%.60q does not name one source and one target", s.Attr("targets"))
		}
		g.Links = append(g.Links, Link{ID: idOf(s), Src: x.expand(ids[0]), Tgt: x.expand(ids[1])})
		if last := g.Links[len(g.Links)-1]; x.count(last) > s.Offset()*8 {
			return s.Errorf("the links use the same groups of sentences over and over")
		}
	case "":
		return s.Errorf("a link has neither xtargets nor a type that XAlign uses")
	}
	return nil
}

// count adds up the IDs in links, which groups let grow faster than the file.
func (x *xalignParser) count(l Link) int64 {
	x.sizes += int64(len(l.Src) + len(l.Tgt))
	return x.sizes
}

func (x *xalignParser) expand(id string) []string {
	if group, ok := x.groups[id]; ok {
		return group
	}
	return []string{id}
}
