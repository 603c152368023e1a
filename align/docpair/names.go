package docpair

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/cognate"
	"github.com/bitext/bitext/internal/langcode"
)

// The keys of a name, from the strictest.
const (
	withoutMarker = iota
	withoutMarkers
	withoutExtension
	keyLevels
)

// A marker is a part of a path that names a language.
type marker struct {
	start, end int
	lang       language.Tag
}

// markerLanguage returns the language that a word in small letters names, or language.Und.
func (f Finder) markerLanguage(word string) language.Tag {
	switch word {
	case "jp":
		return language.Japanese
	case "cn":
		return language.Chinese
	case "francais":
		return language.French
	case "espanol":
		return language.Spanish
	}
	if lang := langcode.Label(word); lang != language.Und {
		return lang
	}
	// Most short words are the code of some language, so only the caller's two count.
	if code, _, _ := strings.Cut(langcode.Key(word), "-"); len(code) == 2 || len(code) == 3 {
		if lang, err := language.Parse(word); err == nil && f.fit(lang, source)+f.fit(lang, target) > langcode.None {
			return lang
		}
	}
	return language.Und
}

// markers returns the markers in a folded path. Known caches markerLanguage.
func (f Finder) markers(name string, known map[string]language.Tag) []marker {
	lookUp := func(word string) language.Tag {
		lang, ok := known[word]
		if !ok {
			lang = f.markerLanguage(word)
			known[word] = lang
		}
		return lang
	}
	wordEnd := func(i int) int { return len(name) - len(strings.TrimLeftFunc(name[i:], unicode.IsLetter)) }
	var found []marker
	for i := 0; i < len(name); {
		start := len(name) - len(strings.TrimLeftFunc(name[i:], func(r rune) bool { return !unicode.IsLetter(r) }))
		i = wordEnd(start)
		m := marker{start, i, lookUp(name[start:i])}
		for m.lang != language.Und && i < len(name) && (name[i] == '-' || name[i] == '_') {
			end := wordEnd(i + 1)
			if !isSubtag(name[i+1:end]) || lookUp(name[start:end]) == language.Und {
				break
			}
			m, i = marker{start, end, lookUp(name[start:end])}, end
		}
		if m.lang != language.Und {
			found = append(found, m)
		}
	}
	return found
}

// isSubtag reports whether word can be the region or script of a marker.
func isSubtag(word string) bool {
	return len(word) == 2 || word == "hans" || word == "hant" || word == "latn" || word == "cyrl"
}

// without returns name without the given markers, and with its punctuation made uniform.
func without(name string, markers ...marker) string {
	for _, m := range slices.Backward(markers) {
		name = name[:m.start] + " " + name[m.end:]
	}
	var parts []string
	for part := range strings.SplitSeq(name, "/") {
		if words := strings.FieldsFunc(part, func(r rune) bool { return strings.ContainsRune(" ._-()[]=", r) }); len(words) > 0 {
			parts = append(parts, strings.Join(words, " "))
		}
	}
	return strings.Join(parts, "/")
}

// context returns what the versions of a name share up to the end of the folder
// or file name that has the marker.
func (m marker) context(name string) string {
	if slash := strings.IndexByte(name[m.end:], '/'); slash >= 0 {
		return without(name[:m.end+slash], m) + "/"
	}
	return withoutFormat(name, m)
}

// withoutFormat is like without, and also drops the extension unless it is a marker.
func withoutFormat(name string, markers ...marker) string {
	name = strings.TrimSuffix(name, ".gz")
	if ext := path.Ext(name); strings.ContainsFunc(ext, unicode.IsLetter) && (len(markers) == 0 || markers[len(markers)-1].end <= len(name)-len(ext)) {
		name = strings.TrimSuffix(name, ext)
	}
	return without(name, markers...)
}

// standsAlone reports whether m is a whole folder name or lies between dots.
func (m marker) standsAlone(name string) bool {
	before, after := "/"+name[:m.start], name[m.end:]+"."
	return strings.HasSuffix(before, "/") && after[0] == '/' || strings.HasSuffix(before, ".") && after[0] == '.'
}

