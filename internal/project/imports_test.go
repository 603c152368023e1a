package project

import (
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const (
	module = "github.com/bitext/bitext"
	root   = "../.."
)

// A goPackage is a package of the module, as go list describes it.
type goPackage struct {
	ImportPath, Dir, Name, Doc string
	GoFiles, Imports, Deps     []string
	TestGoFiles, XTestGoFiles  []string
}

// local returns an import path relative to the module, and whether it is in the module.
func local(path string) (string, bool) {
	rest, ok := strings.CutPrefix(path, module)
	return strings.TrimPrefix(rest, "/"), ok
}

func top(path string) string { return strings.Split(path, "/")[0] }

// public reports whether other modules can import p.
func (p goPackage) public() bool {
	return p.Name != "main" && !slices.Contains(strings.Split(p.ImportPath, "/"), "internal")
}

func goCommand(t *testing.T, dir string, args ...string) string {
	t.Helper()
	if _, err := exec.LookPath("go"); err != nil {
		t.Skip("the go command is not on PATH")
	}
	var stderr strings.Builder
	cmd := exec.Command("go", args...)
	cmd.Dir, cmd.Stderr = dir, &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("go %s: %v\n%s", strings.Join(args, " "), err, stderr.String())
	}
	return string(out)
}

func packages(t *testing.T) []goPackage {
	t.Helper()
	decoder := json.NewDecoder(strings.NewReader(goCommand(t, root, "list", "-json", "./...")))
	var all []goPackage
	for {
		var p goPackage
		if err := decoder.Decode(&p); err == io.EOF {
			return all
		} else if err != nil {
			t.Fatal(err)
		}
		all = append(all, p)
	}
}

func TestTopLevel(t *testing.T) {
	allowed := strings.Fields(`align segment cognate extract concord tmx corpus examples internal docs
		doc.go example_test.go go.mod go.sum README.md CHANGELOG.md LICENSE`)
	for name := range strings.Lines(trackedFiles(t)) {
		if name = top(strings.TrimSpace(name)); name[0] != '.' && !slices.Contains(allowed, name) {
			t.Errorf("%s does not belong at the top level", name)
		}
	}
}

// trackedFiles lists the project's files, one a line, without any that a user has added.
func trackedFiles(t *testing.T) string {
	if _, err := os.Stat(root + "/.git"); err != nil {
		t.Skip("not in a git checkout")
	}
	out, err := exec.Command("git", "-C", root, "ls-files").Output()
	if err != nil {
		t.Skipf("git cannot list the files: %v", err)
	}
	return string(out)
}

// Imports run from higher layers to lower ones, even by way of internal packages.
func TestImportsRunOneWay(t *testing.T) {
	layer := map[string]int{"cognate": 1, "corpus": 2, "segment": 3, "tmx": 3, "extract": 4, "align": 5, "concord": 5, "examples": 6}
	for _, p := range packages(t) {
		from, _ := local(p.ImportPath)
		if top(from) == "internal" {
			continue
		}
		for _, dep := range p.Deps {
			switch to, ok := local(dep); {
			case !ok || top(to) == "internal":
			case top(to) != top(from) && layer[top(to)] >= layer[top(from)]:
				t.Errorf("%s depends on %s, which is not in a lower layer", from, to)
			case strings.HasPrefix(to, from+"/") && !strings.HasPrefix(to, from+"/internal/"):
				t.Errorf("%s depends on its subpackage %s", from, to)
			}
		}
	}
}

func TestExamplesUseThePublicAPI(t *testing.T) {
	for _, p := range packages(t) {
		from, _ := local(p.ImportPath)
		for _, dep := range p.Imports {
			if to, ok := local(dep); ok && top(from) == "examples" && top(to) == "internal" {
				t.Errorf("%s imports %s", from, to)
			}
		}
	}
}

func TestLibraryStaysLight(t *testing.T) {
	for _, p := range packages(t) {
		if !p.public() {
			continue
		}
		allowed := []string{module, "golang.org/x/text/", "golang.org/x/net/html", "golang.org/x/sync/"}
		if strings.HasSuffix(p.Name, "test") {
			allowed = append(allowed, "github.com/google/go-cmp/", "pgregory.net/rapid")
		}
		for _, dep := range p.Deps {
			outside := strings.Contains(top(dep), ".")
			if outside && !slices.ContainsFunc(allowed, func(prefix string) bool { return strings.HasPrefix(dep, prefix) }) {
				t.Errorf("%s depends on %s", p.ImportPath, dep)
			}
		}
	}
}
