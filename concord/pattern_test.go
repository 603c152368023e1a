package concord_test

import (
	"context"
	"errors"
	"iter"
	"regexp"
	"strings"
	"testing"

	"github.com/bitext/bitext/concord"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/segment"
	"github.com/bitext/bitext/segment/morph"
)

func TestPatterns(t *testing.T) {
	for _, c := range []struct{ text, pattern, want string }{
		{"Take care. We TAKE  care!", "take care", "Take care|TAKE  care"},
		{"un e\u0301te\u0301 chaud", "ÉTÉ", "e\u0301te\u0301"},
		{"Die Straße", "strasse", "Straße"},
		{"de l’eau", "l'eau", "l’eau"},
		{"de l’eau", "eau", "eau"},
		{"the therapist", "the", "the"},
		{"an e-mail", "e-mail", "e-mail"},
		{"Why not? Why now", "why not?", "Why not?"},
		{"women, a woman", "wom?n", "women|woman"},
		{"takes, retake, taking", "tak*", "takes|taking"},
		{"take it into account", "take {0,3} account", "take it into account"},
		{"take it into account", "take * account", ""},
		{"took care, takes care", "(take|took) care", "took care"},
		{"Unable, able, incurable", "/(in|un).*able/", "Unable|incurable"},
		{"été ete", "/été/", "été"},
		{"NATO and Canada in 1949", "<UPPER>|<NB>", "NATO|1949"},
		{"NATO and Canada in 1949", "<FIRST> <LOWER>", "NATO and|Canada in"},
		{"a, b", "<!WORD>", ","},
		{"very very good, good", "very{1,} good", "very very good"},
		{"a b", "a (x|<E>) b", "a b"},
		// Prose can be pasted.
		{"see section 3(a) below", "section 3(a)", "section 3(a)"},
		{"1) open it", "1) open", "1) open"},
		{"this and/or that", "and/or", "and/or"},
		{"run /usr/bin/env now", "/usr/bin/env", "/usr/bin/env"},
		{"if a < b then", "a < b", "a < b"},
		{"file {0} is missing", "file {0} is", "file {0} is"},
		{`He said "yes" at once`, `said "yes" at`, `said "yes" at`},
		{`He said " yes " at once`, `" yes "`, `" yes "`},
		{`He said "yes and no" at once`, `said "yes and`, `said "yes and`},
		{`a 5" disk`, `5" disk`, `5" disk`},
		{"2 * (a|b)", `"2 * (a|b)"`, "2 * (a|b)"},
		{"x a|b", `a\|b`, "a|b"},
		{"他们昨天去了北京大学。", "北京", "北京"},
		{"他们昨天去了北京大学。", "去了 北京", "去了北京"},
		{"他们昨天去了北京大学。", "昨天*了", "昨天去了"},
		{"デジタルカメラを買った", "カメラを", "デジタルカメラを"},
		{"ｶﾒﾗを買った", "カメラ", "ｶﾒﾗ"},
		{"ฉันดื่มน้ำทุกวัน", "น้ำ", "น้ำ"},
		{"كَتَبَ الولد", "كتب", "كَتَبَ"},
	} {
		if got := found(t, indexOf(t, c.text), concord.Query{Text: c.pattern}); got != c.want {
			t.Errorf("%s in %q: got %q, want %q", c.pattern, c.text, got, c.want)
		}
	}
}

func TestTokenizedChineseMatchesAcrossWords(t *testing.T) {
	ix, err := concord.Indexer{Tokenized: true}.IndexPairs(t.Context(), corpus.Stream(pairsOf("他 在 北京 大学 读书", "北京大学 很 大")))
	check(t, err)
	for _, pattern := range []string{"北京大学", "北京 大学"} {
		if got, want := found(t, ix, concord.Query{Text: pattern}), "北京 大学|北京大学"; got != want {
			t.Errorf("%s: got %q, want %q", pattern, got, want)
		}
	}
}

// A regexpSegmenter is a tokeniser that an index cannot name.
type regexpSegmenter struct{ *regexp.Regexp }

func (r regexpSegmenter) Segment(text string) iter.Seq[corpus.Span] {
	return func(yield func(corpus.Span) bool) {
		for _, at := range r.FindAllStringIndex(text, -1) {
			if !yield(corpus.Span{Start: at[0], End: at[1]}) {
				return
			}
		}
	}
}

