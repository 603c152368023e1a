package main

import "context"

func (a *app) evalLinks(context.Context, []string) (string, error) {
	return "", usagef("give bead files")
}
