package hmm

import (
	"math/bits"

	"github.com/bitext/bitext/cognate"
)

// maxSpelling is the length in characters of the longest word that is compared
// letter by letter.
const maxSpelling = 64

// A spelling is a word in plain Latin letters where its script allows, with a
// summary that rules out most unlike words without a look at them.
type spelling struct {
	latin   string
	letters uint64 // for each of 32 groups of characters, whether it occurs once and twice
	length  int16  // in characters; 0 if the word is too long to compare
	extra   int16  // the characters that letters does not show
}

func spell(text string) spelling {
	s := spelling{latin: cognate.Latin(text)}
	if s.latin == "" {
		s.latin = text
	}
	for _, r := range s.latin {
		if s.length++; s.length > maxSpelling {
			return spelling{latin: s.latin}
		}
		bit := uint64(1) << (r & 31)
		s.letters |= bit | (s.letters&bit)<<32
	}
	s.extra = s.length - int16(bits.OnesCount64(s.letters))
	return s
}

// likeness returns 1 for equal spellings, and falls to 0 for those that share
// no more than chance gives.
func likeness(a, b *spelling) float32 {
	if a.letters == b.letters && a.latin == b.latin {
		return 1
	}
	const minShared = 3
	most := bits.OnesCount64(a.letters&b.letters) + int(min(a.extra, b.extra))
	size := float32(a.length+b.length+1) / 2
	if most < minShared || float32(most) <= chanceLikeness*size {
		return 0
	}
	shared := cognate.LCS(a.latin, b.latin)
	if shared < minShared {
		return 0
	}
	x := max(0, (float32(shared)/size-chanceLikeness)/(1-chanceLikeness))
	return x * x
}
