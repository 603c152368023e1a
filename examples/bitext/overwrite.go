package main

import (
	"os"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// keepsInputs refuses a command line whose -o is also an argument, or a file that another flag names.
func keepsInputs(cmd *cobra.Command, args []string) error {
	output, inputs := "", slices.Clone(args)
	cmd.Flags().Visit(func(f *pflag.Flag) {
		kind, _ := pflag.UnquoteUsage(f)
		list, isList := f.Value.(pflag.SliceValue)
		switch {
		case f.Name == "output":
			output = f.Value.String()
		case isList:
			inputs = append(inputs, list.GetSlice()...)
		case kind == "FILE" || kind == "LIST":
			inputs = append(inputs, f.Value.String())
		}
	})
	return notAnInput(output, inputs...)
}

// notAnInput refuses an output that would overwrite one of the inputs.
func notAnInput(output string, inputs ...string) error {
	out, err := os.Stat(output)
	if err == nil && out.Mode().IsRegular() && slices.ContainsFunc(inputs, func(name string) bool {
		in, err := os.Stat(name)
		return err == nil && os.SameFile(in, out)
	}) {
		return usagef("%s is an input, so it cannot also be the output", output)
	}
	return nil
}
