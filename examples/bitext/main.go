// Bitext aligns documents with their translations, and turns the result into
// translation memories, word links, glossaries and a searchable index. It is
// written on the library's public API alone. Run it with --help for its commands.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // A second interrupt ends the process at once.
	os.Exit(run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

// An app is the streams of one run. Results go to stdout or -o; progress and
// summaries go to stderr.
type app struct {
	stdin          io.Reader
	stdout, stderr io.Writer
}

// commands returns the subcommands in the order of the help page.
func (a *app) commands() []*cobra.Command {
	return []*cobra.Command{
		a.demoCommand(),
		a.splitCommand(),
		a.pairCommand(),
		a.alignCommand(),
		a.trainCommand(),
		a.evalCommand(),
		a.plotCommand(),
		a.convertCommand(),
		a.checkCommand(),
		a.wordsCommand(),
		a.lexiconCommand(),
		a.termsCommand(),
		a.templatesCommand(),
		a.indexCommand(),
		a.searchCommand(),
		a.matchCommand(),
		a.serveCommand(),
		a.reviewCommand(),
	}
}

// run runs one command line and returns the exit status: 0, 1 for a failure or
// 2 for wrong usage.
func run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	a := &app{stdin: stdin, stdout: stdout, stderr: stderr}
	root := &cobra.Command{
		Use:           "bitext",
		Short:         "Align documents with their translations, and put the pairs to use",
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetArgs(append([]string{}, args...))
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)

	// Cobra checks flags and arguments before it calls RunE, so an error that
	// comes earlier is one of usage.
	started := false
	for _, cmd := range a.commands() {
		runE := cmd.RunE
		cmd.RunE = func(cmd *cobra.Command, args []string) error {
			started = true
			if err := keepsInputs(cmd, args); err != nil {
				return err
			}
			return runE(cmd, args)
		}
		root.AddCommand(cmd)
	}

	cmd, err := root.ExecuteContextC(ctx)
	_, misused := errors.AsType[usageError](err)
	switch {
	case err == nil:
		return 0
	case misused || !started:
		a.notef("bitext: %v\nRun '%s --help' for usage.", err, cmd.CommandPath())
		return 2
	case errors.Is(err, context.Canceled):
		a.notef("bitext: interrupted")
	default:
		a.notef("bitext: %v", err)
	}
	return 1
}

// A usageError is a mistake in the command line.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }
