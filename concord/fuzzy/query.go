package fuzzy

import (
	"fmt"
	"math/bits"
	"sync"

	"github.com/bitext/bitext/concord/internal/store"
	"github.com/bitext/bitext/corpus"
)

// A query is a text that is ready to be compared with the segments of one side.
// Its distinct words are numbered from 1, as symbols; 0 stands for any other
// word of the side.
type query struct {
	side, other *store.Side
	text        string
	spans       []corpus.Span
	symbols     []uint16 // of each token; unknown if the side does not have it
	words       []int32  // the key of each symbol but 0
	terms       []int32  // of each token that the side has
	numbers     bool
	*scratch
}

const unknown = maxTokens + 1

// scratch is the memory that one query passes on to the next.
type scratch struct {
	symbolOf []uint16 // by key; all 0 between queries
	equal    []uint64 // for each symbol, the places where the text has it
	columns  []column
	tokens   []int32
	counts   counter
}

var scratches sync.Pool

func newQuery(side, other *store.Side, text string, numbers bool) (*query, error) {
	q := &query{side: side, other: other, text: text, numbers: numbers}
	for span := range side.Segment(text) {
		if q.spans = append(q.spans, span); len(q.spans) > maxTokens {
			return nil, fmt.Errorf("fuzzy: %w: the text has more than %d tokens; match one sentence at a time", corpus.ErrTooLarge, maxTokens)
		}
	}
	if q.scratch, _ = scratches.Get().(*scratch); q.scratch == nil {
		q.scratch = new(scratch)
	}
	if len(q.symbolOf) < len(side.Keys) {
		q.symbolOf = make([]uint16, len(side.Keys)+len(side.Keys)/8)
	}
	for _, span := range q.spans {
		q.symbols = append(q.symbols, q.addToken(span.Of(text)))
	}
	blocks := (len(q.spans) + 63) / 64
	q.equal = append(q.equal[:0], make([]uint64, (len(q.words)+1)*blocks)...)
	q.columns = append(q.columns[:0], make([]column, blocks)...)
	for i, symbol := range q.symbols {
		if symbol != unknown {
			q.equal[int(symbol)*blocks+i/64] |= 1 << (i % 64)
		}
	}
	return q, nil
}

func (q *query) addToken(token string) (symbol uint16) {
	word, term := int32(store.Numbers), int32(store.Numbers)
	if !q.numbers || !store.IsNumber(token) {
		word, term = q.side.Key(store.Word(token)), q.side.Key(store.Term(token))
	}
	if word < 0 || term < 0 || len(q.side.Keys) == 0 {
		return unknown
	}
	if q.symbolOf[word] == 0 {
		q.words = append(q.words, word)
		q.symbolOf[word] = uint16(len(q.words))
	}
	q.terms = append(q.terms, term)
	return q.symbolOf[word]
}

func (q *query) release() {
	for _, word := range q.words {
		q.symbolOf[word] = 0
	}
	scratches.Put(q.scratch)
}

// stored returns the symbols of a segment, which last until the next call.
func (q *query) stored(pair int) []int32 {
	q.tokens = q.side.Tokens(q.tokens[:0], pair)
	words, symbolOf := q.side.Words, q.symbolOf
	for i, form := range q.tokens {
		word := words[form]
		if q.numbers && store.IsNumber(q.side.Forms[form].Text()) {
			word = store.Numbers
		}
		q.tokens[i] = int32(symbolOf[word])
	}
	return q.tokens
}

// A column is 64 rows of the table of distances, as the rows that are one more
// and one less than the row above.
type column struct{ plus, minus uint64 }

// distance returns the edit distance between the text and the symbols of a segment.
func (q *query) distance(stored []int32) int {
	n, blocks := len(q.spans), len(q.columns)
	if blocks == 1 {
		return q.shortDistance(stored)
	}
	for b := range q.columns {
		q.columns[b] = column{plus: ^uint64(0)}
	}
	distance, top := n, uint(n-1)%64
	for _, symbol := range stored {
		var ph, mh uint64 = 1 << 63, 0 // Their top bits carry into the next block.
		for b, eq := range q.equal[int(symbol)*blocks:][:blocks] {
			c, carryPlus, carryMinus := &q.columns[b], ph>>63, mh>>63
			xv := eq | c.minus
			eq |= carryMinus
			xh := ((eq & c.plus) + c.plus) ^ c.plus | eq
			ph, mh = c.minus|^(xh|c.plus), c.plus&xh
			p, m := ph<<1|carryPlus, mh<<1|carryMinus
			c.plus, c.minus = m|^(xv|p), p&xv
		}
		distance += int(ph>>top&1) - int(mh>>top&1)
	}
	return distance
}

// shortDistance is distance for a text of one block, which stays in registers.
func (q *query) shortDistance(stored []int32) int {
	plus, minus := ^uint64(0), uint64(0)
	for _, symbol := range stored {
		eq := q.equal[symbol]
		xv, xh := eq|minus, ((eq&plus)+plus)^plus|eq
		p, m := (minus|^(xh|plus))<<1|1, (plus&xh)<<1
		plus, minus = m|^(xv|p), p&xv
	}
	unused := 64 - len(q.spans)
	return len(stored) + bits.OnesCount64(plus<<unused) - bits.OnesCount64(minus<<unused)
}
