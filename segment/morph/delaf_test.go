package morph_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"
	"pgregory.net/rapid"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/segment"
	"github.com/bitext/bitext/segment/morph"
)

func delaf(t testing.TB, lines ...string) *morph.Dictionary {
	t.Helper()
	d, err := morph.ReadDELAF(strings.NewReader(strings.Join(lines, "\n")))
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func entry(form, lemma, pos string, codes, features []string) morph.Entry {
	return morph.Entry{Form: form, Analysis: corpus.Analysis{Lemma: lemma, POS: pos, Codes: codes, Features: features}}
}

func TestDELAFLines(t *testing.T) {
	for line, want := range map[string][]morph.Entry{
		"roses,rose.N+Conc:p":         {entry("roses", "rose", "N", []string{"Conc"}, []string{"p"})},
		"walk,.V:W:P1s:P3p":           {entry("walk", "walk", "V", nil, []string{"W", "P1s", "P3p"})},
		"oh,.INTJ/rare, or: not+much": {entry("oh", "oh", "INTJ", nil, nil)},
		`3\,5,3\.5.NUM`:               {entry("3,5", "3.5", "NUM", nil, nil)},
		"U.N.,.N":                     {entry("U.N.", "U.N.", "N", nil, nil)},
		"km/h,.N":                     {entry("km/h", "km/h", "N", nil, nil)},
		`a\=b,.X+k=v+p\+q`:            {entry("a=b", "a=b", "X", []string{"k=v", "p+q"}, nil)},
		"ice=creams,ice=cream.N":      {entry("ice creams", "ice cream", "N", nil, nil), entry("ice-creams", "ice-cream", "N", nil, nil)},
		"  cats, cat.N:p  ":           {entry("cats", "cat", "N", nil, []string{"p"})},
		"/cats,cat.N":                 nil,
		"":                            nil,
	} {
		if diff := cmp.Diff(want, slices.Collect(delaf(t, line).All())); diff != "" {
			t.Errorf("%q (-want +got):\n%s", line, diff)
		}
	}
}

func TestDELAFErrors(t *testing.T) {
	for line, want := range map[string]string{
		"été":          "column 4: no comma",
		"été,N1":       "column 5: no dot",
		",x.N":         "column 1: the form is empty",
		"a,b.":         "column 5: the part of speech",
		"a,b.N++x":     "column 5: the part of speech or a code",
		"a,b.N:":       "column 5: an inflection",
		"\xe9t\xe9,.N": "column 1: not valid UTF-8",
	} {
		_, err := morph.ReadDELAF(strings.NewReader("ok,.A\n\n" + line))
		if pe, ok := errors.AsType[*corpus.ParseError](err); !ok || pe.Line != 3 || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: error %v, want line 3, %s", line, err, want)
		}
	}
}

func TestDELAFAsSaved(t *testing.T) {
	const text = "étés,été.N:mp\nété,être.V:K\n"
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(text, "\n", "\r\n"))
	for _, saved := range []string{text, "\uFEFF" + text, utf16, norm.NFD.String(text)} {
		d := delaf(t, saved)
		if got := norm.NFC.String(d.Lemma("Étés")); got != "été" || len(d.Forms("être")) != 1 {
			t.Errorf("%q: lemma %q, forms %v", saved, got, d.Forms("être"))
		}
	}
}

func TestAnalysesRespectCapitals(t *testing.T) {
	d := delaf(t, "paris,pari.N", "Paris,.N", "Hunde,Hund.N", "saw,see.V", "saw,.N", "US,.N", "us,we.PRO")
	for form, want := range map[string][]string{
		"paris": {"pari"}, "Paris": {"Paris", "pari"}, "hunde": {"Hund"}, "saw": {"saw", "see"},
		"US": {"US", "we"}, "Us": {"we"}, "unknown": nil,
	} {
		var got []string
		for _, a := range d.Analyses(form) {
			got = append(got, a.Lemma)
		}
		if !slices.Equal(got, want) {
			t.Errorf("lemmas of %q are %q, want %q", form, got, want)
		}
	}
	if got := d.Lookup("PARIS"); len(got) != 2 {
		t.Errorf("Lookup ignores case, but gave %v", got)
	}
}

