package main

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/corpus/xces"
)

// xcesFlags say where the files of sentences are, if not beside the links.
type xcesFlags struct {
	roots          []string
	srcDoc, tgtDoc string
}

// An xcesInput is an open file of links.
type xcesInput struct {
	*pairInput
	file  pairFile
	roots []fs.FS
}

func (in *pairInput) readXCES(ctx context.Context, f pairFile, use func(pairStream) error) error {
	x := xcesInput{pairInput: in, file: f}
	for _, name := range xcesRoots(f.name, in.xces.roots) {
		if extension(name) != "zip" {
			x.roots = append(x.roots, os.DirFS(name))
			continue
		}
		z, err := zip.OpenReader(name)
		if err != nil {
			return corpus.InFile(name, err)
		}
		defer z.Close()
		x.roots = append(x.roots, z)
	}
	// The first documents tell the languages, so they are read ahead.
	next, stop := iter.Pull2(xces.ReadLinks(f))
	defer stop()
	load := func() (*xces.Group, error, bool) { //nolint:staticcheck // It has the shape of next.
		g, err, ok := next()
		if ok && err == nil {
			err = errors.Join(ctx.Err(), x.load(g))
		}
		return g, f.named(err), ok
	}
	g, err, ok := load()
	if err != nil && (in.src.tag == language.Und || in.tgt.tag == language.Und) && !in.salvage {
		return err
	}
	return use(func(yield func(corpus.Pair, error) bool) {
		for ; ok; g, err, ok = load() {
			if err != nil {
				if !yield(corpus.Pair{}, err) {
					return
				}
				continue
			}
			for p, err := range g.Pairs() {
				if !yield(p, f.named(err)) {
					return
				}
			}
		}
	})
}

// xcesRoots returns where to look for sentences: the given places or else the
// folder of the links, the one above, and OPUS's zip files, such as de.zip.
func xcesRoots(links string, given []string) []string {
	if len(given) > 0 {
		return given
	}
	dir := filepath.Dir(links)
	roots := []string{dir, filepath.Join(dir, "..")}
	entries, _ := os.ReadDir(dir) // Without a listing there are just no zip files.
	for _, e := range entries {
		stem, isZip := strings.CutSuffix(e.Name(), ".zip")
		if code := stem[strings.LastIndexByte(stem, '_')+1:]; isZip && languageInName("."+code) != language.Und {
			roots = append(roots, filepath.Join(dir, e.Name()))
		}
	}
	return roots
}

// load reads the documents of g, and turns it the way that the flags ask.
func (x *xcesInput) load(g *xces.Group) (err error) {
	if g.Src, err = xcesText(x.xces.srcDoc, g.Src); err != nil {
		return err
	}
	if g.Tgt, err = xcesText(x.xces.tgtDoc, g.Tgt); err != nil {
		return err
	}
	if err = g.Load(x.roots...); errors.Is(err, fs.ErrNotExist) && !x.loadRenamed(g) {
		return fmt.Errorf("%w; say where the sentences are with convert --docs, or --src-doc and --tgt-doc", err)
	} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if len(x.files) == 1 { // These two are what an output of the same name would overwrite.
		dir := filepath.Dir(x.file.name)
		x.files = append(x.files, filepath.Join(dir, g.SrcName), filepath.Join(dir, g.TgtName), x.xces.srcDoc, x.xces.tgtDoc)
	}
	return x.orient(g)
}

func xcesText(name string, otherwise *xces.Text) (*xces.Text, error) {
	if name == "" {
		return otherwise, nil
	}
	r, err := corpus.Open(name)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	t, err := xces.ReadText(r)
	if err == nil {
		t.Doc.ID = name
	}
	return t, corpus.InFile(name, err)
}

// loadRenamed finds the documents of a set of files that were renamed together:
// by InterText's rule, book.de.en.xml links book.de.xml and book.en.xml.
func (x *xcesInput) loadRenamed(g *xces.Group) bool {
	srcEnd, tgtEnd := filepath.Ext(strings.TrimSuffix(g.SrcName, ".xml")), filepath.Ext(strings.TrimSuffix(g.TgtName, ".xml"))
	stem, _, ok := strings.Cut(filepath.Base(x.file.name), srcEnd+tgtEnd+".")
	if !ok || srcEnd == "" || tgtEnd == "" {
		return false
	}
	g.SrcName, g.TgtName = stem+srcEnd+".xml", stem+tgtEnd+".xml"
	return g.Load(x.roots...) == nil
}

// orient swaps g if its languages are the other way round from those of the
// corpus, and learns the latter from the first documents.
func (x *xcesInput) orient(g *xces.Group) error {
	// fit is 2 for the same tag, 1 for the same language, and -3 for another.
	fit := func(want, have language.Tag) int {
		wantBase, _ := want.Base()
		haveBase, _ := have.Base()
		switch {
		case want == language.Und || have == language.Und:
			return 0
		case want == have:
			return 2
		case wantBase == haveBase:
			return 1
		}
		return -3
	}
	src, tgt := g.Src.Doc.Lang, g.Tgt.Doc.Lang
	straight, crossed := fit(x.src.tag, src)+fit(x.tgt.tag, tgt), fit(x.src.tag, tgt)+fit(x.tgt.tag, src)
	if max(straight, crossed) < 0 {
		return fmt.Errorf("%s and %s are in %v and %v, not in the languages asked for", g.SrcName, g.TgtName, src, tgt)
	}
	if crossed > straight {
		g.Swap()
	}
	if x.src.tag == language.Und {
		x.src.tag = g.Src.Doc.Lang
	}
	if x.tgt.tag == language.Und {
		x.tgt.tag = g.Tgt.Doc.Lang
	}
	return nil
}

// writeXCES calls write on the links and the two files of sentences.
func (a *app) writeXCES(out pairOutput, write func(xces.Files) error) error {
	names := out.files()
	return a.writeAll(names, func(w []io.Writer) error {
		return write(xces.Files{
			Links: w[0], Src: w[1], Tgt: w[2], SrcName: filepath.Base(names[1]), TgtName: filepath.Base(names[2]),
			InterText: out.format == "intertext",
		})
	})
}

func (a *app) writeXCESPairs(out pairOutput, pairs pairStream) error {
	return a.writeXCES(out, func(f xces.Files) error { return xces.WritePairs(f, out.src, out.tgt, pairs) })
}

// writeXCESBeads keeps the sentences and blocks of both documents apart.
func (a *app) writeXCESBeads(out pairOutput, src, tgt *corpus.Document, beads corpus.Alignment) error {
	return a.writeXCES(out, func(f xces.Files) error { return xces.WriteAlignment(f, src, tgt, beads) })
}
