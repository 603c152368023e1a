package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

// Every command line in the docs and help pages names a command and flags that exist.
func TestDocumentedCommandLines(t *testing.T) {
	commands, texts := map[string]*cobra.Command{}, map[string]string{}
	for _, cmd := range new(app).commands() {
		cmd.InitDefaultHelpFlag()
		commands[cmd.Name()], texts["help of "+cmd.Name()] = cmd, cmd.Example
	}
	pages, err := filepath.Glob("../../docs/*.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range append(pages, "../../README.md") {
		data, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		texts[filepath.Base(name)] = strings.ReplaceAll(string(data), "\\\n", " ")
	}
	call := regexp.MustCompile("(?m)(?:^ *|`|[|$] |go run ./examples/)bitext ([a-z]+)( [^|`#\n]*)")
	for name, text := range texts {
		for _, line := range call.FindAllStringSubmatch(text, -1) {
			for _, flag := range regexp.MustCompile(` --([a-z-]+)`).FindAllStringSubmatch(line[2], -1) {
				if cmd := commands[line[1]]; cmd == nil || cmd.Flags().Lookup(flag[1]) == nil {
					t.Errorf("%s: bitext %s has no flag --%s", name, line[1], flag[1])
				}
			}
		}
	}
	for name := range commands {
		if !strings.Contains(texts["command.md"], "`"+name) {
			t.Errorf("docs/command.md lacks the command %s", name)
		}
	}
}
