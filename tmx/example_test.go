package tmx_test

import (
	"fmt"
	"log"
	"os"
	"strings"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/tmx"
)

const sample = `<tmx version="1.4"><header srclang="en-GB"/><body>
<tu tuid="7" changeid="ada">
  <prop type="x-client">Mill</prop>
  <tuv xml:lang="FR-FR"><seg>Ouvrez la vanne.</seg></tuv>
  <tuv xml:lang="en-GB"><seg>Open the <bpt i="1">&lt;b></bpt>gate<ept i="1">&lt;/b></ept>.</seg></tuv>
  <tuv xml:lang="de_DE"><seg>Öffnen Sie das Tor.</seg></tuv>
</tu>
</body></tmx>`

func ExampleReadPairs() {
	for p, err := range tmx.ReadPairs(strings.NewReader(sample), language.English, language.German) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(p.ID, p.Src, p.Tgt)
	}
	// Output: 7 Open the gate. Öffnen Sie das Tor.
}

func ExampleReader() {
	r, err := tmx.NewReader(strings.NewReader(sample))
	if err != nil {
		log.Fatal(err)
	}
	for u, err := range r.Units() {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(u.Attr("changeid"), u.Prop("x-client"), len(u.Variants), u.Variant(language.English).Segment.Native())
	}
	// Output: ada Mill 3 Open the <b>gate</b>.
}

func ExampleWritePairs() {
	pairs := corpus.Stream([]corpus.Pair{{Src: "Flour & bran", Tgt: "Mehl & Kleie", Confidence: 0.98}})
	if err := tmx.WritePairs(os.Stdout, language.English, language.German, pairs); err != nil {
		log.Fatal(err)
	}
	// Output:
	// <?xml version="1.0" encoding="UTF-8"?>
	// <tmx version="1.4">
	// <header srclang="en" creationtool="bitext" creationtoolversion="1" segtype="sentence" o-tmf="bitext" adminlang="en" datatype="plaintext"/>
	// <body>
	// <tu>
	//   <prop type="x-confidence">0.98</prop>
	//   <tuv xml:lang="en"><seg>Flour &amp; bran</seg></tuv>
	//   <tuv xml:lang="de"><seg>Mehl &amp; Kleie</seg></tuv>
	// </tu>
	// </body>
	// </tmx>
}

func ExampleMerge() {
	en := corpus.NewDocument(language.English, []string{"It rains.", "We stay."})
	de := tmx.Target{
		Doc:   corpus.NewDocument(language.German, []string{"Es regnet.", "Wir bleiben."}),
		Beads: corpus.Alignment{{Src: []int{0}, Tgt: []int{0}}, {Src: []int{1}, Tgt: []int{1}}},
	}
	fr := tmx.Target{
		Doc:   corpus.NewDocument(language.French, []string{"Il pleut, nous restons."}),
		Beads: corpus.Alignment{{Src: []int{0, 1}, Tgt: []int{0}}},
	}
	for u, err := range tmx.Merge(en, de, fr) {
		if err != nil {
			log.Fatal(err)
		}
		for _, v := range u.Variants {
			fmt.Println(u.ID, v.Lang, v.Segment.Text())
		}
	}
	// Output:
	// 1 en It rains. We stay.
	// 1 de Es regnet. Wir bleiben.
	// 1 fr Il pleut, nous restons.
}
