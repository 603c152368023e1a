package main

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"time"
)

// serveHTTP prints the address of a page on standard output, and serves handler
// until ctx ends.
func (a *app) serveHTTP(ctx context.Context, addr string, handler http.Handler, path string) error {
	listener, err := net.Listen("tcp", addr)
	if err != nil {
		return err
	}
	server := &http.Server{
		Handler:           handler,
		ReadHeaderTimeout: 10 * time.Second,
		BaseContext:       func(net.Listener) context.Context { return ctx },
	}
	defer context.AfterFunc(ctx, func() { server.Close() })()
	a.notef("Open this address in a browser; Ctrl-C stops the server.")
	fmt.Fprintf(a.stdout, "http://%s/%s\n", listener.Addr(), path)
	if err := server.Serve(listener); ctx.Err() == nil {
		return err
	}
	return nil
}
