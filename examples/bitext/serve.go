package main

import (
	"cmp"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/bitext/bitext/concord"
	"github.com/bitext/bitext/concord/web"
)

func (a *app) serveCommand() *cobra.Command {
	var (
		flags               indexFlags
		h                   web.Handler
		addr, dict, synsets string
		hosts               []string
	)
	cmd := &cobra.Command{
		Use:   "serve INDEX",
		Short: "Search a corpus in the browser",
		Long: `Serve prints the address of a page that searches a corpus, charts the
translations of a phrase, finds fuzzy matches and looks words up. A JSON API
lies under api/. Only this computer can reach it, unless --addr says otherwise;
there is no password.

` + indexArgumentHelp,
		Example: `  bitext serve memory.tmx
  bitext serve --addr 127.0.0.1:8080 --dict glossary.tsv memory.idx`,
		Args: wantArgs(1, 2, "one INDEX"),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			ctx := cmd.Context()
			host, port, err := net.SplitHostPort(addr)
			if err != nil {
				return usagef("--addr %q is not a host and port, such as 127.0.0.1:8080", addr)
			}
			if h.Synonyms, err = a.searchSynonyms(ctx, synsets); err != nil {
				return err
			}
			if h.Index, err = flags.open(ctx, a, args, true); err != nil {
				return err
			}
			if dict != "" {
				table, err := a.dictionary(ctx, dict, h.Index.Lang(concord.Src), h.Index.Lang(concord.Tgt))
				if err != nil {
					return err
				}
				h.Lexicon, h.ReverseLexicon = table, table.Reverse()
			}
			h.Title = cmp.Or(h.Title, filepath.Base(displayName(args[0])))
			host = cmp.Or(host, "127.0.0.1")
			if ip, _ := netip.ParseAddr(host); !ip.IsLoopback() && host != "localhost" {
				a.notef("Anyone who can reach %s can read the corpus.", addr)
			}
			return a.serveHTTP(ctx, net.JoinHostPort(host, port), serveGuard(h, append(hosts, host, "localhost")), "")
		},
	}
	f := cmd.Flags()
	f.StringVar(&addr, "addr", "127.0.0.1:0", "`HOST:PORT` to listen on; port 0 is any free one, and no host is loopback")
	f.StringSliceVar(&hosts, "allow-host", nil, "also answer requests that call this server by these `NAMES`")
	f.StringVar(&dict, "dict", "", "look words up in the dictionary `FILE`: "+dictionaryFormats)
	f.StringVar(&h.Title, "title", "", "`NAME` of the corpus on the page (default: that of its file)")
	searchSynsetsFlag(cmd, &synsets)
	flags.register(cmd)
	return cmd
}

// serveGuard keeps other sites that the user has open from reading the corpus.
// One could point its own name at this server, so the Host must be an IP address
// or a known name. It could also time searches, so it may only link to the page.
func serveGuard(h http.Handler, names []string) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		host := (&url.URL{Host: r.Host}).Hostname()
		_, err := netip.ParseAddr(host)
		known := err == nil
		for _, name := range names {
			known = known || strings.EqualFold(name, host)
		}
		site, api := r.Header.Get("Sec-Fetch-Site"), strings.HasPrefix(r.URL.Path, "/api/")
		switch {
		case !known:
			http.Error(w, "This server does not go by that name; see --allow-host.", http.StatusForbidden)
		case r.URL.Path != "/" && !api:
			http.NotFound(w, r)
		case api && (site == "cross-site" || site == "same-site"):
			http.Error(w, "Other sites cannot use this server.", http.StatusForbidden)
		default:
			h.ServeHTTP(w, r)
		}
	})
}
