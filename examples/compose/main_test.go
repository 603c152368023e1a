package main

import (
	"testing"

	"github.com/bitext/bitext/align/aligntest"
)

func TestConformance(t *testing.T) { aligntest.Check(t, composed{}) }
