package gold

import (
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing/fstest"

	"github.com/bitext/bitext/corpus"
)

// A Collection is documents in two languages under names that say nothing, with
// the true partner of each source that has one.
type Collection struct {
	Src, Tgt fstest.MapFS
	Truth    map[string]string
}

// Shuffled numbers the texts of each side in an order of its own. Of every ten
// pairs, it leaves out the source of one and the target of another if gaps is set.
func Shuffled(src, tgt []string, ext string, gaps bool) Collection {
	c := Collection{fstest.MapFS{}, fstest.MapFS{}, map[string]string{}}
	random := rand.New(rand.NewPCG(1, 2))
	srcOrder, tgtOrder := random.Perm(len(src)), random.Perm(len(src))
	for i := range src {
		s, t := fmt.Sprintf("%05d%s", srcOrder[i], ext), fmt.Sprintf("%05d%s", tgtOrder[i], ext)
		hasSrc, hasTgt := !gaps || i%10 != 3, !gaps || i%10 != 7
		if hasSrc {
			c.Src[s] = &fstest.MapFile{Data: []byte(src[i])}
		}
		if hasTgt {
			c.Tgt[t] = &fstest.MapFile{Data: []byte(tgt[i])}
		}
		if hasSrc && hasTgt {
			c.Truth[s] = t
		}
	}
	return c
}

// Score returns the precision, recall and F1 of the target found for each source.
func (c Collection) Score(found map[string]string) (precision, recall, f1 float64) {
	right := 0.0
	for src, tgt := range found {
		if c.Truth[src] == tgt {
			right++
		}
	}
	return right / float64(max(1, len(found))), right / float64(len(c.Truth)), 2 * right / float64(len(found)+len(c.Truth))
}

// Pages returns the HTML files of a folder, in order, with their links removed.
// If bare is set, their digits go too, as section numbers give pairs away.
func Pages(dir string, bare bool) ([]string, error) {
	pattern := `(?s)<link [^>]*>|<a(?: [^>]*)?>|</a>`
	if bare {
		pattern += `|<img [^>]*>|([^-\w"#.])[0-9][0-9.]*`
	}
	unwanted := regexp.MustCompile(pattern)
	names, err := fs.Glob(os.DirFS(dir), "*.html")
	var pages []string
	for _, name := range names {
		data, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			return nil, err
		}
		pages = append(pages, unwanted.ReplaceAllString(string(data), "$1"))
	}
	return pages, err
}

// Articles returns the first n articles of a line-aligned corpus as running text.
// The file ids has a line for each sentence: its article and, after a tab, perhaps
// its paragraph. Each sentence is left out with the chance drop.
func Articles(text, ids string, n int, drop float64) ([]string, error) {
	var lines [2][]string
	for i, name := range []string{text, ids} {
		f, err := corpus.Open(name)
		if err != nil {
			return nil, err
		}
		data, err := io.ReadAll(f)
		if f.Close(); err != nil {
			return nil, err
		}
		lines[i] = strings.Split(strings.TrimSuffix(string(data), "\n"), "\n")
	}
	random := rand.New(rand.NewPCG(uint64(len(lines[0][0])), 3))
	var articles []string
	var b strings.Builder
	for i, id := range lines[1] {
		article, _, hasParagraph := strings.Cut(id, "\t")
		last := i+1 == len(lines[1]) || !strings.HasPrefix(lines[1][i+1]+"\t", article+"\t")
		if random.Float64() >= drop {
			b.WriteString(strings.TrimSpace(lines[0][i]))
			if last || !hasParagraph || lines[1][i+1] != id {
				b.WriteString("\n\n")
			} else {
				b.WriteString(" ")
			}
		}
		if last {
			if articles = append(articles, b.String()); len(articles) == n {
				break
			}
			b.Reset()
		}
	}
	return articles, nil
}
