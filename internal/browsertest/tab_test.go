package browsertest

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// patience is how long a page may take to reach a state on a busy machine.
const patience = 30 * time.Second

// A tab is one page in a browser of its own. An uncaught exception, a breach of
// the page's security policy or a request to another server fails the test.
type tab struct {
	*testing.T
	ctx       context.Context
	downloads string
}

func open(t *testing.T, address string) *tab {
	t.Helper()
	if chromium == "" {
		t.Skip("put chromium on PATH, or name it in $CHROMIUM, to run this test")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(chromium), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.StartTimeout(2*patience))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox) // Chromium does not start as root otherwise.
	}
	ctx, cancel := context.WithTimeout(context.Background(), 10*patience)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	check(t, chromedp.Listen(ctx, func(event any) {
		switch e := event.(type) {
		case *runtime.EventExceptionThrown:
			t.Errorf("exception: %s %s", e.ExceptionDetails.Text, e.ExceptionDetails.Exception.Description)
		case *log.EventEntryAdded:
			if e.Entry.Source == "security" {
				t.Errorf("security: %s", e.Entry.Text)
			}
		case *network.EventRequestWillBeSent:
			if url := e.Request.URL; strings.HasPrefix(url, "http") && !strings.HasPrefix(url, "http://127.0.0.1:") {
				t.Errorf("the page asks for %s", url)
			}
		}
	}))
	b := &tab{t, ctx, t.TempDir()}
	_, err := chromedp.CallBrowser(ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: b.downloads})
	check(t, err)
	b.do(chromedp.EmulateViewport(1100, 640), chromedp.Navigate(address))
	return b
}

func (b *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	check(b.T, chromedp.Do(ctx, steps...))
}

func (b *tab) press(keys string) {
	b.Helper()
	b.do(chromedp.KeyEvent(keys))
}

func (b *tab) click(selector string) {
	b.Helper()
	b.do(chromedp.Click(chromedp.CSS(selector)))
}

func (b *tab) eval(expression string) (string, error) {
	return chromedp.Run(b.ctx, chromedp.Evaluate[string]("String("+expression+")"))
}

// await waits until a JavaScript expression, as a string, is want.
func (b *tab) await(expression, want string) {
	b.Helper()
	for end := time.Now().Add(patience); ; time.Sleep(20 * time.Millisecond) {
		got, err := b.eval(expression)
		if err == nil && got == want {
			return
		}
		if time.Now().After(end) {
			b.Fatalf("%s\n got %q, %v\nwant %q", expression, got, err, want)
		}
	}
}

// each returns an expression for a function of the elements that a selector finds, joined by bars.
func each(selector, function string) string {
	return fmt.Sprintf("[...document.querySelectorAll(%q)].map(%s).join('|')", selector, function)
}

// shows waits until the elements that a selector finds have these texts, joined by bars.
func (b *tab) shows(selector, want string) {
	b.Helper()
	b.await(each(selector, "e => e.textContent"), want)
}

// downloaded waits for a file, and returns its text.
func (b *tab) downloaded(name string) string {
	b.Helper()
	for end := time.Now().Add(patience); ; time.Sleep(20 * time.Millisecond) {
		if data, err := os.ReadFile(filepath.Join(b.downloads, name)); len(data) > 0 {
			return string(data)
		} else if time.Now().After(end) {
			b.Fatalf("%s is not downloaded: %v", name, err)
		}
	}
}

// fitsAPhone checks that a narrow window needs no sideways scrolling.
func (b *tab) fitsAPhone(name string) {
	b.Helper()
	b.do(chromedp.EmulateViewport(380, 640))
	b.await("innerWidth === 380 && document.documentElement.scrollWidth <= innerWidth", "true")
	b.shoot(name + "-phone")
}

// shoot saves a screenshot if -shots is given.
func (b *tab) shoot(name string) {
	b.Helper()
	if *shots != "" {
		png, err := chromedp.Run(b.ctx, chromedp.CaptureScreenshot())
		check(b.T, err)
		check(b.T, os.WriteFile(filepath.Join(*shots, name+".png"), png, 0o666))
	}
}
