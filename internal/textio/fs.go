package textio

import (
	"compress/gzip"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"
)

// OpenFS opens a file of fsys, and decompresses it if its name ends in ".gz".
func OpenFS(fsys fs.FS, name string) (io.ReadCloser, error) {
	f, err := fsys.Open(name)
	if err != nil || !strings.EqualFold(path.Ext(name), ".gz") {
		return f, err
	}
	z, err := gzip.NewReader(f)
	if err != nil {
		f.Close()
		return nil, fmt.Errorf("not a gzip file: %w", err)
	}
	return struct {
		io.Reader
		io.Closer
	}{z, f}, nil
}
