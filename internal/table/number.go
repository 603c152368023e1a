package table

import "strconv"

// Digits is the number of significant digits with which scores are written.
const Digits = 6

// A Number is a score in a cell. Unlike a string, it needs no guard before a
// minus sign.
type Number float64

func (n Number) String() string { return strconv.FormatFloat(float64(n), 'g', Digits, 64) }
