package main

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/term"
)

func isTerminal(w io.Writer) bool {
	f, ok := w.(*os.File)
	return ok && term.IsTerminal(int(f.Fd()))
}

// terminalWidth returns the number of columns of w, or 100 if it is no terminal.
func terminalWidth(w io.Writer) int {
	if f, ok := w.(*os.File); ok {
		if width, _, err := term.GetSize(int(f.Fd())); err == nil && width > 0 {
			return width
		}
	}
	return 100
}

// colored reports whether w may be sent colours.
func colored(w io.Writer) bool {
	return isTerminal(w) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
}

// printable replaces the control characters of s other than tab and newline,
// so that users' text cannot command a terminal.
func printable(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return utf8.RuneError
		}
		return r
	}, s)
}

// A terminalWriter passes on only printable text.
type terminalWriter struct {
	w       io.Writer
	partial []byte // the start of a character that the last write cut
}

func (t *terminalWriter) Write(p []byte) (int, error) {
	text := append(t.partial, p...)
	end := len(text)
	for i := max(0, end-utf8.UTFMax+1); i < end; i++ {
		if !utf8.FullRune(text[i:]) {
			end = i
		}
	}
	t.partial = append([]byte(nil), text[end:]...)
	_, err := io.WriteString(t.w, printable(strings.ReplaceAll(string(text[:end]), "\r\n", "\n")))
	return len(p), err
}

// notef prints one message or summary on standard error.
func (a *app) notef(format string, args ...any) {
	fmt.Fprintln(a.stderr, printable(fmt.Sprintf(format, args...)))
}

// progress returns a function for the Progress fields of the library, and one
// that ends the display. Work that takes under half a second shows nothing. A
// terminal gets a bar, and a log a line every ten seconds. A total of 0 is unknown.
func (a *app) progress(label string) (report func(done, total int), finish func()) {
	const barWidth = 30
	bar := isTerminal(a.stderr)
	first, every := 10*time.Second, 10*time.Second
	if bar {
		first, every = 500*time.Millisecond, 100*time.Millisecond
	}
	var mu sync.Mutex
	next, drawn := time.Now().Add(first), false
	report = func(done, total int) {
		mu.Lock()
		defer mu.Unlock()
		if time.Now().Before(next) {
			return
		}
		next = time.Now().Add(every)
		state := fmt.Sprint(done)
		if total > 0 {
			share := min(1, float64(done)/float64(total))
			state = fmt.Sprintf("%.0f%%", 100*share)
			if bar {
				state = fmt.Sprintf("[%-*s] %s", barWidth, strings.Repeat("=", int(share*barWidth)), state)
			}
		}
		if drawn = bar; bar {
			fmt.Fprintf(a.stderr, "\r\x1b[K%s %s", label, state)
		} else {
			a.notef("%s: %s", label, state)
		}
	}
	finish = func() {
		mu.Lock()
		defer mu.Unlock()
		if drawn {
			fmt.Fprint(a.stderr, "\r\x1b[K")
			drawn = false
		}
	}
	return report, finish
}

// plural returns n with its noun, as in "1 pair" and "2 pairs".
func plural(n int, noun string) string {
	if n != 1 {
		if stem, ok := strings.CutSuffix(noun, "y"); ok {
			noun = stem + "ie"
		}
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
