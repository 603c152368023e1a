// Package saved moves the values that the library stores between files, bytes
// and memory.
package saved

import (
	"bytes"
	"encoding"
	"io"

	"github.com/bitext/bitext/corpus"
)

// Bytes returns what v writes.
func Bytes(v io.WriterTo) ([]byte, error) {
	var b bytes.Buffer
	_, err := v.WriteTo(&b)
	return b.Bytes(), err
}

// Save writes v to a file, as [corpus.WriteFile] does.
func Save(name string, v io.WriterTo) error {
	return corpus.WriteFile(name, func(w io.Writer) error {
		_, err := v.WriteTo(w)
		return err
	})
}

// Load reads a value from a file, and names the file in errors.
func Load[T any, P interface {
	*T
	encoding.BinaryUnmarshaler
}](name string) (*T, error) {
	r, err := corpus.Open(name)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	v := new(T)
	data, err := io.ReadAll(r)
	if err == nil {
		err = P(v).UnmarshalBinary(data)
	}
	if err != nil {
		return nil, corpus.InFile(name, err)
	}
	return v, nil
}
