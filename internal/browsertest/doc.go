// Package browsertest drives the pages of "bitext serve" and "bitext review" in
// headless Chromium. It is a module of its own, so that the library's users never
// download a browser driver.
//
// The tests take the browser from $CHROMIUM or PATH, and skip without one. To
// save pictures of the pages, run
//
//	go test -shots DIR
package browsertest
