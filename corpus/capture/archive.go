package capture

import (
	"archive/zip"
	"errors"
	"fmt"
	"strings"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/xmlio"
)

// An archive is the ZIP file of an office document.
type archive struct {
	parts    map[string]*zip.File // by name in small letters, until they have been read
	unpacked uint64
}

// readArchive reads a DOCX or an ODT file, whatever its name says.
func readArchive(data string) (*corpus.Document, error) {
	z, err := zip.NewReader(strings.NewReader(data), int64(len(data)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, fmt.Errorf("not a DOCX or ODT file, or one that is cut short: %w", err)
	}
	a := &archive{parts: map[string]*zip.File{}}
	for _, f := range z.File {
		a.parts[partKey(f.Name)] = f
	}
	if a.has("content.xml") {
		return readODT(a)
	}
	return readDOCX(a)
}

func partKey(name string) string {
	return strings.ToLower(strings.TrimPrefix(strings.ReplaceAll(name, `\`, "/"), "/"))
}

func (a *archive) has(name string) bool { return a.parts[partKey(name)] != nil }

// scan calls use for each token of the named part, unless that is missing or has been read.
func (a *archive) scan(name string, use func(*xmlio.Scanner) error) error {
	f := a.parts[partKey(name)]
	if f == nil {
		return nil
	}
	delete(a.parts, partKey(name))
	// Package zip fails if a part turns out larger than it claims.
	if a.unpacked += min(f.UncompressedSize64, maxSize+1); a.unpacked > maxSize {
		return fmt.Errorf("%w: its text unpacks to more than %d MiB; divide the document", corpus.ErrTooLarge, maxSize>>20)
	}
	r, err := f.Open()
	if err == nil {
		defer r.Close()
		err = scanXML(xmlio.NewScanner(r), use)
	}
	if err != nil {
		return fmt.Errorf("part %s: %w", name, err)
	}
	return nil
}

func scanXML(s *xmlio.Scanner, use func(*xmlio.Scanner) error) error {
	for s.Scan() {
		if err := use(s); err != nil {
			return err
		}
	}
	return s.Err()
}

// skipElement reads to the end of the element that s has just started.
func skipElement(s *xmlio.Scanner) {
	for depth := s.Depth(); s.Depth() >= depth && s.Scan(); {
	}
}

// localAttr returns the value of an attribute with any prefix, or "".
func localAttr(s *xmlio.Scanner, local string) string {
	for _, a := range s.Attrs {
		if a.Name[strings.IndexByte(a.Name, ':')+1:] == local {
			return a.Value
		}
	}
	return ""
}

// A flow collects paragraphs that can hold others, as in text boxes and notes.
// The inner ones come after the outer, so that no sentence is cut in two.
type flow struct {
	paragraphs []paragraph
	open       []int
}

type paragraph struct {
	role
	text []byte
	note bool
}

func (f *flow) start(r role) {
	f.open, f.paragraphs = append(f.open, len(f.paragraphs)), append(f.paragraphs, paragraph{role: r})
}

func (f *flow) end() { f.open = f.open[:max(0, len(f.open)-1)] }

// current returns the innermost open paragraph, or a scratch one.
func (f *flow) current() *paragraph {
	if len(f.open) == 0 {
		return &paragraph{}
	}
	return &f.paragraphs[f.open[len(f.open)-1]]
}

func (f *flow) write(s string) {
	p := f.current()
	p.text = append(p.text, s...)
}

// A runStyle is what the style of a run of text means for its plain text.
type runStyle struct{ hidden, raised bool }

// writeRun writes text in a style.
func (f *flow) writeRun(style runStyle, s string) {
	if style.raised {
		s = raise(lastOf(f.current().text), s)
	}
	if !style.hidden {
		f.write(s)
	}
}

// document puts the notes at the end.
func (f *flow) document() *corpus.Document {
	var b builder
	for _, notes := range []bool{false, true} {
		for _, p := range f.paragraphs {
			if p.note == notes {
				b.addLines(p.role, string(p.text))
			}
		}
	}
	return b.document()
}
