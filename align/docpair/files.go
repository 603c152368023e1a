package docpair

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"path"
	"strings"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/corpus/capture"
	"github.com/bitext/bitext/internal/langcode"
	"github.com/bitext/bitext/internal/par"
	"github.com/bitext/bitext/internal/textio"
)

// A file is a document in a tree.
type file struct {
	tree int
	name string
	side int               // neither, until it is known
	lang language.Tag      // that its name marks
	keys [keyLevels]string // what its name has in common with its translation's

	*profile // nil if it could not be read
	err      error
	anchors  []anchor
	index    int // among the documents of its side
}

// list returns the documents that may be in either language, and the errors of
// the folders that cannot be read.
func (f Finder) list(ctx context.Context, trees []fs.FS) (files []*file, unreadable []Failure, err error) {
	for tree, fsys := range trees {
		err := fs.WalkDir(fsys, ".", func(name string, d fs.DirEntry, err error) error {
			switch {
			case err != nil && name == ".":
				return err
			case err != nil:
				unreadable = append(unreadable, Failure{tree, corpus.InFile(name, err)})
			case name != "." && isHidden(d.Name()):
				if d.IsDir() {
					return fs.SkipDir
				}
			case (f.Reader.Format != "" || f.formatOf(name) != "" || isBare(name)) && isRegular(fsys, name, d):
				files = append(files, &file{tree: tree, name: name, side: neither})
			}
			return ctx.Err()
		})
		if err != nil {
			return nil, nil, err
		}
	}
	return f.sortByMarkers(files, len(trees)), unreadable, nil
}

// isHidden also covers the lock files of Word and the litter of archives from macOS.
func isHidden(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$") || name == "__MACOSX"
}

func isRegular(fsys fs.FS, name string, d fs.DirEntry) bool {
	if d.Type()&fs.ModeSymlink == 0 {
		return d.Type().IsRegular()
	}
	info, err := fs.Stat(fsys, name)
	return err == nil && info.Mode().IsRegular()
}

// isBare reports whether a name leaves it open what kind of file it is.
func isBare(name string) bool {
	ext := path.Ext(strings.TrimSuffix(strings.ToLower(name), ".gz"))
	return strings.Trim(ext, ".0123456789") == "" || ext == ".php" || ext == ".asp" || ext == ".aspx" || ext == ".jsp" ||
		langcode.Label(ext[1:]) != language.Und
}

// formatOf returns the format of a file by its name, which may end in a
// language, as "index.html.de" does, or in the query of a mirrored page.
func (f Finder) formatOf(name string) capture.Format {
	if format := capture.FormatOf(name); format != "" {
		return format
	}
	if page, _, ok := strings.Cut(name, "?"); ok {
		return capture.FormatOf(page)
	}
	if ext := path.Ext(name); ext != "" && f.markerLanguage(ext[1:]) != language.Und {
		if format := capture.FormatOf(strings.TrimSuffix(name, ext)); format != "" {
			return format
		}
		if lang := f.markerLanguage(ext[1:]); f.sideOf(lang) != neither {
			return capture.Text
		}
	}
	return ""
}

func (f Finder) read(ctx context.Context, trees []fs.FS, files []*file, report *reporter) error {
	profilers := make([]profiler, par.Workers())
	return par.For(ctx, len(profilers), len(files), 1, func(worker, i, _ int) {
		defer report.read()
		file := files[i]
		err := f.readFile(trees[file.tree], file, &profilers[worker])
		// A file of unknown kind that turns out to be binary was never a document.
		if f.formatOf(file.name) != "" || !errors.Is(err, errBinary) {
			file.err = corpus.InFile(file.name, err)
		}
	})
}

var errBinary = errors.New("not a text file")

func (f Finder) readFile(fsys fs.FS, file *file, p *profiler) error {
	in, err := textio.OpenFS(fsys, file.name)
	if err != nil {
		return err
	}
	defer in.Close()
	var raw bytes.Buffer
	doc, err := f.Reader.Read(io.TeeReader(in, &raw), file.name, file.lang)
	head := raw.Bytes()[:min(raw.Len(), 1024)]
	if err != nil {
		if f.formatOf(file.name) == "" && bytes.IndexByte(head, 0) >= 0 {
			return errBinary
		}
		return err
	}
	if file.side != neither {
		if lang := f.languages()[file.side]; lang != language.Und {
			doc.Lang = lang
		}
	}
	file.profile = p.profile(doc)
	if f.formatOf(file.name) == capture.HTML || f.Reader.Format == capture.HTML || bytes.Contains(bytes.ToLower(head), []byte("<html")) {
		page, err := scanPage(textio.NewReader(&raw))
		if err != nil {
			return err
		}
		file.markup, file.anchors = page.markup, page.anchors
		file.terms = append(file.terms, page.addresses...)
	}
	return nil
}

func (f Finder) languages() [2]language.Tag { return [2]language.Tag{f.SrcLang, f.TgtLang} }

// sideOf returns the side whose language lang fits better.
func (f Finder) sideOf(lang language.Tag) int {
	switch src, tgt := f.fit(lang, source), f.fit(lang, target); {
	case src > tgt:
		return source
	case tgt > src:
		return target
	}
	return neither
}

func (f Finder) fit(lang language.Tag, side int) langcode.Fit {
	if lang == language.Und {
		return langcode.None
	}
	return langcode.Match(lang.String(), f.languages()[side])
}

// assignSides finds the sides of the files of one tree that their names leave open.
func (f Finder) assignSides(files []*file, links [][2]*file) {
	for _, l := range links {
		for side, file := range l {
			if file.side == neither && l[1-side] != file && !f.speaks(file, 1-side) {
				file.side = side
			}
		}
	}
	marked := map[string]int{} // a bit for each side that has the key
	for _, file := range files {
		if file.lang != language.Und {
			marked[file.keys[withoutMarkers]] |= 1 << file.side
		}
	}
	for _, file := range files {
		if file.side != neither || file.profile == nil {
			continue
		}
		src, tgt := f.speaks(file, source), f.speaks(file, target)
		switch siblings := marked[file.keys[withoutMarkers]]; {
		case siblings == 1<<source|1<<target:
			// Both languages have a marked version, so this one is a third or a copy.
		case src && !tgt:
			file.side = source
		case tgt && !src:
			file.side = target
		case file.guess.language != "" && !src:
		case siblings == 1<<target:
			file.side = source
		case siblings == 1<<source:
			file.side = target
		case file.declared != language.Und:
			file.side = f.sideOf(file.declared)
		default:
			if src, tgt := file.guess.allows(f.SrcLang), file.guess.allows(f.TgtLang); src && !tgt {
				file.side = source
			} else if tgt && !src {
				file.side = target
			}
		}
	}
}

// speaks reports whether the text of a file is plainly in the language of a side.
func (f Finder) speaks(file *file, side int) bool {
	return file.profile != nil && file.guess.is(f.languages()[side])
}

// swapped reports whether most documents of each side are in the other's language.
func (f Finder) swapped(files []*file) bool {
	var votes [2]int
	for _, file := range files {
		if f.speaks(file, 1-file.side) && !f.speaks(file, file.side) {
			votes[file.side]++
		} else {
			votes[file.side]--
		}
	}
	return votes[source] > 0 && votes[target] > 0
}
