//go:build !unix

package main

import "os"

// peakMemory returns 0: this system does not report a finished process's memory.
func peakMemory(*os.ProcessState) int64 { return 0 }
