package main

import "context"

func (c *alignCommand) runMultilingual(context.Context, []string) error {
	return usagef("give one translation")
}

func (a *app) addFolders(context.Context, *alignerFlags, []string, func(src, tgt string) error) error {
	return usagef("give documents, not folders")
}
