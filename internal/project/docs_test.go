package project

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
)

// pages returns the text of the README, the changelog and the manual, by file name.
func pages(t *testing.T) map[string]string {
	all := map[string]string{}
	for _, pattern := range []string{"*.md", "docs/*.md", "docs/*/*.md"} {
		names, err := filepath.Glob(filepath.Join(root, pattern))
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range names {
			data, err := os.ReadFile(name)
			if err != nil {
				t.Fatal(err)
			}
			all[name] = strings.ReplaceAll(string(data), "\r\n", "\n")
		}
	}
	return all
}

// A block of Go in the docs is a whole file, or else statements that may use
// ctx, return an error, and name any package of the module or of this list.
var snippetImports = strings.Fields(`bufio bytes context errors fmt io iter log maps math net/http os regexp
	slices strings testing time golang.org/x/text/language`)

func TestCodeInDocsCompiles(t *testing.T) {
	head := "package main\n"
	for _, path := range snippetImports {
		head += fmt.Sprintf("import %q\n", path)
	}
	for _, p := range packages(t) {
		if p.public() {
			head += fmt.Sprintf("import %q\n", p.ImportPath)
		}
	}
	config := types.Config{Importer: compiledPackages(t, snippetImports...), Sizes: types.SizesFor("gc", runtime.GOARCH)}
	blocks := 0
	for name, text := range pages(t) {
		for _, at := range regexp.MustCompile("(?ms)^ *```go\n(.*?)^ *```").FindAllStringSubmatchIndex(text, -1) {
			blocks++
			code := text[at[2]:at[3]]
			whole := regexp.MustCompile(`(?m)^package `).MatchString(code)
			code = fmt.Sprintf("//line %s:%d\n%s", name, 1+strings.Count(text[:at[2]], "\n"), code)
			if !whole {
				code = head + "func _(ctx context.Context) error {\n" + code + "return nil\n}\n"
			}
			files := token.NewFileSet()
			file, err := parser.ParseFile(files, "", code, 0)
			if err != nil {
				t.Error(err)
				continue
			}
			config.Error = func(err error) {
				if whole || !strings.Contains(err.Error(), "imported and not used") {
					t.Error(err)
				}
			}
			_, _ = config.Check("main", files, []*ast.File{file}, nil) // Error has seen every fault.
		}
	}
	if blocks == 0 {
		t.Error("the docs hold no Go code")
	}
}

func TestLinksInDocsLeadSomewhere(t *testing.T) {
	all := pages(t)
	for name, text := range all {
		text = regexp.MustCompile("(?s)```.*?```|`[^`\n]*`").ReplaceAllString(text, "")
		for _, link := range regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`).FindAllStringSubmatch(text, -1) {
			target := name
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(name), link[1])
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", name, err)
			} else if link[2] != "" && !anchors(all[target])[link[2]] {
				t.Errorf("%s: %s has no heading #%s", name, target, link[2])
			}
		}
	}
}

// anchors returns the fragment that names each heading of a page.
func anchors(page string) map[string]bool {
	all := map[string]bool{}
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)$`).FindAllStringSubmatch(page, -1) {
		words := regexp.MustCompile(`[^\pL\pN _-]`).ReplaceAllString(strings.ToLower(heading[1]), "")
		all[strings.ReplaceAll(words, " ", "-")] = true
	}
	return all
}
