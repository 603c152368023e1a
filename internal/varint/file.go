package varint

import (
	"encoding"
	"io"

	"github.com/bitext/bitext/corpus"
)

// Load fills v from a file, and names the file in errors.
func Load(name string, v encoding.BinaryUnmarshaler) error {
	r, err := corpus.Open(name)
	if err != nil {
		return err
	}
	defer r.Close()
	data, err := io.ReadAll(r)
	if err == nil {
		err = v.UnmarshalBinary(data)
	}
	return corpus.InFile(name, err)
}
