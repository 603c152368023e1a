package concord_test

import (
	"bufio"
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/language"

	"github.com/bitext/bitext/concord"
	"github.com/bitext/bitext/concord/fuzzy"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/envelope"
)

// storedIndex was written by the first release, and must never be written again.
const storedIndex = "testdata/v1.idx"

func stored(t testing.TB) []byte {
	data, err := os.ReadFile(storedIndex)
	check(t, err)
	return data
}

func TestFirstFormatStillOpens(t *testing.T) {
	ix, err := concord.LoadIndex(storedIndex)
	check(t, err)
	if ix.Len() != 3 || ix.Lang(concord.Src) != language.English || ix.Lang(concord.Tgt) != language.French {
		t.Errorf("%d pairs from %v to %v", ix.Len(), ix.Lang(concord.Src), ix.Lang(concord.Tgt))
	}
	want := []concord.Hit{{
		Number: 1, Span: corpus.Span{Start: 4, End: 14}, Translation: []corpus.Span{{Start: 3, End: 17}},
		Pair: corpus.Pair{
			ID: "u2", Src: "The mill turns. ", Tgt: "Le moulin  tourne.", Doc: "mill", Confidence: 0.75, Shape: corpus.Shape{Src: 2, Tgt: 1},
		},
	}}
	if diff := cmp.Diff(want, hitsOf(t, ix, concord.Query{Text: "mill <turn.V:P3>"})); diff != "" {
		t.Error(diff)
	}
	_, err = ix.Add(corpus.Pair{Tgt: "L'été revient."}, nil)
	check(t, err)
	if got := found(t, ix, concord.Query{Text: "ete", Side: concord.Tgt}); got != "Été|été" {
		t.Errorf("got %q", got)
	}
}

func TestSaveAndLoad(t *testing.T) {
	for _, name := range []string{"a.idx", "a.idx.gz"} {
		name = filepath.Join(t.TempDir(), name)
		check(t, indexOf(t, "one = un", "two = deux").Save(name))
		ix, err := concord.LoadIndex(name)
		check(t, err)
		if got := found(t, ix, concord.Query{Text: "two"}); got != "two" {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestDamageIsFound(t *testing.T) {
	data := stored(t)
	for i := range data {
		flipped := bytes.Clone(data)
		flipped[i] ^= 0x10
		for _, damaged := range [][]byte{data[:i], flipped} {
			if err := new(concord.Index).UnmarshalBinary(damaged); !errors.Is(err, corpus.ErrDamaged) {
				t.Fatalf("damage at byte %d: got %v", i, err)
			}
		}
	}
	name := filepath.Join(t.TempDir(), "cut.idx")
	check(t, os.WriteFile(name, data[:len(data)/2], 0o666))
	if _, err := concord.LoadIndex(name); err == nil || !strings.Contains(err.Error(), "cut.idx") || !strings.Contains(err.Error(), "cut short") {
		t.Errorf("got %v", err)
	}
	if err := new(concord.Index).UnmarshalBinary(framed(99, nil)); !errors.Is(err, corpus.ErrVersion) {
		t.Errorf("a later version: got %v", err)
	}
}

// framed gives a payload a header and a valid checksum.
func framed(version uint32, payload []byte) []byte {
	var b bytes.Buffer
	_, _ = envelope.Format{Magic: "BTXINDEX", Version: version}.Write(&b, func(w *bufio.Writer) { _, _ = w.Write(payload) })
	return b.Bytes()
}

// usePayload checks that a file with a valid checksum is refused or can be used.
func usePayload(t *testing.T, payload []byte) {
	ix := new(concord.Index)
	if err := ix.UnmarshalBinary(framed(1, payload)); err != nil {
		if !errors.Is(err, corpus.ErrDamaged) || ix.Len() > 0 {
			t.Fatalf("got %v and %d pairs", err, ix.Len())
		}
		return
	}
	p := corpus.Pair{Src: "The mill has 2 wheels.", Tgt: "Le moulin a 2 roues."}
	if n, err := ix.Add(p, nil); err != nil || ix.Pair(n) != p {
		t.Fatalf("cannot add to the index: %v", err)
	}
	for _, side := range []concord.Side{concord.Src, concord.Tgt} {
		for _, pattern := range []string{"", "the mill", "m*", "<V>", "カメラ"} {
			if results, err := ix.Search(t.Context(), concord.Query{Text: pattern, Side: side, Guess: true}); err == nil {
				_, err1 := results.Page(t.Context(), concord.ByLeft, 0, 10)
				_, err2 := results.Translations(t.Context())
				_, err3 := results.Collocates(t.Context(), 2, nil)
				check(t, errors.Join(err1, err2, err3))
			}
		}
		_, err := fuzzy.Matcher{MinPercent: -1, Side: side, Numbers: true}.Match(t.Context(), ix, "The mill, 3")
		check(t, err)
	}
	reloaded(t, ix)
}

func storedPayload(t testing.TB) []byte {
	data := stored(t)
	return data[16 : len(data)-4]
}

func TestWrongContentCannotPanic(t *testing.T) {
	payload := storedPayload(t)
	for i, b := range payload {
		for _, wrong := range []byte{0, b + 1, b - 1, 0x7F, 0xFF} {
			payload[i] = wrong
			usePayload(t, payload)
		}
		payload[i] = b
	}
}

func FuzzIndexFile(f *testing.F) {
	f.Add(storedPayload(f))
	f.Fuzz(usePayload)
}
