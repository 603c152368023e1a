// Search adds a translation memory to a web server of one's own: an endpoint
// that it writes itself, and the whole concordancer under a prefix.
//
//	go run ./examples/search < manual.tmx
//	curl 'localhost:8080/translate?q=water+wheel'
package main

import (
	"context"
	"encoding/json"
	"io"
	"log"
	"net/http"
	"os"
	"time"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/align/word"
	"github.com/bitext/bitext/concord"
	"github.com/bitext/bitext/concord/web"
	"github.com/bitext/bitext/segment"
	"github.com/bitext/bitext/tmx"
)

func main() {
	ix, err := index(context.Background(), os.Stdin)
	if err != nil {
		log.Fatal(err)
	}
	log.Print("Serving http://localhost:8080/memory/")
	server := http.Server{Addr: "localhost:8080", Handler: routes(ix), ReadHeaderTimeout: 10 * time.Second}
	log.Fatal(server.ListenAndServe())
}

func index(ctx context.Context, r io.Reader) (*concord.Index, error) {
	memory, err := tmx.NewReader(r)
	if err != nil {
		return nil, err
	}
	src, tgt, err := memory.Languages(language.Und, language.Und)
	if err != nil {
		return nil, err
	}
	b, err := segment.Bitext(memory.Pairs(src, tgt), segment.Words(src), segment.Words(tgt))
	if err != nil {
		return nil, err
	}
	links, err := word.HMM{}.Align(ctx, b)
	if err != nil {
		return nil, err
	}
	return concord.Indexer{SrcLang: src, TgtLang: tgt}.Index(ctx, b, links)
}

// routes names the host in each pattern, so that other sites cannot read the
// memory through a browser on this machine.
func routes(ix *concord.Index) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("localhost/memory/", web.Handler{Index: ix})
	mux.HandleFunc("GET localhost/translate", func(w http.ResponseWriter, r *http.Request) {
		var translations []concord.Translation
		results, err := ix.Search(r.Context(), concord.Query{Text: concord.Quote(r.FormValue("q"))})
		if err == nil {
			translations, err = results.Translations(r.Context())
		}
		if err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		if err := json.NewEncoder(w).Encode(translations); err != nil {
			log.Print(err)
		}
	})
	return mux
}
