package align_test

import (
	"testing"

	"github.com/bitext/bitext/align"
	"github.com/bitext/bitext/align/aligntest"
)

func TestAdaptiveConformance(t *testing.T) { aligntest.Check(t, align.Adaptive{}) }
