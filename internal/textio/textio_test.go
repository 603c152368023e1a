package textio

import (
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"
)

func scanAll(r io.Reader) ([]string, *Scanner) {
	lines, s := []string{}, NewScanner(r)
	for s.Scan() {
		lines = append(lines, s.Text())
	}
	return lines, s
}

func TestScannerDecodes(t *testing.T) {
	for _, text := range []string{"é\nb", "\ufeffé\r\nb\r\n", "\xff\xfe\xe9\x00\r\x00b\x00", "\xfe\xff\x00\xe9\x00\n\x00b"} {
		if got, s := scanAll(strings.NewReader(text)); s.Err() != nil || !cmp.Equal(got, []string{"é", "b"}) {
			t.Errorf("%q gives %q, error %v", text, got, s.Err())
		}
	}
}

func TestScannerErrors(t *testing.T) {
	for _, text := range []string{"a\néé\xe9", "a\néé\x00", "\ufeffa\néé\xe9"} {
		if _, s := scanAll(strings.NewReader(text)); !errors.Is(s.Err(), ErrEncoding) || s.Line() != 2 || s.Column() != 3 {
			t.Errorf("%q: error %v at %d:%d", text, s.Err(), s.Line(), s.Column())
		}
	}
	if _, s := scanAll(strings.NewReader(strings.Repeat("a", MaxLine+1))); !errors.Is(s.Err(), ErrTooLarge) {
		t.Errorf("a long line gives error %v", s.Err())
	}
}

func FuzzScanner(f *testing.F) {
	f.Add("a\r\nb\r\rc\n\n")
	f.Add(strings.Repeat("a", 511) + "\r\nb\r")
	f.Fuzz(func(t *testing.T, text string) {
		if Invalid(text) >= 0 || strings.HasPrefix(text, "\ufeff") {
			return
		}
		want := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n")
		if want[len(want)-1] == "" {
			want = want[:len(want)-1]
		}
		for _, r := range []io.Reader{strings.NewReader(text), iotest.OneByteReader(strings.NewReader(text))} {
			if got, s := scanAll(r); s.Err() != nil || !cmp.Equal(got, want) {
				t.Errorf("got %q, error %v; want %q", got, s.Err(), want)
			}
		}
	})
}
