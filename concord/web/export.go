package web

import (
	"bytes"
	"context"
	"net/http"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/concord"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/tmx"
)

// maxExportBytes limits an export. It is made in memory, so that a failure is
// an error and not a file that is cut short.
const maxExportBytes = 64 << 20

type exportBuffer struct{ data bytes.Buffer }

func (b *exportBuffer) Write(p []byte) (int, error) {
	if b.data.Len()+len(p) > maxExportBytes {
		return 0, faultf(http.StatusBadRequest, "the export is larger than %d MiB; narrow the search", maxExportBytes>>20)
	}
	return b.data.Write(p)
}

func (h Handler) export(ctx context.Context, w http.ResponseWriter, p *params) error {
	formats := []string{"csv", "tsv", "jsonl", "tmx"}
	format := formats[p.choice("format", formats...)]
	src, tgt := h.Index.Lang(concord.Src), h.Index.Lang(concord.Tgt)
	if format == "tmx" && (src == language.Und || tgt == language.Und) {
		p.fail("format", "tmx needs an index that was built with its languages")
	}
	results, err := h.results(ctx, p)
	if err != nil {
		return err
	}
	var b exportBuffer
	var kind string
	switch pairs := results.Pairs(ctx); format {
	case "csv":
		kind, err = "text/csv", corpus.WriteCSV(&b, pairs)
	case "tsv":
		kind, err = "text/tab-separated-values", corpus.WriteTSV(&b, pairs)
	case "jsonl":
		kind, err = "application/jsonl", corpus.WriteJSONL(&b, pairs)
	default:
		kind, err = "application/x-tmx+xml", tmx.WritePairs(&b, src, tgt, pairs)
	}
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", kind+"; charset=utf-8")
	w.Header().Set("Content-Disposition", `attachment; filename="concordance.`+format+`"`)
	_, _ = b.data.WriteTo(w) // It fails only if the client has gone.
	return nil
}
