package web

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"io"
	"net/http"
	"strings"
)

var (
	//go:embed page.html
	pageHTML string
	//go:embed page.css
	pageCSS string
	//go:embed page.js
	pageJS string
)

// servePage writes the page with its style and script inside it. It holds
// nothing of the corpus, which the script fetches and inserts as text.
func servePage(w http.ResponseWriter) {
	// A browser hashes the text with its line endings made LF.
	style, script := strings.ReplaceAll(pageCSS, "\r\n", "\n"), strings.ReplaceAll(pageJS, "\r\n", "\n")
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Content-Security-Policy", "default-src 'none'; style-src "+hashSource(style)+"; script-src "+hashSource(script)+
		"; connect-src 'self'; img-src data:; base-uri 'none'; form-action 'self'; frame-ancestors 'self'")
	page := strings.NewReplacer("/*style*/", style, "/*script*/", script).Replace(pageHTML)
	_, _ = io.WriteString(w, page) // It fails only if the client has gone.
}

func hashSource(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
