package capture_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/language"

	"github.com/bitext/bitext/corpus/capture"
	"github.com/bitext/bitext/internal/gold"
)

func TestManualsLoseNoText(t *testing.T) {
	for _, name := range must(filepath.Glob(gold.Path(t, "documents", "*text", "*.txt"))) {
		text := string(must(os.ReadFile(name)))
		if strings.HasSuffix(name, ".ru.txt") {
			text = must(charmap.KOI8R.NewDecoder().String(text))
		}
		checkVerbatim(t, text)
		balance := map[rune]int{}
		for _, r := range text {
			balance[r]++
		}
		for _, r := range must(read(name, text)).Text {
			balance[r]--
		}
		for r, n := range balance {
			frame := strings.ContainsRune("|+-=#\u00AD", r) || r >= 0x2500 && r <= 0x257F
			if n != 0 && !unicode.IsSpace(r) && (n < 0 || !frame) {
				t.Errorf("%s loses %q %d times", name, r, n)
			}
		}
	}
}

func TestSamplesRead(t *testing.T) {
	for pattern, marked := range map[string]bool{"docx/*.docx": false, "xces/RF/*/en/*.xml": true, "xces/gz/*/*.gz": true, "intertext/*-00.xml": true} {
		names := must(filepath.Glob(gold.Path(t, "formats", pattern)))
		for _, name := range names {
			if doc := must(capture.File(name, language.Und)); len(doc.Text) < 100 || len(doc.Sentences) > 0 != marked {
				t.Errorf("%s: %d bytes, %d sentences", name, len(doc.Text), len(doc.Sentences))
			}
		}
		if len(names) == 0 {
			t.Errorf("no file matches %s", pattern)
		}
	}
}

func BenchmarkRead(b *testing.B) {
	for _, name := range []string{"text/install.en.txt", "text/install.ja.txt", "pdftotext/install.de.txt", "site/en/ch06s03.html"} {
		data := string(must(os.ReadFile(gold.Path(b, "documents", name))))
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(data)))
			for b.Loop() {
				must(read(name, data))
			}
		})
	}
}
