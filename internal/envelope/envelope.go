// Package envelope frames the binary files that the library saves: an
// eight-byte magic number, a little-endian uint32 version, four zero bytes,
// the payload, and a little-endian CRC-32C of all that comes before it.
package envelope

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
)

var (
	// ErrDamaged reports a file that is cut short, altered or of another kind.
	ErrDamaged = errors.New("damaged or foreign file")
	// ErrVersion reports a file that a later release wrote.
	ErrVersion = errors.New("unknown format version")
)

const (
	headerSize   = 16
	checksumSize = 4
)

// A Format is one kind of saved file.
type Format struct {
	Name    string // for messages, such as "word model"
	Magic   string // eight bytes
	Version uint32 // the version written, and the latest that is read
}

// Write frames what payload writes, and returns the number of bytes written.
// Write errors stick to the bufio.Writer, so payload need not check them.
func (f Format) Write(w io.Writer, payload func(*bufio.Writer)) (int64, error) {
	sum := &summer{w: w}
	bw := bufio.NewWriterSize(sum, 64<<10)
	header := make([]byte, headerSize)
	copy(header, f.Magic)
	binary.LittleEndian.PutUint32(header[8:], f.Version)
	_, _ = bw.Write(header) // Flush reports the error.
	payload(bw)
	if err := bw.Flush(); err != nil {
		return sum.n, err
	}
	_, err := sum.Write(binary.LittleEndian.AppendUint32(nil, sum.crc))
	return sum.n, err
}

// Open checks a whole file and returns its payload, a slice of data, and its version.
func (f Format) Open(data []byte) (payload []byte, version uint32, err error) {
	if len(data) < len(f.Magic) || string(data[:len(f.Magic)]) != f.Magic {
		return nil, 0, fmt.Errorf("%w: not a bitext %s", ErrDamaged, f.Name)
	}
	end := len(data) - checksumSize
	if end < headerSize || checksum(0, data[:end]) != binary.LittleEndian.Uint32(data[end:]) {
		return nil, 0, fmt.Errorf("%w: the %s is cut short or altered; copy or build it again", ErrDamaged, f.Name)
	}
	version = binary.LittleEndian.Uint32(data[8:])
	if version == 0 || version > f.Version {
		return nil, 0, fmt.Errorf("%w: the %s has version %d and this release reads up to %d; upgrade bitext",
			ErrVersion, f.Name, version, f.Version)
	}
	return data[headerSize:end], version, nil
}

func checksum(crc uint32, p []byte) uint32 {
	return crc32.Update(crc, crc32.MakeTable(crc32.Castagnoli), p)
}

type summer struct {
	w   io.Writer
	n   int64
	crc uint32
}

func (s *summer) Write(p []byte) (int, error) {
	n, err := s.w.Write(p)
	s.n += int64(n)
	s.crc = checksum(s.crc, p[:n])
	return n, err
}
