package browsertest

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// shapes waits until the beads have these shapes; a pinned one ends in a star.
func (b *tab) shapes(want string) {
	b.Helper()
	b.await(each("#rows .row", `e => e.children[1].children.length + ":" + e.children[2].children.length +
		(e.dataset.state === "pinned" ? "*" : "")`), want)
}

const selectedNumber = "[aria-selected=true] > :first-child"

func TestReviewEditsSavesAndResumes(t *testing.T) {
	session := filepath.Join(t.TempDir(), "session.json")
	address, stop := serve(t, "review", "--src", "en", "--tgt", "he", "--lines", "--session", session,
		"--beads", file(t, "beads", "[0]:[0]\n[1]:[1]\n[2]:[2]\n[3]:[3]\n"),
		file(t, "en.txt", "One.\nTwo.\nThree.\n"+markup+"\n"), file(t, "he.txt", "ISO אחת ועוד אחת.\nשתיים.\nשלוש.\nארבע.\n"))
	b := open(t, address)
	b.shapes("1:1|1:1|1:1|1:1")
	b.shows("#rows .row:last-child span", markup+"|ארבע.")
	b.await("document.images.length", "0")
	b.await(each("#rows .row:first-child p", "e => getComputedStyle(e).direction"), "ltr|rtl")

	b.press(kb.ArrowDown + "m")
	b.shapes("1:1|2:2*|1:1")
	b.press("4")
	b.shapes("1:1|2:1*|1:2")
	b.press("u")
	b.shapes("1:1|2:2*|1:1")
	b.click("#split")
	b.shapes("1:1|1:1*|1:1|1:1")
	b.press("u" + kb.Home + "p" + kb.End + "pr")
	b.shows("#message", "Realigned between the pins.")
	b.shapes("1:1*|2:2*|1:1*")

	b.do(chromedp.SetValue(chromedp.CSS("select"), "beads"))
	b.click("#export")
	if got := b.downloaded("aligned.beads"); strings.Count(got, "\n") != 3 || !strings.Contains(got, "[1, 2]:[1, 2]") {
		t.Errorf("exported\n%s", got)
	}
	b.press("v")
	b.shows("#message", "Saved.")
	b.press("p") // This one is saved by the interrupt.
	b.shapes("1:1*|2:2*|1:1")
	stop()
	b.press("p")
	b.shows("#message", "The command has stopped. Run it again to go on.")

	address, _ = serve(t, "review", session)
	b.do(chromedp.Navigate(address))
	b.shapes("1:1*|2:2*|1:1")
}

func TestReviewMovesThroughALongText(t *testing.T) {
	var text, beads strings.Builder
	for i := range 700 {
		fmt.Fprintf(&text, "Line %d.\n", i+1)
		confidence := 0.99
		if i == 19 || i == 499 {
			confidence = 0.3
		}
		fmt.Fprintf(&beads, "[%d]:[%d]:%g\n", i, i, confidence)
	}
	address, _ := serve(t, "review", "--src", "en", "--tgt", "de", "--lines", "--session", filepath.Join(t.TempDir(), "session.json"),
		"--beads", file(t, "beads", beads.String()), file(t, "en.txt", text.String()), file(t, "de.txt", text.String()))
	b := open(t, address+"#150")
	b.shows(selectedNumber, "150")
	b.press("n")
	b.shows("[aria-selected=true][data-state=doubtful] i", "500|30%")
	b.press("n")
	b.shows(selectedNumber, "20")
	b.press(kb.End + "k")
	b.shows(selectedNumber, "699")
	b.do(chromedp.Reload())
	b.shows("[aria-selected=true] span", "Line 699.|Line 699.")
	b.press(kb.Home + kb.PageDown)
	b.shows(selectedNumber, "11")
	b.await(each("[aria-selected=true]", `e => e.getBoundingClientRect().top >= document.querySelector("header").offsetHeight &&
		e.getBoundingClientRect().bottom <= innerHeight`), "true")
}

func TestReviewOfTheSample(t *testing.T) {
	const sample = "../../examples/bitext/sample/"
	address, _ := serve(t, "review", "--src", "en", "--tgt", "de", "--session", filepath.Join(t.TempDir(), "session.json"),
		sample+"mill.en.txt", sample+"mill.de.txt")
	b := open(t, address+"#19")
	b.shows(selectedNumber, "19")
	b.press("pjjj")
	b.shows("[data-state=pinned] > :first-child, "+selectedNumber, "19|22")
	b.shoot("review")
	b.fitsAPhone("review")
}
