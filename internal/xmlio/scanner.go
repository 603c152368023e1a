// Package xmlio is the one place where XML is read and escaped: encodings,
// limits and positions in errors. A DOCTYPE is never fetched or expanded.
//
// encoding/xml stops at the control characters that CAT tools leave in text, and
// is several times slower than this package on their tag-heavy files. So a
// [Scanner] cuts text and ordinary tags straight from its buffer, and hands every
// other tag and the DOCTYPE to encoding/xml, which reads them or says what is
// wrong. A fuzz test holds the two to the same tokens.
package xmlio

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/textio"
)

// Limits on the input. Beyond them, errors wrap corpus.ErrTooLarge.
const (
	MaxDepth = 256  // nesting of elements
	maxAttrs = 1000 // of one element
)

// A Kind is a kind of token.
type Kind uint8

// The kinds of token. An empty-element tag gives a Start and an End. The text
// between two tags can come as several tokens.
const (
	Start Kind = iota + 1
	End
	Text
)

// An Attribute has its name as written, with any prefix.
type Attribute struct{ Name, Value string }

// A Scanner reads the tokens of an XML file in any encoding, and checks that
// the tags nest and that the file is complete. It lets pass control characters,
// a bare "&", HTML's named characters, text outside the root, and several roots.
//
// The strings of a token stay valid, but share memory with up to 32 KiB of the
// input around them.
type Scanner struct {
	Kind  Kind
	Name  string      // of a Start or End, with any prefix
	Attrs []Attribute // of a Start; the slice is reused
	Text  string      // of a Text

	// MaxToken is the size in bytes of the longest tag or run of text.
	MaxToken int
	// Lax lets an end tag close the elements left open inside its own, and
	// lets attribute values go unquoted.
	Lax bool
	// Void names an element that is taken as empty, whether it is closed or not.
	Void string

	r        io.Reader
	raw      []byte          // what buf is made from
	partial  []byte          // the start of a character that the last read cut
	buf      string          // valid UTF-8
	pos      int             // in buf, of the next token
	start    int             // in buf, of the current token
	origin   textio.Position // of buf[0]
	offset   int64           // of buf[0]
	stop     error           // why there is nothing after buf, or nil
	open     []string
	closing  int // End tokens that are due
	rooted   bool
	entities bool // the DOCTYPE declares some
	err      error
}

// NewScanner returns a Scanner that reads from r.
func NewScanner(r io.Reader) *Scanner {
	s := &Scanner{MaxToken: textio.MaxLine, origin: textio.Position{Line: 1, Column: 1}}
	s.r, s.stop = toUTF8(r)
	return s
}

// errShort reports that a token goes on past the end of the buffer.
var errShort = errors.New("short buffer")

// Scan advances to the next token. It returns false at the end or on an error.
func (s *Scanner) Scan() bool {
	for s.err == nil {
		if s.closing > 0 {
			s.closing--
			last := len(s.open) - 1
			s.Kind, s.Name, s.open = End, s.open[last], s.open[:last]
			return true
		}
		s.Kind, s.start = 0, s.pos
		n, err := s.token(s.buf[s.pos:])
		switch {
		case err == errShort: //nolint:errorlint // It is never wrapped.
			s.fill()
		case err != nil:
			s.err = s.Errorf("%w", err)
		default:
			if s.pos += n; s.Kind != 0 {
				return true
			}
		}
	}
	return false
}

// Err returns the error that stopped the Scanner, a *corpus.ParseError, or nil
// at the end of a complete file.
func (s *Scanner) Err() error {
	if s.err == io.EOF { //nolint:errorlint // It is never wrapped.
		return nil
	}
	return s.err
}

// Errorf returns a *corpus.ParseError at the start of the current token.
func (s *Scanner) Errorf(format string, args ...any) error {
	at := s.origin.After(s.buf[:s.start])
	return &corpus.ParseError{Line: at.Line, Column: at.Column, Err: fmt.Errorf(format, args...)}
}

// Depth returns the number of open elements.
func (s *Scanner) Depth() int { return len(s.open) }

// Offset returns the number of bytes of UTF-8 up to the end of the current token.
func (s *Scanner) Offset() int64 { return s.offset + int64(s.pos) }

// Local returns the name of the current element without its prefix.
func (s *Scanner) Local() string { return s.Name[strings.IndexByte(s.Name, ':')+1:] }

