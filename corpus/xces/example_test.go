package xces_test

import (
	"fmt"
	"io"
	"log"
	"os"
	"strings"
	"testing/fstest"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/corpus/xces"
)

func ExampleReadPairs() {
	// For an OPUS download, give its zip files, or os.DirFS of its folder.
	root := fstest.MapFS{
		"en/mill.xml": {Data: []byte(`<text><s id="1">It rains.</s> <s id="2">We stay.</s></text>`)},
		"fr/mill.xml": {Data: []byte(`<text><s id="1">Il pleut, nous restons.</s></text>`)},
	}
	links := strings.NewReader(`<cesAlign>
		<linkGrp targType="s" fromDoc="en/mill.xml.gz" toDoc="fr/mill.xml.gz"><link xtargets="1 2;1"/></linkGrp>
	</cesAlign>`)
	for p, err := range xces.ReadPairs(links, root) {
		if err != nil {
			log.Print(err) // The stream goes on with the next documents.
			continue
		}
		fmt.Println(p.Shape, p.Src, "=", p.Tgt)
	}
	// Output: 2:1 It rains. We stay. = Il pleut, nous restons.
}

func ExampleWriteAlignment() {
	en := corpus.NewDocument(language.English, []string{"It rains.", "We stay."})
	fr := corpus.NewDocument(language.French, []string{"Il pleut, nous restons."})
	files := xces.Files{Links: os.Stdout, Src: io.Discard, Tgt: io.Discard, SrcName: "mill.en.xml", TgtName: "mill.fr.xml"}
	if err := xces.WriteAlignment(files, en, fr, corpus.Alignment{{Src: []int{0, 1}, Tgt: []int{0}, Confidence: 0.9}}); err != nil {
		log.Fatal(err)
	}
	// Output:
	// <?xml version="1.0" encoding="UTF-8"?>
	// <cesAlign version="1.0">
	// <linkGrp targType="s" fromDoc="mill.en.xml" toDoc="mill.fr.xml">
	// <link xtargets="s1.1 s1.2;s1.1" id="SL1" certainty="0.9"/>
	// </linkGrp>
	// </cesAlign>
}
