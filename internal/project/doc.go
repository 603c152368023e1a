// Package project holds the tests of the module as a whole: its layout, the
// direction of its imports, its exported surface and the code in its docs.
package project
