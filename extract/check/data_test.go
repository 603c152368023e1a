package check_test

import (
	"os"
	"strings"
	"testing"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/extract/check"
	"github.com/bitext/bitext/internal/gold"
)

func news(tb testing.TB, lang string) []corpus.Pair {
	tb.Helper()
	open := func(lang string) *os.File {
		f, err := os.Open(gold.Path(tb, "scale", "ntrex."+lang))
		if err != nil {
			tb.Fatal(err)
		}
		tb.Cleanup(func() { f.Close() })
		return f
	}
	pairs, err := corpus.Collect(corpus.ReadLines(open("en"), open(lang)))
	if err != nil {
		tb.Fatal(err)
	}
	return pairs
}

// TestNews logs the figures of the documentation.
func TestNews(t *testing.T) {
	faults := []struct {
		name  string
		floor float64
		plant func(p *corpus.Pair) bool
	}{
		{"copied source", 0.99, func(p *corpus.Pair) bool { p.Tgt = p.Src; return true }},
		{"target cut to a fifth", 0.85, func(p *corpus.Pair) bool {
			runes := []rune(p.Tgt)
			p.Tgt = string(runes[:len(runes)/5])
			return true
		}},
		{"changed digit", 0.9, func(p *corpus.Pair) bool {
			at := strings.IndexAny(p.Tgt, "12345678")
			if at < 0 || !strings.Contains(p.Src, p.Tgt[at:at+1]) {
				return false
			}
			p.Tgt = p.Tgt[:at] + string(rune(p.Tgt[at]+1)) + p.Tgt[at+1:]
			return true
		}},
	}
	var pairs, dropped int
	var planted, found [3]int
	for _, lang := range strings.Fields("ar bg de es fi fr hi ja ko ru sr sr-Latn sv sw ta th tr zh") {
		all := news(t, lang)
		c := check.Cleaner{Filters: check.Defaults(language.English, language.MustParse(lang))}.Learn(all[:1000])
		before := dropped
		for _, p := range all {
			if pairs++; c.Check(p) != nil {
				dropped++
				continue
			}
			for k, fault := range faults {
				if q := p; fault.plant(&q) {
					if planted[k]++; c.Check(q) != nil {
						found[k]++
					}
				}
			}
		}
		if dropped-before > len(all)*15/1000 {
			t.Errorf("%s: %d of %d professional translations are dropped", lang, dropped-before, len(all))
		}
	}
	t.Logf("dropped: %d of %d", dropped, pairs)
	for k, fault := range faults {
		share := float64(found[k]) / float64(planted[k])
		if t.Logf("%s: %.1f%% of %d found", fault.name, 100*share, planted[k]); share < fault.floor {
			t.Errorf("%s: want at least %v", fault.name, fault.floor)
		}
	}
}

func BenchmarkClean(b *testing.B) {
	for _, lang := range []string{"de", "ru", "ja", "ta"} {
		b.Run(lang, func(b *testing.B) {
			pairs := corpus.Stream(news(b, lang))
			clean, _ := check.Cleaner{Filters: check.Defaults(language.English, language.MustParse(lang))}.Clean(pairs)
			for b.Loop() {
				for range clean {
				}
			}
		})
	}
}
