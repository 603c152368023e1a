package main

import (
	"io"
	"log"
	"os"
	"os/exec"
	"strconv"
	"strings"
)

// The programs that translate-toolkit runs. Reading takes the text of each unit.
const (
	toolkitRead = `import sys
from translate.storage.tmx import tmxfile
print(sum(len(u.source) + len(u.target or "") for u in tmxfile(open(sys.argv[1], "rb")).units))`
	toolkitWrite = `import sys
from translate.storage.tmx import tmxfile
memory = tmxfile()
for line in open(sys.argv[1], encoding="utf-8"):
    src, tgt, _ = line.split("\t")
    memory.addtranslation(src, "en", tgt, "de")
memory.serialize(sys.stdout.buffer)`
)

// formatSuite measures TMX beside translate-toolkit, the other formats of
// pairs, and the check command.
func formatSuite(b *bench) {
	python := toolkitPython()
	convert := func(in, format string) []string {
		return []string{b.bitext, "convert", "--format", format, in, os.DevNull}
	}
	corpora := map[string]string{"hansard": "fr", "kyoto": "ja"}
	table("TMX", "memory", "MB", "job", "program")
	for _, name := range []string{"trados", "trados-20x", "hansard", "kyoto"} {
		if !b.wanted(name) {
			continue
		}
		memory, tsv := b.temp("memory.tmx"), b.temp("memory.tsv")
		if tgt := corpora[name]; tgt != "" {
			b.scaleCorpus(name, tgt, memory)
		} else {
			b.repeatUnits(b.path("tmx", "real", "sdl-community_export.tmx"), memory, map[string]int{"trados": 500, "trados-20x": 10_000}[name])
		}
		size, peer := b.megabytes(memory), python != "" && name != "trados-20x"
		row(b.measure(job{Args: convert(memory, "tsv")}), name, size, "read", "bitext")
		if peer {
			row(b.measure(job{Args: []string{python, "-c", toolkitRead, memory}}), name, size, "read", "translate-toolkit")
		}
		row(b.measure(job{Args: convert(memory, "tmx")}), name, size, "copy", "bitext")
		if corpora[name] == "" {
			continue
		}
		b.check(exec.Command(b.bitext, "convert", memory, tsv).Run())
		row(b.measure(job{Args: append(convert(tsv, "tmx"), "--src", "en", "--tgt", "de")}), name, size, "write", "bitext")
		if peer {
			row(b.measure(job{Args: []string{python, "-c", toolkitWrite, tsv}}), name, size, "write", "translate-toolkit")
		}
	}

	table("Other formats, and checks", "corpus", "job")
	for _, name := range []string{"hansard", "kyoto"} {
		if !b.wanted(name) {
			continue
		}
		tsv, languages := b.temp("corpus.tsv"), []string{"--src", "en", "--tgt", corpora[name]}
		b.scaleCorpus(name, corpora[name], tsv)
		run := func(what string, args ...string) {
			row(b.measure(job{Args: append(append([]string{b.bitext}, args...), languages...)}), name, what)
		}
		for _, format := range []string{"moses", "csv", "jsonl", "xces"} {
			run("write "+format, "convert", "--format", format, tsv, b.temp(name+"-"+format))
			run("read "+format, "convert", "--input-format", format, b.temp(name+"-"+format), "-")
		}
		run("clean", "check", "--format", "tsv", tsv)
		run("report", "check", tsv)
	}
}

// toolkitPython returns a Python that has translate-toolkit, or "".
func toolkitPython() string {
	for _, python := range []string{"/usr/bin/python3", "python3"} {
		if exec.Command(python, "-c", "import translate.storage.tmx").Run() == nil {
			return python
		}
	}
	log.Print("bench: translate-toolkit is not installed, so it is left out")
	return ""
}

// scaleCorpus converts a large corpus from English into the format of out.
func (b *bench) scaleCorpus(name, tgt, out string) {
	b.check(exec.Command(b.bitext, "convert", b.path("scale", name+".en.gz"), b.path("scale", name+"."+tgt+".gz"), out).Run())
}

// repeatUnits writes a memory with the units of another, several times over.
func (b *bench) repeatUnits(in, out string, times int) {
	data, err := os.ReadFile(in)
	b.check(err)
	text := string(data)
	start, end := strings.Index(text, "<tu "), strings.LastIndex(text, "</body>")
	parts := []io.Reader{strings.NewReader(text[:start])}
	for range times {
		parts = append(parts, strings.NewReader(text[start:end]))
	}
	f, err := os.Create(out)
	b.check(err)
	_, err = io.Copy(f, io.MultiReader(append(parts, strings.NewReader(text[end:]))...))
	b.check(err)
	b.check(f.Close())
}

func (b *bench) megabytes(name string) string {
	info, err := os.Stat(name)
	b.check(err)
	return strconv.FormatInt(info.Size()/1e6, 10)
}
