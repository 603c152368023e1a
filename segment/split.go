package segment

import "github.com/bitext/bitext/corpus"

// Split fills doc.Sentences with the pieces that s finds in each block, and in
// any text between blocks. Sentences that doc has already, as from the marks in
// a TEI file, stay as they are; set doc.Sentences to nil to split afresh.
//
// The segmenter of [Sentences] learns from the whole document, not block by block.
func Split(doc *corpus.Document, s Segmenter) {
	if l, ok := s.(learner); ok {
		s = l.learn(doc.Text)
	}
	var sentences []corpus.Span
	blocks, done := doc.Blocks, 0
	cutTo := func(end int) {
		if end = min(end, len(doc.Text)); end <= done {
			return
		}
		if start, _ := skipSpace(doc.Text[:end], done); start < end {
			for p := range s.Segment(doc.Text[start:end]) {
				sentences = append(sentences, corpus.Span{Start: start + p.Start, End: start + p.End})
			}
		}
		done = end
	}
	cutBlocksTo := func(end int) {
		for ; len(blocks) > 0 && blocks[0].Start < end; blocks = blocks[1:] {
			cutTo(blocks[0].Start)
			if blocks[0].End > end {
				break
			}
			cutTo(blocks[0].End)
		}
		cutTo(end)
	}
	for _, marked := range doc.Sentences {
		cutBlocksTo(marked.Start)
		sentences = append(sentences, marked)
		done = max(done, marked.End)
	}
	cutBlocksTo(len(doc.Text))
	doc.Sentences = sentences
}

// A learner is a Segmenter that does better on the parts of a text once it has
// seen the whole. The Segmenter that learn returns is for one goroutine.
type learner interface {
	learn(text string) Segmenter
}
