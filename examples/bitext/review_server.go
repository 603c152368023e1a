package main

import (
	"bytes"
	"embed"
	"encoding/json"
	"io"
	"net/http"
	"strconv"
	"strings"
	"sync"
)

//go:embed review
var reviewPage embed.FS

// A reviewServer serves one review under a secret path. Another site's page
// knows no such path, and its requests are refused even if it did.
type reviewServer struct {
	mu     sync.Mutex
	review *review
}

func (s *reviewServer) handler(secret string) http.Handler {
	mux := http.NewServeMux()
	for path, file := range map[string]string{"{$}": "index.html", "page.css": "page.css", "page.js": "page.js"} {
		mux.HandleFunc("GET /"+secret+"/"+path, func(w http.ResponseWriter, r *http.Request) {
			http.ServeFileFS(w, r, reviewPage, "review/"+file)
		})
	}
	mux.HandleFunc("GET /"+secret+"/view", s.view)
	mux.HandleFunc("POST /"+secret+"/do", s.do)
	mux.HandleFunc("GET /"+secret+"/export", s.export)
	return http.NewCrossOriginProtection().Handler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h := w.Header()
		h.Set("Content-Security-Policy", "default-src 'self'; img-src data:; frame-ancestors 'none'")
		h.Set("X-Content-Type-Options", "nosniff")
		h.Set("Referrer-Policy", "same-origin")
		h.Set("Cache-Control", "no-store")
		mux.ServeHTTP(w, r)
	}))
}

func (s *reviewServer) view(w http.ResponseWriter, r *http.Request) {
	at, _ := strconv.Atoi(r.FormValue("at"))
	s.mu.Lock()
	defer s.mu.Unlock()
	sendView(w, s.review.view(at))
}

func sendView(w http.ResponseWriter, v reviewView) {
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(v) // An error means that the page has gone.
}

func (s *reviewServer) do(w http.ResponseWriter, r *http.Request) {
	var act reviewAction
	if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, 1<<10)).Decode(&act); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if act.Revision != s.review.revision {
		http.Error(w, "The alignment was changed in another window, so nothing was done.", http.StatusConflict)
		return
	}
	at, err := s.review.do(r.Context(), act)
	if err != nil {
		http.Error(w, err.Error(), http.StatusUnprocessableEntity)
		return
	}
	sendView(w, s.review.view(at))
}

func (s *reviewServer) export(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	result := s.review.result()
	s.mu.Unlock()
	var file bytes.Buffer
	out := pairOutput{format: r.FormValue("format"), src: result.Src.Lang, tgt: result.Tgt.Lang}
	err := checkAlignOutput(out, 0)
	if err == nil {
		err = (&app{stdout: &file, stderr: io.Discard}).writeAlignment(out, result)
	}
	if err != nil {
		http.Error(w, err.Error(), http.StatusUnprocessableEntity)
		return
	}
	w.Header().Set("Content-Type", "application/octet-stream")
	w.Header().Set("Content-Disposition", "attachment; filename=aligned."+strings.ToLower(out.format))
	_, _ = file.WriteTo(w) // An error means that the page has gone.
}
