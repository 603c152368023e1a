package main

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"strings"
	"testing"
)

func TestServe(t *testing.T) {
	args := []string{"serve", "--allow-host", "memory.example", "--dict", tempFile(t, "d.tsv", "valve\tclapet\n"), searchIndex(t)}
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	r, w := io.Pipe()
	status := make(chan int, 1)
	go func() {
		status <- run(ctx, args, nil, w, io.Discard)
		w.Close()
	}()
	address, _ := bufio.NewReader(r).ReadString('\n')
	if address = strings.TrimSpace(address); !strings.HasPrefix(address, "http://127.0.0.1:") {
		t.Fatalf("serving at %q, want loopback", address)
	}
	// Every request goes to that address; only its headers differ.
	for _, c := range []struct {
		path, host, site string
		status           int
		want             string
	}{
		{"", "", "", 200, "<title>"},
		{"api/search?q=door", "", "same-origin", 200, "Ouvrez la porte."},
		{"api/lexicon?q=Clapet&side=tgt", "localhost:80", "", 200, "valve"},
		{"api/info", "memory.example", "", 200, "valves.idx"},
		{"?q=door", "", "cross-site", 200, "<title>"},
		{"api/info", "other.example", "", 403, "--allow-host"},
		{"api/search?q=door", "", "cross-site", 403, "Other sites"},
		{"x/api/info", "", "cross-site", 404, "not found"},
	} {
		req, err := http.NewRequestWithContext(ctx, "GET", address+c.path, nil)
		if err != nil {
			t.Fatal(err)
		}
		req.Host = c.host
		req.Header.Set("Sec-Fetch-Site", c.site)
		resp, err := http.DefaultClient.Do(req)
		if err != nil {
			t.Fatal(err)
		}
		body, _ := io.ReadAll(resp.Body)
		resp.Body.Close()
		if resp.StatusCode != c.status || !strings.Contains(string(body), c.want) {
			t.Errorf("%+v: got %d, %.100s", c, resp.StatusCode, body)
		}
	}
	if stop(); <-status != 0 {
		t.Error("an interrupt is taken for a failure")
	}
}
