package envelope

import (
	"bufio"
	"bytes"
	"errors"
	"testing"
)

var sample = Format{Name: "sample", Magic: "BTXSAMPL", Version: 1}

func framed(tb testing.TB, f Format, payload []byte) []byte {
	var file bytes.Buffer
	n, err := f.Write(&file, func(w *bufio.Writer) { _, _ = w.Write(payload) })
	if err != nil || n != int64(file.Len()) {
		tb.Fatalf("wrote %d of %d bytes, error %v", n, file.Len(), err)
	}
	return file.Bytes()
}

func TestOpenFindsEveryCutAndFlip(t *testing.T) {
	file := framed(t, sample, []byte("payload"))
	if payload, version, err := sample.Open(file); string(payload) != "payload" || version != 1 || err != nil {
		t.Fatalf("got %q, version %d, error %v", payload, version, err)
	}
	for i := range file {
		flipped := bytes.Clone(file)
		flipped[i] ^= 1
		for _, data := range [][]byte{file[:i], flipped} {
			if _, _, err := sample.Open(data); !errors.Is(err, ErrDamaged) {
				t.Errorf("%q: error %v", data, err)
			}
		}
	}
}

func TestOpenRefusesLaterVersions(t *testing.T) {
	later := sample
	later.Version++
	if _, _, err := sample.Open(framed(t, later, nil)); !errors.Is(err, ErrVersion) {
		t.Errorf("error %v", err)
	}
}

func FuzzOpen(f *testing.F) {
	f.Add(framed(f, sample, []byte("payload")))
	f.Fuzz(func(t *testing.T, data []byte) {
		if payload, _, err := sample.Open(data); err == nil && len(payload) != len(data)-headerSize-checksumSize {
			t.Errorf("%d bytes of payload in a file of %d", len(payload), len(data))
		}
	})
}
