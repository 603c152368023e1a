package web_test

import (
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"

	"github.com/bitext/bitext/concord"
	"github.com/bitext/bitext/concord/web"
	"github.com/bitext/bitext/corpus"
)

func ExampleHandler() {
	var memory concord.Index // or concord.LoadIndex("memory.idx")
	if _, err := memory.Add(corpus.Pair{Src: "cold water", Tgt: "eau froide"}, []corpus.Link{{Src: 1, Tgt: 0}}); err != nil {
		log.Fatal(err)
	}
	mux := http.NewServeMux()
	mux.Handle("/memory/", web.Handler{Index: &memory, Title: "Plumbing"})

	// The page is now at /memory/, and the API below it.
	w := httptest.NewRecorder()
	mux.ServeHTTP(w, httptest.NewRequest("GET", "/memory/api/search?q=water", nil))
	fmt.Print(w.Body)
	// Output:
	// {"hits":[{"pair":1,"src":"cold water","tgt":"eau froide","span":[5,10],"translation":[[0,3]]}],"more":false}
}
