// Package align finds which sentences of two documents translate each other.
package align
