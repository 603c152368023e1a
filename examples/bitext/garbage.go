package main

import (
	"os"
	"runtime"
	"runtime/debug"
)

// collectOften keeps the heap near its live size until restore is called, unless
// the user has set GOGC. The heap of training and of word alignment is a few
// large arrays without pointers, so that costs little time.
func collectOften() (restore func()) {
	if os.Getenv("GOGC") != "" {
		return func() {}
	}
	before := debug.SetGCPercent(20)
	return func() {
		runtime.GC() // Otherwise the heap would grow to twice that of the finished work.
		debug.SetGCPercent(before)
	}
}

// collectSeldom lets so many more bytes of garbage gather between collections,
// until restore is called. Aligning short documents has a tiny heap, which would
// be collected all the time. The block is never touched, so it takes no memory itself.
func collectSeldom(bytes int) (restore func()) {
	block := make([]byte, bytes)
	return func() { runtime.KeepAlive(block) }
}