func TestCallersOwnTokenizer(t *testing.T) {
	own := regexpSegmenter{regexp.MustCompile(`New York|[\pL-]+|\S`)}
	b, err := segment.Bitext(corpus.Stream(pairsOf("An e-mail from New York.")), own, own)
	check(t, err)
	ix, err := concord.Indexer{}.Index(t.Context(), b, nil)
	check(t, err)
	ix = reloaded(t, ix)
	for range 2 {
		for _, phrase := range []string{"e-mail from", "from New York."} {
			if got := found(t, ix, concord.Query{Text: phrase}); got != phrase {
				t.Errorf("%s: got %q", phrase, got)
			}
		}
		ix.SetSegmenters(own, own)
	}
}

func analyzedIndex(t testing.TB) *concord.Index {
	d, err := morph.ReadDELAF(strings.NewReader(`the,.DET
red,.A
old,.A
rise,.V:W:P1s
rises,rise.V:P3s
rose,rise.V:I3s
rose,.N+Conc:s
roses,rose.N+Conc:p
price,.N:s
girl,.N+Conc+Hum:s
climb,.V:W
climbs,climb.V:P3s`))
	check(t, err)
	b, err := segment.Bitext(corpus.Stream(pairsOf("The price rises", "The old red rose", "Roses rise", "the girl climbs slowly")), segment.Fields(), segment.Fields())
	check(t, err)
	ix, err := concord.Indexer{}.Index(t.Context(), b.Analyze(func(tokens []corpus.Token) {
		for i, token := range tokens {
			tokens[i].Analyses = d.Analyses(token.Form)
		}
	}, nil), nil)
	check(t, err)
	return reloaded(t, ix)
}

func TestLexicalMasks(t *testing.T) {
	ix := analyzedIndex(t)
	for pattern, want := range map[string]string{
		"<rise>":         "rises|rose|rise",
		"<rose>":         "rose|Roses",
		"<rise.N>":       "",
		"<rose,rise.V>":  "rose",
		"<V:P3>":         "rises|climbs",
		"<V:P3:I3>":      "rises|rose|climbs",
		"<N+Conc~Hum>":   "rose|Roses",
		"<DET> <A>* <N>": "The price|The old red rose|the girl",
		"<A> <N>":        "red rose",
		"<climb>+<girl>": "girl|climbs",
		"<!DIC>":         "slowly",
		"<N> <!V>":       "",
		"<slowly>":       "slowly",
	} {
		if got := found(t, ix, concord.Query{Text: pattern}); got != want {
			t.Errorf("%s: got %q, want %q", pattern, got, want)
		}
	}
}

func TestMasksMatchThePartsOfAToken(t *testing.T) {
	token := func(start, end int, lemma, pos string) corpus.Token {
		return corpus.Token{Span: corpus.Span{Start: start, End: end}, Form: lemma, Analyses: []corpus.Analysis{{Lemma: lemma, POS: pos}}}
	}
	var b corpus.Builder
	check(t, b.Add(corpus.Pair{Src: "du pain", Tgt: "bread"},
		[]corpus.Token{token(0, 2, "de", "PREP"), token(0, 2, "le", "DET"), token(3, 7, "pain", "N")}, []corpus.Token{token(0, 5, "bread", "N")}))
	ix, err := concord.Indexer{}.Index(t.Context(), b.Bitext(), [][]corpus.Link{{{Src: 2, Tgt: 0}}})
	check(t, err)
	for _, pattern := range []string{"<PREP> <DET> <N>", "<DET> <N>", "du pain"} {
		if got := found(t, ix, concord.Query{Text: pattern, Translation: "bread"}); got != "du pain" {
			t.Errorf("%s: got %q", pattern, got)
		}
	}
}

