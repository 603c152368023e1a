module github.com/bitext/bitext/internal/bench/uax29

go 1.26.0

require (
	github.com/clipperhouse/uax29/v2 v2.7.0
	github.com/bitext/bitext v0.0.0
	golang.org/x/text v0.45.0
)

replace github.com/bitext/bitext => ../../..