func TestDictionaryAgainstScan(t *testing.T) {
	word := rapid.StringMatching(`[abAé]{1,3}`)
	rapid.Check(t, func(t *rapid.T) {
		entries := rapid.SliceOf(rapid.Custom(func(t *rapid.T) morph.Entry {
			return entry(word.Draw(t, "form"), word.Draw(t, "lemma"), word.Draw(t, "pos"), nil, nil)
		})).Draw(t, "entries")
		half := len(entries) / 2
		d, err := morph.NewDictionary(slices.Values(entries[:half]), slices.Values(entries[half:]))
		if err != nil {
			t.Fatal(err)
		}
		query := word.Draw(t, "query")
		var byForm, byLemma []morph.Entry
		for _, e := range entries {
			if strings.EqualFold(e.Form, query) {
				byForm = append(byForm, e)
			}
			if strings.EqualFold(e.Lemma, query) {
				byLemma = append(byLemma, e)
			}
		}
		if diff := cmp.Diff(byForm, d.Lookup(query)) + cmp.Diff(byLemma, d.Forms(query)); diff != "" {
			t.Fatal(diff)
		}
	})
}

func TestMultiwordEntries(t *testing.T) {
	d := delaf(t, "pommes de terre,pomme de terre.N", "pommes de terre sautées,.N", "pommes,pomme.N", "grands-mères,grand-mère.N", "d'abord,.ADV")
	var got []string
	for _, token := range morph.Tokens("D’abord, les Pommes de terre des grands-mères, pommes de pin", d.Words(segment.Words(language.French)), d) {
		got = append(got, morph.Lemma(token))
	}
	want := []string{"d'abord", ",", "les", "pomme de terre", "des", "grand-mère", ",", "pomme", "de", "pin"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestZeroDictionary(t *testing.T) {
	var d morph.Dictionary
	if d.Lemma("cats") != "cats" || d.Forms("cat") != nil || d.Len() != 0 {
		t.Error("the zero Dictionary is not empty")
	}
}

// inflected returns a DELAF file with twenty forms for each random lemma.
func inflected(forms int) string {
	random := rand.New(rand.NewPCG(1, 2))
	endings := strings.Fields("e es ons ez ent ais ait ions iez aient é ée és ées erai eras era erons erez èrent")
	var b strings.Builder
	for range forms / len(endings) {
		stem := make([]byte, 5+random.IntN(5))
		for i := range stem {
			stem[i] = byte('a' + random.IntN(26))
		}
		for i, ending := range endings {
			fmt.Fprintf(&b, "%s%s,%ser.V+z%d:P%ds\n", stem, ending, stem, len(stem), i)
		}
	}
	return b.String()
}

// bytesPerForm returns the memory that a dictionary keeps.
func bytesPerForm(t testing.TB, text string) float64 {
	var before, after runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&before)
	d := delaf(t, text)
	runtime.GC()
	runtime.ReadMemStats(&after)
	runtime.KeepAlive(text)
	return (float64(after.HeapAlloc) - float64(before.HeapAlloc)) / float64(d.Len())
}

func TestDictionaryIsCompact(t *testing.T) {
	if size := bytesPerForm(t, inflected(100_000)); size > 60 {
		t.Errorf("%.0f bytes a form, want at most 60", size)
	}
}

func BenchmarkReadDELAF(b *testing.B) {
	text := inflected(1_000_000)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		delaf(b, text)
	}
	b.ReportMetric(bytesPerForm(b, text), "B/form")
}

func FuzzReadDELAF(f *testing.F) {
	f.Add("roses,rose.N+Conc:p/flower\n/comment\nice=cream,.N\n3\\,5,.NUM")
	f.Fuzz(func(t *testing.T, text string) {
		d, err := morph.ReadDELAF(strings.NewReader(text))
		if err != nil {
			if pe, ok := errors.AsType[*corpus.ParseError](err); !ok || pe.Line < 1 {
				t.Fatalf("error without a line: %v", err)
			}
			return
		}
		for e := range d.All() {
			same := func(other morph.Entry) bool { return other.Form == e.Form && other.Lemma == e.Lemma }
			if !slices.ContainsFunc(d.Lookup(e.Form), same) || !slices.ContainsFunc(d.Forms(e.Lemma), same) {
				t.Fatalf("%+v cannot be looked up", e)
			}
		}
	})
}