// sortByMarkers sets the language, side and keys that each name shows, and
// returns the files that are not in a third language.
//
// "it" and "hr" are words too. So a marker counts only if another name has a
// wanted language or none in its place, or if it stands alone for a wanted language.
func (f Finder) sortByMarkers(files []*file, trees int) []*file {
	names, markers := make([]string, len(files)), make([][]marker, len(files))
	known, copies := map[string]language.Tag{}, map[string]int{}
	first, varies, wanted := map[string]language.Tag{}, map[string]bool{}, map[string]bool{}
	note := func(context string, lang language.Tag) {
		if lang == language.Und || f.SrcLang == language.Und || f.TgtLang == language.Und || f.sideOf(lang) != neither {
			wanted[context] = true
		}
		if other, ok := first[context]; !ok {
			first[context] = lang
		} else if other != lang {
			varies[context] = true
		}
	}
	for i, file := range files {
		names[i] = cognate.FoldCase(file.name)
		copies[names[i]] |= 1 << file.tree
		markers[i] = f.markers(names[i], known)
		for _, m := range markers[i] {
			note(m.context(names[i]), m.lang)
		}
		note(withoutFormat(names[i]), language.Und)
	}
	for i, file := range files {
		name, own := names[i], markers[i]
		at := slices.IndexFunc(own, func(m marker) bool {
			context := m.context(name)
			return varies[context] && wanted[context] || m.standsAlone(name) && f.sideOf(m.lang) != neither
		})
		// What both trees have under one name is about a language, not in it.
		if at >= 0 && copies[name] != 1<<source|1<<target {
			file.lang = own[at].lang
		}
		lang := file.lang
		if trees == 1 {
			file.side = f.sideOf(lang)
		} else if file.side = file.tree; lang == language.Und && copies[name] == 1<<file.tree {
			lang = f.languages()[file.side]
		}
		var telling []marker
		if file.lang != language.Und {
			telling = append(telling, own[at])
		}
		own = slices.DeleteFunc(own, func(m marker) bool { return langcode.Match(m.lang.String(), lang) == langcode.None })
		file.keys = [keyLevels]string{without(name, telling...), without(name, own...), withoutFormat(name, own...)}
	}
	return f.bestVersions(files)
}

// bestVersions drops the files in a third language, and those in a regional
// variety that another version of the file fits better.
func (f Finder) bestVersions(files []*file) []*file {
	// Among regions, the likeliest wins: de-DE before de-CH.
	rank := func(file *file) langcode.Fit {
		have, _ := file.lang.Region()
		if want, _ := f.languages()[file.side].Region(); have == want && file.lang != language.Und {
			return 2*f.fit(file.lang, file.side) + 1
		}
		return 2 * f.fit(file.lang, file.side)
	}
	best := [2]map[string]langcode.Fit{{}, {}}
	for _, file := range files {
		if key := file.keys[withoutMarkers]; file.side != neither {
			best[file.side][key] = max(best[file.side][key], rank(file))
		}
	}
	return slices.DeleteFunc(files, func(file *file) bool {
		if file.lang == language.Und || file.side == neither {
			return file.lang != language.Und
		}
		fit := f.fit(file.lang, file.side)
		// A file in the other side's tree stays, so that swapped trees are noticed.
		third := fit == langcode.None && f.languages()[file.side] != language.Und && f.fit(file.lang, 1-file.side) == langcode.None
		return third || fit > langcode.None && rank(file) < best[file.side][file.keys[withoutMarkers]]
	})
}

// nameHints links the files whose names have a key that no other file of either side has.
func nameHints(files []*file) []link {
	var hints []link
	done := map[*file]bool{}
	for level := range keyLevels {
		holders := map[string][]*file{}
		for _, file := range files {
			if file.side != neither && !done[file] {
				holders[file.keys[level]] = append(holders[file.keys[level]], file)
			}
		}
		for _, file := range files {
			if both := holders[file.keys[level]]; len(both) == 2 && both[0] == file && both[1].side != file.side {
				var l link
				l[file.side], l[both[1].side] = int32(file.index), int32(both[1].index)
				hints, done[file], done[both[1]] = append(hints, l), true, true
			}
		}
	}
	return hints
}