func TestExpansion(t *testing.T) {
	ix := analyzedIndex(t)
	synonyms := func(_ concord.Side, phrase string) []string {
		return map[string][]string{"go up": {"rise", "climb"}, "crimson": {"old red"}}[phrase]
	}
	for _, c := range []struct {
		query concord.Query
		want  string
	}{
		{concord.Query{Text: "price rise", Inflect: true}, "price rises"},
		{concord.Query{Text: "rises", Inflect: true}, "rises|rose|rise"},
		{concord.Query{Text: "Go up", Synonyms: synonyms}, "rise"},
		{concord.Query{Text: "girl go up", Synonyms: synonyms, Inflect: true}, "girl climbs"},
		{concord.Query{Text: "the crimson rose", Synonyms: synonyms}, "The old red rose"},
	} {
		if got := found(t, ix, c.query); got != c.want {
			t.Errorf("%s: got %q, want %q", c.query.Text, got, c.want)
		}
	}
}

func TestBadPatternsPointAtThePlace(t *testing.T) {
	plain, analyzed := indexOf(t, "a b"), analyzedIndex(t)
	for _, c := range []struct {
		ix      *concord.Index
		pattern string
		column  int
		want    string
	}{
		{plain, "é (a|b", 3, "not closed"},
		{plain, "a|b)", 4, "closes nothing"},
		{plain, "a|", 3, "word is missing"},
		{plain, "a <NB", 3, "no closing"},
		{plain, `a\`, 2, "backslash"},
		{plain, "a {3,1} b", 3, "above the second"},
		{plain, "a {0,999} b", 3, "up to 100"},
		{plain, "a /x[b/", 5, "regular expression"},
		{plain, "a /[ab]+", 3, "no closing"},
		{plain, "a <V>", 3, "lemmas or tags"},
		{plain, "a \xff", 3, "UTF-8"},
		{plain, strings.Repeat("a ", 5000), 1, "8192 bytes"},
		{plain, strings.Repeat("(", 60) + "a|b", 51, "nest"},
		{plain, "((a{1,100}){1,100}){1,100}", 1, "too long"},
		{plain, strings.Repeat("<NB> ", 65), 321, "up to 64"},
		{analyzed, "<V+>", 1, "code is missing"},
		{analyzed, "<~Hum>", 1, "needs a lemma"},
	} {
		_, err := c.ix.Search(t.Context(), concord.Query{Text: c.pattern})
		if e, ok := errors.AsType[*concord.QueryError](err); !ok || e.Column() != c.column || !strings.Contains(e.Error(), c.want) {
			t.Errorf("%.30s: got %v, want %q at column %d", c.pattern, err, c.want, c.column)
		}
	}
}

// A backtracking matcher would never finish these.
func TestAmbiguousPatternsFinish(t *testing.T) {
	ix := indexOf(t, "b "+strings.Repeat("a ", 20_000))
	for _, pattern := range []string{"((a*)*)* b", "(a|a a|<TOKEN>)* b", "b " + strings.Repeat("{0,20} a ", 10) + "b", "/(a*)*c/"} {
		want := ""
		if strings.HasSuffix(pattern, "* b") {
			want = "b"
		}
		if got := found(t, ix, concord.Query{Text: pattern}); got != want {
			t.Errorf("%s: got %.20q, want %q", pattern, got, want)
		}
	}
}

func FuzzPattern(f *testing.F) {
	for _, seed := range []string{"the {0,2} (rose|ris*)", `"a\"b" /r.+/ <V:P3>{1,2}`, "<rose,rise.V~X>+<!DIC>", "カメラ wom?n"} {
		f.Add(seed, uint8(0))
	}
	indexes := []*concord.Index{analyzedIndex(f), indexOf(f, `a"b デジタルカメラ woman`, "L’été, 3.5 (x)")}
	f.Fuzz(func(t *testing.T, pattern string, flags uint8) {
		q := concord.Query{Text: pattern, MatchCase: flags&1 > 0, MatchAccents: flags&2 > 0, Inflect: flags&4 > 0}
		for _, ix := range indexes {
			if _, err := ix.Search(context.Background(), q); err != nil {
				if e, ok := errors.AsType[*concord.QueryError](err); !ok || e.Column() > len(pattern)+1 {
					t.Fatalf("%q: %v", pattern, err)
				}
				continue
			}
			for _, hit := range hitsOf(t, ix, q) {
				if left, match, right := hit.KWIC(100); left+match+right != hit.Pair.Src {
					t.Fatalf("%q: bad hit %+v", pattern, hit)
				}
			}
		}
	})
}
