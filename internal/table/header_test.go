package table

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestHeadingsThatSpanColumnsAreATitle(t *testing.T) {
	r := NewReader(strings.NewReader("Words,,Values,\nsource,target,score,count\nmill,Mühle,1,2\n"), ',')
	if diff := cmp.Diff([]string{"source", "target", "score", "count"}, r.Header()); diff != "" {
		t.Errorf("header (-want +got):\n%s", diff)
	}
	if !r.Scan() || r.Cells()[0] != "mill" {
		t.Errorf("the first row is %q", r.Cells())
	}
}
