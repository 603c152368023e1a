package main

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/text/language"
)

// A langFlag is a flag that holds a BCP 47 tag, or language.Und if not given.
type langFlag struct{ tag language.Tag }

func (f *langFlag) Set(s string) error {
	tag, err := language.Parse(strings.TrimSpace(s))
	if err != nil {
		return errors.New("not a language tag such as en, de or pt-BR")
	}
	f.tag = tag
	return nil
}

func (f *langFlag) String() string {
	if f.tag == language.Und {
		return ""
	}
	return f.tag.String()
}

func (f *langFlag) Type() string { return "LANG" }

// languages is the --src and --tgt flags.
type languages struct{ src, tgt langFlag }

func (l *languages) register(cmd *cobra.Command) {
	cmd.Flags().Var(&l.src, "src", "source language, as a BCP 47 tag such as en")
	cmd.Flags().Var(&l.tgt, "tgt", "target language, as a BCP 47 tag such as de")
}

// outputFlag adds -o to cmd.
func outputFlag(cmd *cobra.Command, name *string) {
	cmd.Flags().StringVarP(name, "output", "o", "", "write to `FILE` instead of standard output")
}

// choose returns the option that a flag's value names, in any letter case.
func choose[T any](flag, value string, options map[string]T) (T, error) {
	option, ok := options[strings.ToLower(value)]
	if !ok {
		return option, usagef("--%s %q is not one of %s", flag, value, names(options))
	}
	return option, nil
}

// names lists the options of a flag for help and errors.
func names[T any](options map[string]T) string {
	return strings.Join(slices.Sorted(maps.Keys(options)), ", ")
}

// wantArgs accepts from least to most arguments, which what describes.
func wantArgs(least, most int, what string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < least || len(args) > most {
			return fmt.Errorf("%s takes %s, but was given %s", cmd.Name(), what, plural(len(args), "argument"))
		}
		return nil
	}
}
