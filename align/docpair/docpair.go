package docpair

import (
	"context"
	"errors"
	"fmt"
	"io/fs"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/corpus/capture"
	"github.com/bitext/bitext/internal/par"
)

// A Finder pairs documents with their translations. Its zero value works, except
// that [Finder.Within] needs both languages.
type Finder struct {
	SrcLang, TgtLang language.Tag
	// Reader reads the files.
	Reader capture.Reader
	// ContentOnly ignores what names and language links say about the pairs.
	ContentOnly bool
	// MinScore is the least score of a pair; 0 means 0.5.
	MinScore float64
	// Progress, if not nil, is called as the documents are read and compared.
	Progress func(done, total int)
}

// A Pair is a document and its translation.
type Pair struct {
	Src, Tgt string  // the paths of the files, or the IDs of the documents
	Score    float64 // from 0 to 1: about how likely the pair is to be right
	// Copied is the share of the target's running text that is the source's, word for word.
	Copied float64
}

// Untranslated reports whether at least half of the target was left in the source language.
func (p Pair) Untranslated() bool { return p.Copied >= 0.5 }

// A Result accounts for every document in the two languages. Its lists are in
// the order of the input, and Pairs in that of the sources.
type Result struct {
	Pairs                    []Pair
	UnpairedSrc, UnpairedTgt []string
	Unreadable               []Failure
}

// A Failure is a document or folder that could not be read.
type Failure struct {
	Tree int   // 1 if it is in the target tree of [Finder.Between], and otherwise 0
	Err  error // a *corpus.ParseError, whose File is the path within the tree
}

// The sides of a pair, as indices.
const (
	source = iota
	target
	neither
)

// Between pairs the documents of src with those of tgt; use [os.DirFS] for a
// folder. A document is a file, at any depth, whose name has an extension that
// [capture.FormatOf] knows, or none. Hidden files and folders are left out, as
// are files whose names mark them as versions in another language.
//
// It is an error if the text shows that the two sides are swapped.
func (f Finder) Between(ctx context.Context, src, tgt fs.FS) (*Result, error) {
	return f.find(ctx, src, tgt)
}

// Within is like [Finder.Between] for one tree that holds both languages, and
// perhaps others. A file's language is the one that its path marks, as in
// "de/a.html", "a.de.txt" or "a_German.docx"; failing that, the one that links to
// it name, that its script and commonest words show, or that it declares.
func (f Finder) Within(ctx context.Context, fsys fs.FS) (*Result, error) {
	if f.SrcLang == language.Und || f.TgtLang == language.Und || f.SrcLang == f.TgtLang {
		return nil, errors.New("docpair: pairing within one tree needs a source language and a different target language")
	}
	return f.find(ctx, fsys)
}

// Documents pairs documents that are in memory, by their content alone. The
// result names them by their IDs.
func (f Finder) Documents(ctx context.Context, src, tgt []*corpus.Document) (*Result, error) {
	var sides [2][]*profile
	report := f.reporter(len(src) + len(tgt))
	for side, docs := range [2][]*corpus.Document{src, tgt} {
		for i, doc := range docs {
			if doc == nil {
				return nil, fmt.Errorf("docpair: document %d is nil", i)
			}
			if err := doc.Validate(); err != nil {
				return nil, err
			}
		}
		sides[side] = make([]*profile, len(docs))
		profilers := make([]profiler, par.Workers())
		err := par.For(ctx, len(profilers), len(docs), 1, func(worker, i, _ int) {
			sides[side][i] = profilers[worker].profile(docs[i])
			report.read()
		})
		if err != nil {
			return nil, err
		}
	}
	return f.pair(ctx, sides, nil, report)
}

func (f Finder) find(ctx context.Context, trees ...fs.FS) (*Result, error) {
	files, unreadable, err := f.list(ctx, trees)
	if err != nil {
		return nil, err
	}
	report := f.reporter(len(files))
	if err := f.read(ctx, trees, files, report); err != nil {
		return nil, err
	}
	links := f.languageLinks(files)
	if len(trees) == 1 {
		f.assignSides(files, links)
	} else if f.swapped(files) {
		return nil, fmt.Errorf("the source documents are in %v and the target documents in %v; swap the folders or the languages", f.TgtLang, f.SrcLang)
	}
	var sides [2][]*profile
	for _, file := range files {
		if file.err != nil {
			unreadable = append(unreadable, Failure{file.tree, file.err})
		}
		if file.profile == nil {
			file.side = neither
		}
		if file.side != neither {
			file.index = len(sides[file.side])
			sides[file.side] = append(sides[file.side], file.profile)
		}
	}
	var hints [][]link
	if !f.ContentOnly {
		hints = [][]link{linkHints(links), nameHints(files)}
	}
	result, err := f.pair(ctx, sides, hints, report)
	if err != nil {
		return nil, err
	}
	result.Unreadable = unreadable
	return result, nil
}

// pair matches the documents. Each list of hints comes from one kind of evidence.
func (f Finder) pair(ctx context.Context, sides [2][]*profile, hints [][]link, report *reporter) (*Result, error) {
	m, err := newMatcher(ctx, sides)
	if err != nil {
		return nil, err
	}
	matches, err := m.run(ctx, hints, report.round)
	if err != nil {
		return nil, err
	}
	least := f.MinScore
	if least == 0 {
		least = 0.5
	}
	result, taken := &Result{}, make([]bool, len(sides[target]))
	for i, src := range sides[source] {
		if c := matches[i]; c != nil && c.score() >= least {
			tgt := sides[target][c.link[target]]
			taken[c.link[target]] = true
			result.Pairs = append(result.Pairs, Pair{src.name, tgt.name, c.score(), copied(src, tgt)})
		} else {
			result.UnpairedSrc = append(result.UnpairedSrc, src.name)
		}
	}
	for i, tgt := range sides[target] {
		if !taken[i] {
			result.UnpairedTgt = append(result.UnpairedTgt, tgt.name)
		}
	}
	report.round(maxRounds)
	return result, nil
}
