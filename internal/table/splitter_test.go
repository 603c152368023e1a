package table

import (
	"bufio"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"pgregory.net/rapid"
)

func TestRowsInPiecesAreSearchedOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOf(rapid.SampledFrom([]rune("a,\" \r\n"))).Draw(t, "text")
		rows := func(r io.Reader) (rows []string) {
			s, sp := bufio.NewScanner(r), splitter{dialect: &dialect{sep: ',', quoted: true}}
			s.Split(func(data []byte, atEOF bool) (int, []byte, error) {
				n, row, err := sp.split(data, atEOF)
				if n == 0 && sp.searched < len(data)-1 {
					t.Fatalf("%q would be searched again from byte %d", data, sp.searched)
				}
				return n, row, err
			})
			for s.Scan() {
				rows = append(rows, s.Text())
			}
			return rows
		}
		if whole, pieces := rows(strings.NewReader(text)), rows(iotest.OneByteReader(strings.NewReader(text))); !slices.Equal(whole, pieces) {
			t.Fatalf("%q at once, but %q in pieces", whole, pieces)
		}
	})
}
