package project

import (
	"flag"
	"fmt"
	"go/ast"
	"go/doc"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var update = flag.Bool("update", false, "record the exported surface in "+surfaceFile)

const surfaceFile = "testdata/api.txt"

// compiledPackages imports the module's packages, the named ones, and all that they depend on.
func compiledPackages(t *testing.T, more ...string) types.Importer {
	compiled := map[string]string{}
	args := append([]string{"list", "-export", "-deps", "-f", "{{.ImportPath}} {{.Export}}", "./..."}, more...)
	for line := range strings.Lines(goCommand(t, root, args...)) {
		path, file, _ := strings.Cut(strings.TrimSpace(line), " ")
		compiled[path] = file
	}
	return importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(compiled[path]) })
}

// Every exported name is a promise, so a change to them has to be deliberate.
func TestExportedSurface(t *testing.T) {
	imports := compiledPackages(t)
	var got []string
	for _, p := range packages(t) {
		if p.public() {
			pkg, err := imports.Import(p.ImportPath)
			if err != nil {
				t.Fatal(err)
			}
			got = append(got, surface(pkg)...)
		}
	}
	if *update {
		if err := os.WriteFile(surfaceFile, []byte(strings.Join(got, "")), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(surfaceFile)
	if diff := cmp.Diff(slices.Collect(strings.Lines(string(want))), got); err != nil || diff != "" {
		t.Errorf("the API has changed (-recorded +now); if that is meant, run go test ./internal/project -update\n%s%v", diff, err)
	}
}

// madeUpName matches what the compiler calls the results of some functions.
var madeUpName = regexp.MustCompile(`#rv\d+ `)

// surface returns a line for each exported name of a package, fields and methods included.
func surface(pkg *types.Package) []string {
	path, _ := local(pkg.Path())
	qualify := func(other *types.Package) string {
		if other == pkg {
			return ""
		}
		return other.Name()
	}
	var lines []string
	add := func(format string, args ...any) {
		lines = append(lines, path+": "+madeUpName.ReplaceAllString(fmt.Sprintf(format, args...), "")+"\n")
	}
	for _, name := range pkg.Scope().Names() {
		object := pkg.Scope().Lookup(name)
		if !object.Exported() {
			continue
		}
		_, isType := object.(*types.TypeName)
		if fields, ok := object.Type().Underlying().(*types.Struct); ok && isType {
			add("type %s struct", name)
			for f := range fields.Fields() {
				if f.Exported() {
					add("field %s.%s %s", name, f.Name(), types.TypeString(f.Type(), qualify))
				}
			}
		} else if c, ok := object.(*types.Const); ok {
			add("%s = %v", types.ObjectString(c, qualify), c.Val())
		} else {
			add("%s", types.ObjectString(object, qualify))
		}
		if isType {
			for m := range types.NewMethodSet(types.NewPointer(object.Type())).Methods() {
				if m.Obj().Exported() {
					add("%s", types.ObjectString(m.Obj(), qualify))
				}
			}
		}
	}
	return lines
}

func TestEveryPackageHasAnOverviewAndACheckedExample(t *testing.T) {
	for _, p := range packages(t) {
		if p.Doc == "" {
			t.Errorf("%s has no doc comment", p.ImportPath)
		}
		var files []*ast.File
		for _, name := range slices.Concat(p.TestGoFiles, p.XTestGoFiles) {
			f, err := parser.ParseFile(token.NewFileSet(), filepath.Join(p.Dir, name), nil, parser.ParseComments)
			if err != nil {
				t.Fatal(err)
			}
			files = append(files, f)
		}
		if p.public() && !slices.ContainsFunc(doc.Examples(files...), func(e *doc.Example) bool { return e.Output != "" }) {
			t.Errorf("%s has no example with checked output", p.ImportPath)
		}
	}
}
