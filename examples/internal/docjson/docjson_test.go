package docjson

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/bitext/bitext/align"
)

func TestDecode(t *testing.T) {
	docs, err := Decoder{}.Decode([]byte(`{"ID": 7, "src": "One here. Two there.", "tgt": ["Eins. Zwei."], "url": null}`))
	if err != nil {
		t.Fatal(err)
	}
	got := []string{docs.Src.ID, docs.Src.Sentence(1), docs.Tgt.Sentence(0)}
	if diff := cmp.Diff([]string{"7", "Two there.", "Eins. Zwei."}, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	for line, want := range map[string]string{
		`[]`:                                  "not a JSON object",
		`{"id": "a", "src": " ", "tgt": "b"}`: `document "a": field "src" has no text`,
		`{"src": "a", "tgt": 5}`:              `field "tgt" must be a string`,
		"{\"src\": \"\xe9\", \"tgt\": \"b\"}": "UTF-8",
	} {
		if _, err := (Decoder{}).Decode([]byte(line)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: error %v, want %q", line, err, want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte(`{"id": "a", "src": "One. Two.", "tgt": ["Eins.", "Zwei."]}`))
	f.Fuzz(func(t *testing.T, line []byte) {
		if docs, err := (Decoder{}).Decode(line); err == nil {
			if err := align.Check(docs.Src, docs.Tgt); err != nil {
				t.Error(err)
			}
		}
	})
}
