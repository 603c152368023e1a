package charalign_test

import (
	"context"
	"fmt"
	"log"
	"strings"
	"testing"

	"github.com/bitext/bitext/align/aligntest"
	"github.com/bitext/bitext/align/charalign"
	"github.com/bitext/bitext/corpus"
)

// The texts have no sentence marks, and the scanner has misread some letters.
func Example() {
	src := &corpus.Document{Text: "the comrnission approved the regu1ation on agricultural transport after parliament had examined the documents"}
	tgt := &corpus.Document{Text: "la commission a approuvé le règlement sur le transport agricole quand le parlernent eut examiné les documents"}
	m, err := charalign.Aligner{}.Map(context.Background(), src, tgt)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(tgt.Text[m.At(strings.Index(src.Text, "examined")):])
	// Output: examiné les documents
}

func TestConformance(t *testing.T) { aligntest.Check(t, charalign.Aligner{}) }

func TestComparesAcrossAlphabetsAndCase(t *testing.T) {
	src := &corpus.Document{Text: "PROFESSOR IVANOV AND HIS ASSISTANT FLEW FROM MURMANSK TO ARGENTINA FOR A SYMPOSIUM ON ASTRONOMY AND KILOMETRES OF TELESCOPES"}
	tgt := &corpus.Document{Text: "Профессор Иванов с ассистентом летел из Мурманска в Аргентину на симпозиум по астрономии и километрам телескопов"}
	m, err := charalign.Aligner{}.Map(t.Context(), src, tgt)
	if got, want := m.At(strings.Index(src.Text, "MANSK")), strings.Index(tgt.Text, "манск"); err != nil || got < want-4 || got > want+4 {
		t.Errorf("the map gives %d, %v; want about %d", got, err, want)
	}
}
