package capture

import (
	"strings"

	"github.com/bitext/bitext/corpus"
)

// A role is what a block is.
type role struct {
	kind  corpus.BlockKind
	level int
}

// A builder makes a document from runs of text and the edges of blocks and
// sentences. The document's text has a blank line between blocks.
type builder struct {
	role      // of the block in progress
	text      strings.Builder
	blocks    []corpus.Block
	sentences []corpus.Span

	run        []byte // text since the last edge
	inBlock    bool   // the last of blocks is still growing
	inSentence bool   // run is inside a sentence mark
	spaced     bool   // white space came after the last run
}

func (b *builder) write(s string) { b.run = append(b.run, s...) }

// add appends a whole block.
func (b *builder) add(r role, text string) {
	b.endBlock()
	b.role = r
	b.put(text)
	b.inBlock = false
}

// hardBreak stands for a line break that the writer has forced.
const hardBreak = "\v"

// addLines adds a paragraph as a block for each of its lines, but keeps together
// the lines of a sentence.
func (b *builder) addLines(r role, text string) {
	b.endBlock()
	b.role = r
	for line := range strings.SplitSeq(text, hardBreak) {
		if b.goesOn(line) && strings.TrimSpace(line) != "" {
			b.write("\n")
		} else {
			b.endBlock()
		}
		b.write(line)
	}
	b.endBlock()
}

// goesOn reports whether the sentence in progress plainly goes on in next, past a forced line break.
func (b *builder) goesOn(next string) bool {
	tail := strings.TrimSpace(string(b.run[max(0, len(b.run)-200):]))
	return strings.Count(tail, " ") >= 2 && !isClosed(tail) && runsOn(tail, strings.TrimSpace(next))
}

// endBlock ends the block in progress. The next has the same role unless the caller sets another.
func (b *builder) endBlock() {
	b.flush()
	b.inBlock = false
}

// markSentence starts or ends a sentence that the file marks.
func (b *builder) markSentence(start bool) {
	b.flush()
	b.inSentence = start
}

func (b *builder) flush() {
	if len(b.run) > 0 {
		b.put(string(b.run))
		b.run = b.run[:0]
	}
}

// put appends the text between two edges.
func (b *builder) put(raw string) {
	s := corpus.Collapse(raw)
	if s == "" {
		b.spaced = b.spaced || raw != ""
		return
	}
	switch {
	case !b.inBlock:
		if b.text.Len() > 0 {
			b.text.WriteString("\n\n")
		}
		b.blocks = append(b.blocks, corpus.Block{Span: corpus.Span{Start: b.text.Len()}, Kind: b.kind, Level: b.level})
		b.inBlock = true
	case b.spaced || raw[0] != s[0] || b.inSentence:
		b.text.WriteByte('\n')
	}
	start := b.text.Len()
	b.text.WriteString(s)
	b.spaced = raw[len(raw)-1] != s[len(s)-1]
	b.blocks[len(b.blocks)-1].End = b.text.Len()
	if b.inSentence {
		b.sentences = append(b.sentences, corpus.Span{Start: start, End: b.text.Len()})
	}
}

func (b *builder) document() *corpus.Document {
	b.endBlock()
	return &corpus.Document{Text: b.text.String(), Blocks: b.blocks, Sentences: b.sentences}
}
