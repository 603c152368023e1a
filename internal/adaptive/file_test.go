package adaptive

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/corpus"
)

// The stored model was trained on sentences made of these words.
const storedWords = "house=дом water=вода morning=утро horse=馬 river=川 bread=パン table=θύρα stone=돌멩이 cloud=सफेद mother=แม่น้ำ garden=jardín winter=zima"

func storedModel(tb testing.TB) []byte {
	data, err := os.ReadFile("testdata/v1.model")
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

// This test also fails if the tokeniser changes its keys, which old models hold.
func TestStoredModelKeepsItsMeaning(t *testing.T) {
	m, err := Decode(storedModel(t))
	if err != nil {
		t.Fatal(err)
	}
	for words := range strings.FieldsSeq(storedWords) {
		word, translation, _ := strings.Cut(words, "=")
		e, f := m.words[src].find(keysOf(word)[0]), m.words[tgt].find(keysOf(translation)[0])
		if e < 0 || f < 0 {
			t.Fatalf("the model lacks one of %s", words)
		}
		count := float32(0)
		for _, p := range m.pairs.of(e) {
			if p.f == f {
				count = p.count
			}
		}
		if count < 5 {
			t.Errorf("%s is linked %v times", words, count)
		}
	}
	var again bytes.Buffer
	if _, err := Write(&again, m); err != nil || !bytes.Equal(again.Bytes(), storedModel(t)) {
		t.Errorf("the model saves differently, with error %v", err)
	}
}

func FuzzDecode(f *testing.F) {
	payload, _, err := format.Open(storedModel(f))
	if err != nil {
		f.Fatal(err)
	}
	f.Add(payload)
	f.Add([]byte{0})
	source := corpus.NewDocument(language.Und, []string{"house water.", "garden.", "winter morning house."})
	target := corpus.NewDocument(language.Und, []string{"дом вода jardín.", "zima утро дом."})
	f.Fuzz(func(t *testing.T, payload []byte) {
		if m := decodePayload(payload); m != nil {
			beads, err := Align(t.Context(), m, Options{}, source, target)
			if err == nil {
				err = beads.Validate(source, target)
			}
			if err != nil {
				t.Error(err)
			}
		}
	})
}
