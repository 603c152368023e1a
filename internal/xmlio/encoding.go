package xmlio

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/textio"
)

// toUTF8 decodes r by the rules of appendix F of the XML specification: the
// first bytes decide, and failing that the declaration.
func toUTF8(r io.Reader) (io.Reader, error) {
	br := bufio.NewReader(r)
	head, err := br.Peek(256)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	switch start := string(head); {
	case strings.HasPrefix(start, "\uFEFF"):
		_, err := br.Discard(len("\uFEFF"))
		return br, err
	case strings.HasPrefix(start, "\xFF\xFE"), strings.HasPrefix(start, "\xFE\xFF"):
		return textio.NewReader(br), nil
	case strings.HasPrefix(start, "<\x00"):
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewDecoder().Reader(br), nil
	case strings.HasPrefix(start, "\x00<"):
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewDecoder().Reader(br), nil
	}
	label := declaredEncoding(head)
	// A declaration that could be read as ASCII is not in UTF-16, whatever it says.
	if label == "" || strings.HasPrefix(label, "utf") || strings.HasSuffix(label, "ascii") || label == "unicode" {
		return br, nil
	}
	enc, err := htmlindex.Get(label)
	if err != nil {
		return nil, fmt.Errorf("%w: the declared encoding %q is unknown; save the file as UTF-8", corpus.ErrEncoding, label)
	}
	return enc.NewDecoder().Reader(br), nil
}

func declaredEncoding(head []byte) string {
	declaration, _, _ := strings.Cut(string(bytes.TrimSpace(head)), "?>")
	_, value, _ := strings.Cut(declaration, "encoding")
	value = strings.TrimLeft(value, "= \t\r\n\"'")
	if end := strings.IndexAny(value, `"'`); end > 0 && strings.HasPrefix(declaration, "<?xml") {
		return strings.ToLower(value[:end])
	}
	return ""
}