// Attr returns the value of the named attribute of a Start token, or "".
func (s *Scanner) Attr(name string) string {
	for _, a := range s.Attrs {
		if a.Name == name {
			return a.Value
		}
	}
	return ""
}

// fill extends the buffer, at least doubling what is unread so that a long token
// is scanned in linear time, or else sets s.err.
func (s *Scanner) fill() {
	const blockSize = 32 << 10
	rest := s.buf[s.pos:]
	if len(rest) > s.MaxToken {
		s.err = s.Errorf("%w: a tag or run of text is longer than %d MiB", corpus.ErrTooLarge, s.MaxToken>>20)
		return
	}
	if s.stop != nil {
		s.finish(rest)
		return
	}
	s.origin, s.offset = s.origin.After(s.buf[:s.pos]), s.Offset()
	least := max(1, min(len(rest), s.MaxToken+1-len(rest)))
	s.raw = slices.Grow(append(append(s.raw[:0], rest...), s.partial...), max(least, blockSize))
	from := len(s.raw)
	for len(s.raw)-from < least && s.stop == nil {
		var n int
		n, s.stop = s.r.Read(s.raw[len(s.raw) : from+max(least, blockSize)])
		s.raw = s.raw[:len(s.raw)+n]
	}
	end := len(s.raw)
	for i := max(len(rest), end-utf8.UTFMax+1); i < end; i++ {
		if !utf8.FullRune(s.raw[i:]) {
			end = i
		}
	}
	s.partial = append(s.partial[:0], s.raw[end:]...)
	if !utf8.Valid(s.raw[len(rest):end]) {
		end = len(rest) + validPrefix(s.raw[len(rest):end])
		s.stop = fmt.Errorf("%w (byte 0x%02X); save the file as UTF-8, or name its encoding in the XML declaration",
			corpus.ErrEncoding, s.raw[end])
	}
	s.buf, s.pos, s.start = string(s.raw[:end]), 0, 0
}

func validPrefix(b []byte) (n int) {
	for {
		r, size := utf8.DecodeRune(b[n:])
		if r == utf8.RuneError && size <= 1 {
			return n
		}
		n += size
	}
}

// finish sets s.err at the end of the input, with rest unread.
func (s *Scanner) finish(rest string) {
	s.start = len(s.buf)
	switch {
	case s.stop != io.EOF: //nolint:errorlint // Readers return io.EOF itself.
		s.err = s.Errorf("%w", s.stop)
	case len(s.open) > 0:
		s.err = s.Errorf("the file is cut off inside <%.40s>: %w", s.open[len(s.open)-1], io.ErrUnexpectedEOF)
	case strings.HasPrefix(rest, "<"):
		s.err = s.Errorf("the file is cut off inside a tag: %w", io.ErrUnexpectedEOF)
	case !s.rooted:
		s.err = s.Errorf("the file is empty or is not XML")
	default:
		s.err = io.EOF
	}
}

// token reads the token at the start of in and returns its length. It leaves
// s.Kind at 0 for a token that callers are not shown.
func (s *Scanner) token(in string) (int, error) {
	switch {
	case len(in) < 2:
		return 0, errShort
	case in[0] != '<':
		n := strings.IndexByte(in, '<')
		if n < 0 {
			return 0, errShort
		}
		var err error
		s.Kind = Text
		s.Text, err = s.unescape(in[:n], false)
		return n, err
	case in[1] == '/':
		if last := len(s.open) - 1; last >= 0 {
			if n := len(s.open[last]) + 2; n < len(in) && in[n] == '>' && in[2:n] == s.open[last] {
				s.closing = 1
				return n + 1, nil
			}
		}
	case in[1] == '?':
		return through(in, "<?", "?>")
	case in[1] != '!':
		if n, empty := s.plainTag(in); n > 0 {
			return n, s.push(empty)
		}
	case strings.HasPrefix(in, "<!--"):
		return through(in, "<!--", "-->")
	case strings.HasPrefix(in, "<![CDATA["):
		n, err := through(in, "<![CDATA[", "]]>")
		if err == nil {
			s.Kind, s.Text = Text, unixLines(in[len("<![CDATA["):n-len("]]>")])
		}
		return n, err
	}
	return s.otherTag(in)
}

