// Package tmx reads and writes translation memories in TMX, the exchange format
// of CAT tools. Both directions stream, in constant memory.
package tmx
