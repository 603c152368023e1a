package gold

import (
	"os"
	"path/filepath"
	"strings"
	"unicode"
)

// A SplitText is running text with known sentence boundaries.
type SplitText struct {
	Lang, Text string
	// ends has the kind of each boundary, by the number of bytes before it that are not white space.
	ends map[int]boundary
}

type boundary uint8

const (
	punctuated boundary = iota + 1
	unscored            // at the end of a paragraph, or with no stop before it
)

// ReadSplitTexts reads the files LANG.txt of a folder, which have a sentence a
// line and an empty line between paragraphs.
func ReadSplitTexts(dir string) ([]SplitText, error) {
	names, err := filepath.Glob(filepath.Join(dir, "*.txt"))
	var texts []SplitText
	for _, name := range names {
		data, err := os.ReadFile(name)
		if err != nil {
			return nil, err
		}
		t := SplitText{Lang: strings.TrimSuffix(filepath.Base(name), ".txt"), ends: map[int]boundary{}}
		glue, at := " ", 0
		if t.Lang == "zh" || t.Lang == "ja" {
			glue = ""
		}
		var paragraphs []string
		for paragraph := range strings.SplitSeq(strings.TrimSpace(string(data)), "\n\n") {
			sentences := strings.Split(paragraph, "\n")
			for _, s := range sentences {
				at += visible(s)
				if t.ends[at] = unscored; endsInStop(s) {
					t.ends[at] = punctuated
				}
			}
			t.ends[at], paragraphs = unscored, append(paragraphs, strings.Join(sentences, glue))
		}
		t.Text = strings.Join(paragraphs, "\n\n") + "\n"
		texts = append(texts, t)
	}
	return texts, err
}

func visible(s string) int { return len(strings.Join(strings.Fields(s), "")) }

func endsInStop(s string) bool {
	s = strings.TrimRightFunc(s, func(r rune) bool {
		return r == '"' || r == '\'' || unicode.In(r, unicode.White_Space, unicode.Pe, unicode.Pf, unicode.Pi)
	})
	return strings.TrimRight(s, ".!?…。．｡！？؟۔।॥") != s
}

// F1 scores the given sentences of t.Text, in percent, on the boundaries that
// come after a stop and within a paragraph.
func (t SplitText) F1(sentences []string) float64 {
	var at, right, found, wanted int
	for _, s := range sentences {
		n := visible(s)
		if at += n; n > 0 && t.ends[at] != unscored {
			if found++; t.ends[at] == punctuated {
				right++
			}
		}
	}
	for _, kind := range t.ends {
		if kind == punctuated {
			wanted++
		}
	}
	return 200 * float64(right) / float64(found+wanted)
}