func through(in, opening, closing string) (int, error) {
	n := strings.Index(in[len(opening):], closing)
	if n < 0 {
		return 0, errShort
	}
	return len(opening) + n + len(closing), nil
}

// plainTag reads a well-formed start tag with ASCII names, or returns 0.
func (s *Scanner) plainTag(in string) (n int, empty bool) {
	i := nameEnd(in, 1)
	if i == 1 {
		return 0, false
	}
	s.Name, s.Attrs = in[1:i], s.Attrs[:0]
	for len(s.Attrs) <= maxAttrs {
		for i < len(in) && (in[i] == ' ' || in[i] == '\n' || in[i] == '\t' || in[i] == '\r') {
			i++
		}
		if strings.HasPrefix(in[i:], ">") {
			return i + 1, false
		}
		if strings.HasPrefix(in[i:], "/>") {
			return i + 2, true
		}
		end := nameEnd(in, i)
		if end == i || end+1 >= len(in) || in[end] != '=' || in[end+1] != '"' && in[end+1] != '\'' {
			break
		}
		from, plain := end+2, true
		to := from
		for ; to < len(in) && in[to] != in[end+1] && in[to] != '<'; to++ {
			plain = plain && in[to] >= ' ' && in[to] != '&'
		}
		if to == len(in) || in[to] == '<' {
			break
		}
		value := in[from:to]
		if !plain {
			var err error
			if value, err = s.unescape(value, true); err != nil {
				break
			}
		}
		s.Attrs, i = append(s.Attrs, Attribute{in[i:end], value}), to+1
	}
	return 0, false
}

// nameEnd returns the end of the ASCII name that starts at s[i], or i.
func nameEnd(s string, i int) int {
	for start := i; i < len(s); i++ {
		c := s[i]
		if (c|0x20)-'a' >= 26 && c != '_' && (i == start || c-'-' > ':'-'-' || c == '/') {
			break
		}
	}
	return i
}

// otherTag reads a tag or a DOCTYPE with encoding/xml.
func (s *Scanner) otherTag(in string) (int, error) {
	r := strings.NewReader(in)
	d := xml.NewDecoder(r)
	d.Strict, d.Entity = !s.Lax, xml.HTMLEntity
	t, err := d.RawToken()
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		if r.Len() == 0 && strings.HasPrefix(syntax.Msg, "unexpected EOF") {
			return 0, errShort
		}
		err = fmt.Errorf(`malformed tag %.20q: %.200s; in text, write "<" as "&lt;"`, in, syntax.Msg)
	}
	n := int(d.InputOffset())
	switch t := t.(type) {
	case xml.StartElement:
		s.Name, s.Attrs = prefixed(t.Name), s.Attrs[:0]
		for _, a := range t.Attr {
			s.Attrs = append(s.Attrs, Attribute{prefixed(a.Name), a.Value})
		}
		err = s.push(strings.HasSuffix(in[:n], "/>"))
	case xml.EndElement:
		err = s.pop(prefixed(t.Name))
	case xml.Directive:
		s.entities = s.entities || strings.Contains(string(t), "<!ENTITY")
	}
	return n, err
}

func prefixed(name xml.Name) string {
	if name.Space == "" {
		return name.Local
	}
	return name.Space + ":" + name.Local
}

func (s *Scanner) push(empty bool) error {
	if len(s.open) == MaxDepth {
		return fmt.Errorf("%w: elements are nested more than %d deep", corpus.ErrTooLarge, MaxDepth)
	}
	if len(s.Attrs) > maxAttrs {
		return fmt.Errorf("%w: an element has more than %d attributes", corpus.ErrTooLarge, maxAttrs)
	}
	s.Kind, s.open, s.rooted = Start, append(s.open, s.Name), true
	if empty || s.Name == s.Void {
		s.closing = 1
	}
	return nil
}

func (s *Scanner) pop(name string) error {
	for i, open := range slices.Backward(s.open) {
		if open == name && (s.Lax || i == len(s.open)-1) {
			s.closing = len(s.open) - i
			return nil
		}
	}
	switch {
	case name == s.Void:
		return nil
	case len(s.open) == 0:
		return fmt.Errorf("</%.40s> closes no element", name)
	}
	return fmt.Errorf("<%.40s> is closed by </%.40s>", s.open[len(s.open)-1], name)
}
