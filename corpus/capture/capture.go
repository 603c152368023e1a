// Package capture reads documents as people have them, in plain text, Markdown,
// HTML, DOCX, ODT, TEI or other XML, into a [corpus.Document] whose blocks are
// the paragraphs, headings, list items and table cells. Use it before package
// segment cuts the blocks into sentences.
//
// Plain text may be hard-wrapped, have a paragraph a line, or come from
// pdftotext; the layout is found from the text itself. The document keeps every
// word. It leaves out markup and the frames of drawn tables, and joins the
// lines of each block.
//
// The package reads only the file that it is given: it follows no link and
// fetches no DTD. Time and memory are linear in the size of the file. A file
// of more than 256 MiB, or an archive whose text unpacks to more, is refused with
// [corpus.ErrTooLarge]. So is nesting more than 512 levels deep in HTML and
// Markdown, or 256 in XML, DOCX and ODT.
package capture

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/textio"
)

// A Format is a kind of document file.
type Format string

// The formats that a [Reader] knows.
const (
	Text     Format = "text"
	Lines    Format = "lines" // each line, even an empty one, is a sentence
	Markdown Format = "markdown"
	HTML     Format = "html"
	DOCX     Format = "docx"
	ODT      Format = "odt"
	XML      Format = "xml" // TEI, XCES, DocBook or any other vocabulary
)

// FormatOf returns the format that the extension of a file name stands for,
// ignoring letter case and a final ".gz". It returns "" for any other name.
func FormatOf(name string) Format {
	switch path.Ext(strings.TrimSuffix(strings.ToLower(name), ".gz")) {
	case ".txt", ".text":
		return Text
	case ".md", ".markdown", ".mdown", ".mkd":
		return Markdown
	case ".html", ".htm", ".xhtml", ".shtml":
		return HTML
	case ".docx", ".docm", ".dotx":
		return DOCX
	case ".odt", ".ott", ".fodt":
		return ODT
	case ".xml", ".tei":
		return XML
	}
	return ""
}

// File reads the named file with the zero [Reader].
func File(name string, lang language.Tag) (*corpus.Document, error) {
	return Reader{}.File(name, lang)
}

// A Reader reads documents. Its zero value works.
type Reader struct {
	// Format is the format of every file. If it is empty, the extension of the
	// name decides, and failing that the first bytes; the last resort is Text.
	Format Format

	// Encoding names the encoding of files that are neither UTF-8 nor UTF-16
	// with a byte order mark, such as "windows-1252", "koi8-r" or "shift_jis".
	// It overrides what an HTML or XML file declares. Bytes that cannot be
	// decoded are an error that wraps [corpus.ErrEncoding].
	Encoding string

	// Verbatim keeps every character of plain text that is not white space, in
	// its order. Without it, the frames of tables and the underlines of headings
	// go, a cell of several lines is put together, a word that a line break
	// divides loses its hyphen, and page numbers and running headers move to the
	// end of a paragraph that they interrupt.
	Verbatim bool
}

// File reads the named file, which is decompressed if its name ends in ".gz".
func (r Reader) File(name string, lang language.Tag) (*corpus.Document, error) {
	f, err := corpus.Open(name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return r.Read(f, name, lang)
}

// FS is like [Reader.File] for a file in fsys.
func (r Reader) FS(fsys fs.FS, name string, lang language.Tag) (*corpus.Document, error) {
	f, err := textio.OpenFS(fsys, name)
	if err != nil {
		return nil, corpus.InFile(name, err)
	}
	defer f.Close()
	return r.Read(f, name, lang)
}

// Read reads one document from in. The name, which may be empty, gives the
// format and the document's ID, and appears in errors. If lang is language.Und,
// the document gets the language that the file declares, if any.
//
// The document has sentences only where the file marks them.
func (r Reader) Read(in io.Reader, name string, lang language.Tag) (*corpus.Document, error) {
	doc, err := r.read(in, name)
	if err != nil {
		if name == "" {
			return nil, err
		}
		return nil, corpus.InFile(name, err)
	}
	doc.ID = name
	if lang != language.Und {
		doc.Lang = lang
	}
	return doc, nil
}

func (r Reader) read(in io.Reader, name string) (*corpus.Document, error) {
	data, err := readAll(in)
	if err != nil {
		return nil, err
	}
	if err := refuseForeign(data); err != nil {
		return nil, err
	}
	format := r.Format
	if format == "" {
		format = FormatOf(name)
	}
	if format == "" {
		format = sniff(data)
	}
	switch format {
	case Text, Lines, Markdown, HTML:
		if isZip(data) {
			return nil, errors.New("a ZIP archive, not text; if it is a DOCX or ODT file, give it that extension")
		}
	case DOCX, ODT:
		if sniff(data) == XML { // the flat forms
			return readXML(data, r.Encoding)
		}
		return readArchive(data)
	case XML:
		return readXML(data, r.Encoding)
	default:
		return nil, fmt.Errorf("unknown format %q; use text, lines, markdown, html, docx, odt or xml", format)
	}
	text, err := decode(data, r.Encoding, format)
	if err != nil {
		return nil, err
	}
	switch format {
	case Lines:
		return corpus.NewDocument(language.Und, splitLines(text)), nil
	case HTML:
		return readHTML(text)
	case Markdown:
		return readMarkdown(text)
	}
	return readText(text, r.Verbatim), nil
}

// refuseForeign explains what to do with files that are often taken for documents.
func refuseForeign(data string) error {
	switch {
	case strings.HasPrefix(data, "%PDF-"):
		return errors.New("a PDF file; convert it with pdftotext first")
	case strings.HasPrefix(data, `{\rtf`):
		return errors.New("an RTF file; save it as DOCX or ODT first")
	case strings.HasPrefix(data, "\xD0\xCF\x11\xE0"):
		return errors.New("an old or password-protected Office file; save it as DOCX without a password first")
	case strings.HasPrefix(data, "\x1F\x8B"):
		return errors.New("gzip data; decompress it, or give the file a name that ends in .gz")
	}
	return nil
}

// sniff tells the format of a file from its first bytes.
func sniff(data string) Format {
	head := data[:min(len(data), 1024)]
	if isZip(head) {
		return DOCX // The archive's contents decide between DOCX and ODT.
	}
	// Dropping NUL and byte order marks, which in UTF-16 count as U+FFFD, lays bare the ASCII.
	head = strings.ToLower(strings.TrimLeft(strings.ReplaceAll(head, "\x00", ""), "\uFFFD\uFEFF \t\r\n"))
	switch {
	case !strings.HasPrefix(head, "<"):
	case strings.Contains(head, "<html"), strings.HasPrefix(head, "<!doctype html"):
		return HTML
	case strings.HasPrefix(head, "<?xml"), strings.HasPrefix(head, "<tei"):
		return XML
	}
	return Text
}

func isZip(data string) bool { return strings.HasPrefix(data, "PK\x03\x04") }

// splitLines cuts text at LF. A final LF starts no line.
func splitLines(text string) []string {
	if text == "" {
		return nil
	}
	return strings.Split(strings.TrimSuffix(text, "\n"), "\n")
}

// declaredLanguage returns the language that a file states, or language.Und.
func declaredLanguage(code string) language.Tag {
	tag, err := language.Parse(strings.TrimSpace(code))
	if err != nil {
		return language.Und
	}
	return tag
}
