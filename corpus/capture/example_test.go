package capture_test

import (
	"fmt"
	"log"
	"strings"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/corpus/capture"
)

func ExampleReader_Read() {
	file := strings.NewReader("# Locks\n\nClose the **lower** gate,\nthen [wait](waiting.md).\n\n- Keep clear.\n")
	doc, err := capture.Reader{}.Read(file, "locks.md", language.English)
	if err != nil {
		log.Fatal(err)
	}
	for _, b := range doc.Blocks {
		fmt.Printf("%v: %s\n", b.Kind, b.Of(doc.Text))
	}
	// Output:
	// heading: Locks
	// paragraph: Close the lower gate, then wait.
	// list item: Keep clear.
}

func ExampleReader_encoding() {
	const file = "Die Stra\xdfe"
	_, err := capture.Reader{}.Read(strings.NewReader(file), "old.txt", language.German)
	fmt.Println(err)
	doc, err := capture.Reader{Encoding: "windows-1252"}.Read(strings.NewReader(file), "old.txt", language.German)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(doc.Text)
	// Output:
	// old.txt: line 1, column 9: not valid UTF-8 text (byte 0xDF); name the file's encoding
	// Die Straße
}
