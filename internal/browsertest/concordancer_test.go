package browsertest

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const markup = `<img src=x onerror="document.title='run'"></script>`

// serveBanks serves a corpus in which the first two tokens of each side are linked in order.
func serveBanks(t *testing.T) (address string, stop func()) {
	rows := "😀 bank of the river\t😀 rive du fleuve\nthat bank " + markup + "\tcette berge " + markup + "\n"
	for i := range 28 {
		rows += fmt.Sprintf("the bank opens at %d\tla banque ouvre à %d\n", 40-i, 40-i)
	}
	return serve(t, "serve", "--src", "en", "--tgt", "fr", "--title", markup,
		"--links", file(t, "links", strings.Repeat("0-0 1-1\n", 30)), "--dict", file(t, "dict.tsv", "bank\ttalus\n"),
		"--synsets", file(t, "synsets.txt", "stream, river\n"), file(t, "banks.tsv", rows))
}

func TestSearchByKeyboard(t *testing.T) {
	address, _ := serveBanks(t)
	b := open(t, address)
	b.shows("#about", "30 pairs")
	b.await("document.activeElement.id", "q")
	b.shoot("start")
	b.press("Bank" + kb.Enter)
	b.shows("#status", "30 hits in 30 pairs")
	b.shows("#rows li:first-child mark", "bank|rive")
	b.shows("aside section:first-child a", "banque28|berge1|rive1")
	b.await("location.search", "?q=Bank")

	b.press(kb.Escape + "jj" + kb.Enter)
	b.shows(".around .number", "1|3|4")
	b.shoot("context")
	b.press("n")
	b.shows("#rows .number", "26|27|28|29|30")
	b.press("/")
	b.await("document.activeElement.id", "q")
	b.do(chromedp.SetValue(chromedp.CSS("#q"), "the (bank|shore"))
	b.press(kb.Enter)
	b.shows("#error mark", "(")
	b.shoot("error")
	b.await("history.back()", "undefined")
	b.shows("#rows .number", "26|27|28|29|30")
	b.await("document.getElementById('q').value", "Bank")
}

func TestChartFiltersAndExport(t *testing.T) {
	address, _ := serveBanks(t)
	b := open(t, address+"?q=bank")
	b.click("aside li:nth-child(2) a")
	b.shows("#status", "1 of 30 hits, translated as bergeShow all")
	b.do(chromedp.Reload())
	b.shows("#rows .pair p", "that bank "+markup+"|cette berge "+markup)
	b.shows("#title", markup)
	b.await("document.images.length + document.title", "0bank – "+markup)
	b.click("#export")
	if got := b.downloaded("concordance.tmx"); strings.Count(got, "</tu>") != 1 || !strings.Contains(got, "cette berge &lt;img") {
		t.Errorf("exported\n%s", got)
	}

	b.do(chromedp.Navigate(address + "?q=opens+at&order=right&contains=/1[34]/"))
	b.shows(".kwic .line", "the bank opens at 13|the bank opens at 14")
	b.do(chromedp.Navigate(address + "?q=stream&synonyms=1"))
	b.shows("#rows mark", "river")
	b.click(".chips a[title='Leave it out']")
	b.shows("#rows mark", "")
}

func TestFuzzyMatchAndLexicon(t *testing.T) {
	address, stop := serveBanks(t)
	b := open(t, address+"?tab=match&top=1&numbers=1")
	b.shows("#go", "Match")
	b.await("document.activeElement.id", "q")
	b.press("the shop opens at 9" + kb.Enter)
	b.shows(".percent, del, ins, .match .other", "80%|bank|shop|40|9|la banque ouvre à 9")

	b.click("[data-tab=lexicon]")
	b.shows("#status", "No translation is known.")
	b.do(chromedp.Navigate(address + "?tab=lexicon&q=bank"))
	b.shows("aside bdi", "talus|banque|berge|rive")
	b.shoot("lexicon")

	stop()
	b.click("#go")
	b.shows("#error", "The server cannot be reached.")
}

func TestRightToLeftUnderAPrefix(t *testing.T) {
	address, _ := serve(t, "serve", "--src", "ar", "--tgt", "en", "--links", file(t, "links", "2-3\n1-1\n"),
		file(t, "water.tsv", "ISO تختبر الماء كل يوم.\tISO tests the water every day.\nاشرب الماء البارد!\tDrink water cold!\n"))
	backend, err := url.Parse(address)
	check(t, err)
	front := httptest.NewServer(http.StripPrefix("/tools/memory", httputil.NewSingleHostReverseProxy(backend)))
	defer front.Close()

	b := open(t, front.URL+"/tools/memory/?q="+url.QueryEscape("الماء"))
	b.shows("#rows mark", "الماء|water|الماء|water")
	b.await(each("#rows p", "e => getComputedStyle(e).direction"), "rtl|ltr|rtl|ltr")
	b.shoot("rtl")
	b.do(chromedp.Navigate(front.URL + "/tools/memory/?order=left&q=" + url.QueryEscape("الماء")))
	b.await(each(".line", "e => e.firstChild.offsetLeft > e.lastChild.offsetLeft"), "true|true")
	b.shoot("rtl-kwic")
}

func TestDemoMemory(t *testing.T) {
	dir := t.TempDir()
	check(t, exec.Command(command, "demo", "-o", dir).Run())
	address, _ := serve(t, "serve", filepath.Join(dir, "mill.tmx"))
	b := open(t, address+"?tab=match&min=50&numbers=1&q="+url.QueryEscape("Fill the hopper with at least 15 kg of dry rye."))
	b.shows("#rows li:first-child ins", "15|dry rye")
	b.shoot("match")
	for name, query := range map[string]string{"concordancer": "?q=mill*", "kwic": "?q=mill*&order=right"} {
		b.do(chromedp.EmulateViewport(1100, 640), chromedp.Navigate(address+query))
		b.await("document.querySelector('aside h2')?.textContent", "Translations")
		b.shoot(name)
		b.fitsAPhone(name)
	}
}
