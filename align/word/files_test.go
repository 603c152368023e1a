package word

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/gold"
)

func readAllPharaoh(r io.Reader) (all []Graded, err error) {
	for g, err := range ReadPharaoh(r) {
		if err != nil {
			return nil, err
		}
		all = append(all, g)
	}
	return all, nil
}

func TestReadPharaoh(t *testing.T) {
	want := []Graded{{parse("0-0 1-2"), parse("2-2 3-3")}, {}, {Sure: parse("4-5")}}
	for _, text := range []string{
		"0-0 1-2 2?2 3?3\n\n4-5\n",
		"\uFEFF1-2  0-0\t2p2 3P3 1?2 0-0 \r\n \r\n4-5",
		"0-0 1-2 2?2 3?3\t0.912\n\t0.000\n4-5\t1.000\n",
	} {
		if diff := cmp.Diff(want, must(readAllPharaoh(strings.NewReader(text))), cmpopts.EquateEmpty()); diff != "" {
			t.Errorf("%q:\n%s", text, diff)
		}
	}
}

func TestReadNAACL(t *testing.T) {
	want := map[int]Graded{0: {parse("0-0 1-2"), parse("2-2")}, 17: {}}
	for _, text := range []string{
		"1 1 1\n1 2 3 S\n1 3 3 P\n18 0 4\n",
		"\uFEFF0018 4 0\r\n\r\n0001\t3\t3\tp\t0,5\r\n0001 2 3 0.9\r\n0001 1 1 s",
	} {
		if diff := cmp.Diff(want, must(ReadNAACL(strings.NewReader(text))), cmpopts.EquateEmpty()); diff != "" {
			t.Errorf("%q:\n%s", text, diff)
		}
	}
}

func TestNAACLOfTheSharedTask(t *testing.T) {
	pairs := must(gold.ReadFile(gold.Path(t, "formats", "naacl", "test.eng.hin.wa"), ReadNAACL))
	if got := show(pairs[26].Sure); len(pairs) != 90 || got != "0-3 1-0 1-1 2-2" {
		t.Errorf("%d pairs, and pair 27 has %s", len(pairs), got)
	}
}

func TestFaultsNameTheirLine(t *testing.T) {
	check := func(text string, err error) {
		if e, ok := errors.AsType[*corpus.ParseError](err); !ok || e.Line != 2 {
			t.Errorf("%q: %v", text, err)
		}
	}
	for _, text := range []string{"0-", "-1-2", "1 2", "a-b", "0-0,1-1", "0-99999999999", "\xff"} {
		_, err := readAllPharaoh(strings.NewReader("0-0\n" + text))
		check(text, err)
	}
	for _, text := range []string{"1 2", "0 1 1", "1 -1 1", "1 1 1 X", "1 1 1 0.5 S", "0-0 1-1 2-2", "\xff"} {
		_, err := ReadNAACL(strings.NewReader("1 1 1\n" + text))
		check(text, err)
	}
}

func TestWhatIsWrittenIsReadBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		links := rapid.SliceOf(rapid.Map(someLinks(), tidy)).Draw(t, "links")
		var pharaoh, naacl bytes.Buffer
		if err := errors.Join(WritePharaoh(&pharaoh, links), WriteNAACL(&naacl, slices.All(links))); err != nil {
			t.Fatal(err)
		}
		lined, numbered := must(readAllPharaoh(&pharaoh)), must(ReadNAACL(&naacl))
		if len(lined) != len(links) {
			t.Fatalf("%d lines for %d pairs", len(lined), len(links))
		}
		for p, want := range links {
			if !slices.Equal(lined[p].Sure, want) || !slices.Equal(numbered[p].Sure, want) {
				t.Fatalf("pair %d: wrote %v, read %v and %v", p, want, lined[p], numbered[p])
			}
		}
	})
}

func checkGraded(t *testing.T, g Graded) {
	if all := g.All(); len(all) != len(g.Sure)+len(g.Possible) || slices.ContainsFunc(all, func(l corpus.Link) bool { return min(l.Src, l.Tgt) < 0 }) {
		t.Errorf("read %v", g)
	}
}

func FuzzReadPharaoh(f *testing.F) {
	f.Add("0-0 1?2 3p4\t0.5\n\n")
	f.Fuzz(func(t *testing.T, text string) {
		all, _ := readAllPharaoh(strings.NewReader(text))
		for _, g := range all {
			checkGraded(t, g)
		}
	})
}

func FuzzReadNAACL(f *testing.F) {
	f.Add("1 2 3 P 0.5\n2 0 1\n")
	f.Fuzz(func(t *testing.T, text string) {
		pairs, _ := ReadNAACL(strings.NewReader(text))
		for _, g := range pairs {
			checkGraded(t, g)
		}
	})
}

func TestSVG(t *testing.T) {
	src, tgt := []string{"</text><script>", "a&b"}, []string{"日本語", "x", "y"}
	var b bytes.Buffer
	if err := WriteSVG(&b, src, tgt, Result{Links: parse("0-2 1-0"), Posteriors: []float64{1, 0.5}}); err != nil {
		t.Fatal(err)
	}
	type line struct {
		From    string `xml:"x1,attr"`
		To      string `xml:"x2,attr"`
		Opacity string `xml:"opacity,attr"`
	}
	var svg struct {
		Lines []line `xml:"g>line"`
		Texts []struct {
			X    string `xml:"x,attr"`
			Text string `xml:",chardata"`
		} `xml:"g>text"`
	}
	if err := xml.Unmarshal(b.Bytes(), &svg); err != nil || len(svg.Texts) != 5 {
		t.Fatalf("%v in\n%s", err, &b)
	}
	for k, token := range slices.Concat(src, tgt) {
		if svg.Texts[k].Text != token {
			t.Errorf("token %q is shown as %q", token, svg.Texts[k].Text)
		}
	}
	want := []line{{svg.Texts[0].X, svg.Texts[4].X, "1.00"}, {svg.Texts[1].X, svg.Texts[2].X, "0.50"}}
	if diff := cmp.Diff(want, svg.Lines); diff != "" {
		t.Error(diff)
	}
	if err := WriteSVG(io.Discard, src, tgt, Result{Links: parse("2-0")}); err == nil {
		t.Error("a link outside the pair is drawn")
	}
}
