package main

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// A reviewClient talks to a running review command, as its page does.
type reviewClient struct {
	t    *testing.T
	url  string
	view reviewView
	stop func() int // interrupts the command and returns its status
}

func startReview(t *testing.T, args ...string) *reviewClient {
	ctx, cancel := context.WithCancel(t.Context())
	r, w := io.Pipe()
	var stderr strings.Builder
	status := make(chan int, 1)
	go func() {
		status <- run(ctx, append([]string{"review"}, args...), nil, w, &stderr)
		w.Close()
	}()
	url, err := bufio.NewReader(r).ReadString('\n')
	c := &reviewClient{t: t, url: strings.TrimSpace(url), stop: func() int { cancel(); return <-status }}
	if err != nil {
		t.Fatalf("status %d: %s", c.stop(), stderr.String())
	}
	c.request("GET", "view", "", nil)
	return c
}

func (c *reviewClient) request(method, path, body string, header http.Header) (status int, text string) {
	c.t.Helper()
	req, err := http.NewRequestWithContext(c.t.Context(), method, c.url+path, strings.NewReader(body))
	if err != nil {
		c.t.Fatal(err)
	}
	req.Header = header
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		c.t.Fatal(err)
	}
	defer resp.Body.Close()
	data, err := io.ReadAll(resp.Body)
	if err == nil && resp.Header.Get("Content-Type") == "application/json" {
		c.view = reviewView{}
		err = json.Unmarshal(data, &c.view)
	}
	if err != nil {
		c.t.Fatal(err)
	}
	return resp.StatusCode, string(data)
}

func (c *reviewClient) do(act reviewAction) {
	c.t.Helper()
	act.Revision = c.view.Revision
	body, _ := json.Marshal(act)
	if status, text := c.request("POST", "do", string(body), nil); status != http.StatusOK {
		c.t.Fatalf("%+v: status %d: %s", act, status, text)
	}
}

func TestReviewEditsSavesAndResumes(t *testing.T) {
	session, out := filepath.Join(t.TempDir(), "work.json"), filepath.Join(t.TempDir(), "out.beads")
	c := startReview(t, "--session", session, "--beads", millBeads, "-o", out, millEN, millDE)
	start := c.view.Rows
	c.do(reviewAction{Name: "move", At: 0, Src: 1})
	c.do(reviewAction{Name: "undo"})
	if diff := cmp.Diff(start, c.view.Rows); diff != "" {
		t.Errorf("after undo (-want +got):\n%s", diff)
	}
	c.do(reviewAction{Name: "merge", At: 0})
	c.do(reviewAction{Name: "realign"})
	const merged = "[0, 1]:[0, 1]\n"
	if _, beads := c.request("GET", "export?format=beads", "", nil); !strings.HasPrefix(beads, merged) {
		t.Errorf("the export starts with %.30q", beads)
	}
	if status := c.stop(); status != 0 || !strings.HasPrefix(contents(t, out), merged) {
		t.Errorf("status %d; the output starts with %.30q", status, contents(t, out))
	}
	for _, args := range [][]string{{session}, {"--session", session, millEN, millDE}} {
		again := startReview(t, args...)
		if diff := cmp.Diff(c.view.Rows, again.view.Rows); again.stop() != 0 || diff != "" {
			t.Errorf("resumed with %q (-want +got):\n%s", args, diff)
		}
	}
	fail(t, 1, "a review of other texts", "review", "--session", session, millDE, millEN)
}

func TestReviewObeysOnlyItsOwnPage(t *testing.T) {
	c := startReview(t, "--session", filepath.Join(t.TempDir(), "work.json"), millEN, millDE)
	defer c.stop()
	const merge = `{"name": "merge"}`
	for want, request := range map[int]func() (int, string){
		http.StatusForbidden: func() (int, string) {
			return c.request("POST", "do", merge, http.Header{"Sec-Fetch-Site": {"cross-site"}})
		},
		http.StatusNotFound:            func() (int, string) { return c.request("GET", "../view", "", nil) },
		http.StatusMethodNotAllowed:    func() (int, string) { return c.request("GET", "do", merge, nil) },
		http.StatusConflict:            func() (int, string) { return c.request("POST", "do", `{"name": "merge", "revision": 7}`, nil) },
		http.StatusUnprocessableEntity: func() (int, string) { return c.request("POST", "do", `{"name": "merge", "at": 999}`, nil) },
	} {
		if status, text := request(); status != want {
			t.Errorf("status %d, want %d: %s", status, want, text)
		}
	}
	if c.request("GET", "view", "", nil); c.view.Revision != 0 {
		t.Errorf("the alignment is at revision %d", c.view.Revision)
	}
}

const storedReview = "testdata/review-v1.json"

func TestStoredReviewOpens(t *testing.T) {
	stored := contents(t, storedReview)
	c := startReview(t, tempFile(t, "work.json", stored))
	want := []reviewRow{
		{Src: []string{"Safety"}, Tgt: []string{"Sicherheit"}, Confidence: 1, Pinned: true},
		{Src: []string{"Stop.", "Wait."}, Tgt: []string{"Halt, warten."}, Confidence: 0.6, Doubtful: true},
	}
	if diff := cmp.Diff(want, c.view.Rows); c.stop() != 0 || diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	fail(t, 1, "not a whole saved review", "review", tempFile(t, "cut.json", stored[:len(stored)/2]))
	fail(t, 1, "upgrade", "review", tempFile(t, "later.json", strings.Replace(stored, `"version":1`, `"version":99`, 1)))
}

func FuzzReadSession(f *testing.F) {
	stored, err := os.ReadFile(storedReview)
	if err != nil {
		f.Fatal(err)
	}
	f.Add(string(stored))
	f.Fuzz(func(t *testing.T, text string) {
		s, err := readSession(strings.NewReader(text))
		if err != nil {
			return
		}
		if r, err := newReview(s, chosenAligner{morph: new(morphFlags)}, nil); err != nil || r.view(0).Total != len(s.Beads) {
			t.Errorf("a session that reads does not open: %v", err)
		}
	})
}
