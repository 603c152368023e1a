package docpair

import (
	"net/url"
	"path"
	"strings"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/cognate"
)

// An anchor is a link that names the language of the page that it leads to.
type anchor struct {
	href string
	lang language.Tag
}

// A directory finds files by the end of their path, since a mirror seldom has
// the site's root as its own. An ending that several files share leads to nil.
type directory map[string]*file

// pageKey returns one form for the ways to write the address of a page.
func pageKey(name string) string {
	name = strings.TrimSuffix(strings.TrimSuffix(cognate.FoldCase(name), ".html"), ".htm")
	return strings.Trim(name, "/")
}

func (d directory) add(f *file) {
	for key, more := pageKey(f.name), true; more; _, key, more = strings.Cut(key, "/") {
		if _, shared := d[key]; shared {
			d[key] = nil
		} else {
			d[key] = f
		}
	}
	d["/"+pageKey(f.name)] = f
}

// resolve returns the file that a link in the named page leads to, or nil.
func (d directory) resolve(page, href string) *file {
	u, err := url.Parse(strings.TrimSpace(href))
	if err != nil || u.Path == "" && u.Host == "" {
		return nil
	}
	name := path.Join(u.Host, u.Path)
	if u.Host == "" && !path.IsAbs(name) {
		name = path.Join(path.Dir(page), name)
	}
	for key, more := pageKey(name), true; more || key == ""; _, key, more = strings.Cut(key, "/") {
		index := path.Join(key, "index")
		for _, k := range []string{"/" + key + "?" + u.RawQuery, "/" + key, "/" + index, key, index} {
			if f := d[k]; f != nil {
				return f
			}
		}
		if key == "" {
			break
		}
	}
	return nil
}

// languageLinks returns the source and target that each page links as versions
// of itself, or of each other.
func (f Finder) languageLinks(files []*file) [][2]*file {
	var directories [2]directory
	var links [][2]*file
	for _, page := range files {
		if len(page.anchors) == 0 {
			continue
		}
		if directories[source] == nil {
			directories = [2]directory{{}, {}}
			for _, file := range files {
				for side, d := range directories {
					if file.side != 1-side {
						d.add(file)
					}
				}
			}
		}
		var l [2]*file
		for _, a := range page.anchors {
			if side := f.sideOf(a.lang); side != neither && l[side] == nil {
				l[side] = directories[side].resolve(page.name, a.href)
			}
		}
		for side := range l {
			if page.side == side || l[side] == nil && page.side == neither && f.speaks(page, side) {
				l[side] = page
			}
		}
		if l[source] != nil && l[target] != nil && l[source] != l[target] {
			links = append(links, l)
		}
	}
	return links
}

// linkHints keeps the links that are one to one. On many sites, every page
// links to the other language's home page.
func linkHints(links [][2]*file) []link {
	partner, several := map[*file]*file{}, map[*file]bool{}
	for _, l := range links {
		for side, file := range l {
			several[file] = several[file] || file.side != side || partner[file] != nil && partner[file] != l[1-side]
			partner[file] = l[1-side]
		}
	}
	var hints []link
	for _, l := range links {
		if !several[l[source]] && !several[l[target]] {
			hints = append(hints, link{int32(l[source].index), int32(l[target].index)})
			several[l[source]] = true // Both pages may have the link.
		}
	}
	return hints
}
