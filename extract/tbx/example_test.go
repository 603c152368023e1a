package tbx_test

import (
	"fmt"
	"log"
	"os"
	"strings"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/extract"
	"github.com/bitext/bitext/extract/tbx"
)

func ExampleWriteV3() {
	lexicon := extract.NewTable([]extract.Entry{{Src: "compression spring", Tgt: "tryckfjäder", Count: 4}})
	if err := tbx.WriteV3(os.Stdout, language.English, language.Swedish, lexicon.Glossary()); err != nil {
		log.Fatal(err)
	}
	// Output:
	// <?xml version="1.0" encoding="UTF-8"?>
	// <tbx xmlns="urn:iso:std:iso:30042:ed-2" type="TBX-Basic" style="dca" xml:lang="en">
	// <tbxHeader><fileDesc><sourceDesc><p>Written by bitext</p></sourceDesc></fileDesc></tbxHeader>
	// <text><body>
	// <conceptEntry id="c1">
	//   <langSec xml:lang="en">
	//     <termSec>
	//       <term>compression spring</term>
	//     </termSec>
	//   </langSec>
	//   <langSec xml:lang="sv">
	//     <termSec>
	//       <term>tryckfjäder</term>
	//       <termNote type="administrativeStatus">preferredTerm-admn-sts</termNote>
	//       <note>count 4</note>
	//     </termSec>
	//   </langSec>
	// </conceptEntry>
	// </body></text>
	// </tbx>
}

func ExampleRead() {
	file := strings.NewReader(`<martif type="TBX" xml:lang="en"><text><body><termEntry>
	  <langSet xml:lang="de-DE"><tig><term>Ventil</term></tig></langSet>
	  <langSet xml:lang="en-US"><tig><term>valve</term></tig></langSet>
	  <langSet xml:lang="fr-FR"><tig><term>vanne</term></tig><tig><term>soupape</term></tig></langSet>
	</termEntry></body></text></martif>`)
	dict, _, err := tbx.Read(file, language.German, language.French)
	if err != nil {
		log.Fatal(err)
	}
	for _, e := range dict.Lookup("ventil") {
		fmt.Println(e.Src, e.Tgt)
	}
	// Output:
	// Ventil vanne
	// Ventil soupape
}
