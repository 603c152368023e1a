package capture

import (
	"fmt"
	"io"
	"io/fs"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/textio"
)

// Limits on a file or a part of an archive, and on nesting.
const (
	maxSize  = 256 << 20
	maxDepth = 512
)

var errTooLarge = fmt.Errorf("%w: more than %d MiB; divide the document", corpus.ErrTooLarge, maxSize>>20)

func readAll(r io.Reader) (string, error) {
	var b strings.Builder
	if f, ok := r.(fs.File); ok {
		if info, err := f.Stat(); err == nil && info.Mode().IsRegular() {
			if info.Size() > maxSize {
				return "", errTooLarge
			}
			b.Grow(int(info.Size()))
		}
	}
	if _, err := io.CopyBuffer(&b, io.LimitReader(r, maxSize+1), make([]byte, 8<<10)); err != nil {
		return "", err
	}
	if b.Len() > maxSize {
		return "", errTooLarge
	}
	return b.String(), nil
}

// decode returns the bytes of a file as text whose lines end in LF.
func decode(data, encoding string, format Format) (string, error) {
	text, err := toUTF8(data, encoding, format)
	if err != nil {
		return "", err
	}
	if strings.Contains(text, "\r") {
		text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
	}
	if at := textio.Invalid(text); at >= 0 {
		return "", errorAt(text, at, fmt.Errorf("%w (byte 0x%02X); name the file's encoding", corpus.ErrEncoding, text[at]))
	}
	return text, nil
}

func toUTF8(data, encoding string, format Format) (string, error) {
	if text, ok := strings.CutPrefix(data, "\uFEFF"); ok {
		return text, nil
	}
	if strings.HasPrefix(data, "\xFF\xFE") || strings.HasPrefix(data, "\xFE\xFF") {
		return transcode(data, "utf-16")
	}
	if encoding == "" && format == HTML {
		encoding = metaCharset(data)
	}
	if encoding == "" {
		return data, nil
	}
	return transcode(data, encoding)
}

func transcode(data, name string) (string, error) {
	encoding, err := htmlindex.Get(name)
	if err != nil {
		return "", fmt.Errorf("unknown encoding %q; use a name such as windows-1252, iso-8859-2, koi8-r, shift_jis or gbk", name)
	}
	// One name serves a batch in which only some files need it.
	canonical, _ := htmlindex.Name(encoding)
	if canonical == "utf-8" || textio.Invalid(data) < 0 && utf8.RuneCountInString(data) < len(data) {
		return data, nil
	}
	var text string
	if name == "utf-16" && data != "" && data[0] >= 0xFE {
		text, err = readAll(textio.NewReader(strings.NewReader(data)))
	} else {
		text, err = encoding.NewDecoder().String(data)
	}
	if err != nil {
		return "", err
	}
	// Decoders put U+FFFD for what they cannot read. In UTF-16 it may be meant.
	at := strings.Index(text, "\uFFFD")
	meant := strings.HasPrefix(canonical, "utf-16") && (strings.Contains(data, "\xFD\xFF") || strings.Contains(data, "\xFF\xFD"))
	if at >= 0 && !meant {
		return "", errorAt(text, at, encodingError(name))
	}
	return text, nil
}

// An encodingError reports bytes that are not text in the encoding that it names.
type encodingError string

func (e encodingError) Error() string {
	return "not valid " + string(e) + " text; name the file's true encoding"
}

func (encodingError) Unwrap() error { return corpus.ErrEncoding }

// errorAt gives err the position of text[at].
func errorAt(text string, at int, err error) error {
	lineStart := strings.LastIndexByte(text[:at], '\n') + 1
	return &corpus.ParseError{
		Line:   strings.Count(text[:at], "\n") + 1,
		Column: utf8.RuneCountInString(text[lineStart:at]) + 1,
		Err:    err,
	}
}
