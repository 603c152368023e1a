package main

import (
	"testing"

	"github.com/bitext/bitext/align"
	"github.com/bitext/bitext/align/aligntest"
	"github.com/bitext/bitext/align/galechurch"
)

func TestConformance(t *testing.T) {
	aligntest.Check(t, consensus{align.Adaptive{}, galechurch.Aligner{}})
}
