package xces

import (
	"cmp"
	"compress/gzip"
	"encoding/binary"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"path"
	"strings"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/langcode"
	"github.com/bitext/bitext/internal/par"
)

// ReadPairs reads a file of links, and gives the text of each link from the
// files of sentences that [Group.Load] finds in roots.
//
// A pair of documents that cannot be read gives an error that names the file,
// and the stream goes on with the next pair if the caller does. A fault in the
// links themselves ends it.
func ReadPairs(links io.Reader, roots ...fs.FS) iter.Seq2[corpus.Pair, error] {
	return func(yield func(corpus.Pair, error) bool) {
		for g, err := range ReadLinks(links) {
			if err == nil {
				err = g.Load(roots...)
			}
			if err != nil {
				if !yield(corpus.Pair{}, err) {
					return
				}
				continue
			}
			for p, err := range g.Pairs() {
				if !yield(p, err) {
					return
				}
			}
		}
	}
}

// Load reads whichever of g.Src and g.Tgt is nil from the first of roots that
// has it. A root is a folder, from [os.DirFS], or one of the zip files of OPUS,
// from [archive/zip]; nothing outside the roots is read.
//
// A name is tried with and without ".gz", then under the folders raw and xml of
// an OPUS corpus, and then without its leading folders. If a file does not name
// its language, its path may, as in "de/1988.xml" or "book.de.xml". A file that
// is nowhere gives an error that wraps [fs.ErrNotExist].
func (g *Group) Load(roots ...fs.FS) error {
	var srcErr, tgtErr error
	load := func(text **Text, name, other string, err *error) func() {
		return func() {
			if *text == nil {
				*text, *err = loadText(roots, name, other)
			}
		}
	}
	par.Both(load(&g.Src, g.SrcName, g.TgtName, &srcErr), load(&g.Tgt, g.TgtName, g.SrcName, &tgtErr))
	return cmp.Or(srcErr, tgtErr)
}

func loadText(roots []fs.FS, name, other string) (*Text, error) {
	if name == "" {
		return nil, fmt.Errorf("the links do not name their files of sentences: %w", fs.ErrNotExist)
	}
	for tail := range tails(name, other) {
		for _, root := range roots {
			if found := find(root, tail); found != "" {
				t, err := readFile(root, found)
				if err != nil {
					return nil, corpus.InFile(found, err)
				}
				if t.Doc.ID = name; t.Doc.Lang == language.Und {
					t.Doc.Lang = languageInPath(tail)
				}
				return t, nil
			}
		}
	}
	return nil, fmt.Errorf("the links point to %q: %w", name, fs.ErrNotExist)
}

// tails gives a path with ever fewer of its leading folders, for as long as the
// other document's path does not end the same way.
func tails(name, other string) iter.Seq[string] {
	clean := func(name string) string {
		return strings.TrimSuffix(path.Clean("/"+strings.ReplaceAll(name, `\`, "/")), ".gz")
	}
	return func(yield func(string) bool) {
		tail, other := clean(name)[1:], clean(other)
		for more := true; more && yield(tail); {
			_, tail, more = strings.Cut(tail, "/")
			more = more && !strings.HasSuffix(other, "/"+tail)
		}
	}
}

// find returns the path of a file in root, or "".
func find(root fs.FS, name string) string {
	folders := []string{".", "raw", "xml"}
	for i := 0; i < len(folders); i++ {
		for _, gz := range []string{"", ".gz"} {
			candidate := path.Join(folders[i], name+gz)
			if info, err := fs.Stat(root, candidate); err == nil && info.Mode().IsRegular() {
				return candidate
			}
		}
		// An OPUS download has one folder, named after the corpus.
		if i == 2 {
			if corpusName := onlyFolder(root); corpusName != "" {
				folders = append(folders, corpusName+"/raw", corpusName+"/xml")
			}
		}
	}
	return ""
}

func onlyFolder(root fs.FS) (name string) {
	entries, _ := fs.ReadDir(root, ".") // A root that cannot be listed has no such folder.
	for _, e := range entries {
		if e.IsDir() && name != "" {
			return ""
		} else if e.IsDir() {
			name = e.Name()
		}
	}
	return name
}

func readFile(root fs.FS, name string) (*Text, error) {
	f, err := root.Open(name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	if info, err := f.Stat(); err == nil && unpackedSize(f, info) > maxBytes {
		return nil, fmt.Errorf("%w: a document may have %d GiB of XML unpacked; split it, or fetch it again if it is cut off", corpus.ErrTooLarge, maxBytes>>30)
	}
	if !strings.HasSuffix(name, ".gz") {
		return ReadText(f)
	}
	z, err := gzip.NewReader(f)
	if err != nil {
		return nil, fmt.Errorf("not a gzip file: %w", err)
	}
	return ReadText(z)
}

// unpackedSize returns the least that a file can hold. A gzip file ends with its
// unpacked size, modulo 4 GiB.
func unpackedSize(f fs.File, info fs.FileInfo) int64 {
	var start, end [4]byte
	if r, ok := f.(io.ReaderAt); ok {
		_, startErr := r.ReadAt(start[:], 0)
		_, endErr := r.ReadAt(end[:], info.Size()-4)
		// What ends a file that is cut off is no size, unless deflate could reach it.
		const bestRatio = 1032
		size := int64(binary.LittleEndian.Uint32(end[:]))
		if startErr == nil && endErr == nil && string(start[:2]) == "\x1F\x8B" && size <= bestRatio*info.Size() {
			return max(size, info.Size())
		}
	}
	return info.Size()
}

// languageInPath returns the language of "de/1988.xml", "book.de.xml" or
// "book_de.xml", or language.Und.
func languageInPath(name string) language.Tag {
	folder, _, nested := strings.Cut(name, "/")
	stem := strings.TrimSuffix(path.Base(name), ".xml")
	codes := []string{strings.TrimPrefix(path.Ext(stem), "."), stem[strings.LastIndexByte(stem, '_')+1:]}
	if nested {
		codes = append([]string{folder}, codes...)
	}
	for _, code := range codes {
		if base, _, _ := strings.Cut(langcode.Key(code), "-"); len(base) == 2 {
			if tag := langcode.Parse(code); tag != language.Und {
				return tag
			}
		}
	}
	return language.Und
}
