// Package cli is the transferrelay command: flags in, results out.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/transferrelay/transferrelay/internal/printable"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/internal/waiting"
)

// version is set by the release script.
var version string

// The exit statuses.
const (
	exitDone       = 0
	exitIncomplete = 1 // something was not executed
	exitUsage      = 2 // bad usage or an unreadable input, and nothing was sent
)

// errIncomplete ends a command whose output has already said what was not executed, and why.
var errIncomplete = errors.New("not everything was executed")

// usageError is a fault in what the user typed or supplied, found before anything was sent.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

// usage wraps a non-nil error as a usageError.
func usage(err error) error {
	if err == nil {
		return nil
	}
	return usageError{err}
}

func usagef(format string, args ...any) error { return usage(fmt.Errorf(format, args...)) }

// app is one run of the command: its streams, the common flags, and the connections that it has opened.
type app struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	stderrMu       sync.Mutex // guards notef, which other goroutines call to report long waits
	confirmedGas   uint64     // the gas estimate whose cost the user has agreed to, or 0
	commonFlags
	configuration
	resources
}

// Run runs the command and returns its exit status.
func Run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	a := &app{stdin: stdin, stdout: stdout, stderr: stderr}
	a.userInput = slices.Clone(args)
	defer a.close()
	root := a.rootCommand()
	root.SetArgs(args)
	started := false // whether the command line was valid, so that the subcommand ran
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		err := a.prepare(cmd)
		started = err == nil
		return err
	}

	cmd, err := root.ExecuteContextC(ctx)
	switch {
	case err == nil:
		return exitDone
	case errors.Is(err, errIncomplete):
		return exitIncomplete
	case errors.Is(err, context.Canceled):
		a.notef("Interrupted. Nothing is lost: run the command again to go on.")
		return exitIncomplete
	}
	a.notef("transferrelay: %s", safeText(err.Error(), a.userInput))
	a.noteOrigins(err)
	if !started {
		a.notef("See '%s --help'.", cmd.CommandPath())
	}
	if _, isUsage := errors.AsType[usageError](err); isUsage || !started {
		return exitUsage
	}
	return exitIncomplete
}

// prepare completes and checks the flags before a subcommand runs.
func (a *app) prepare(cmd *cobra.Command) error {
	if err := a.configure(cmd); err != nil {
		return err
	}
	if err := cmd.ValidateRequiredFlags(); err != nil {
		return err
	}
	if err := cmd.ValidateFlagGroups(); err != nil {
		return err
	}
	// A service reports long waits in its log, and needs no file to remember the latest block between runs.
	if isService := cmd.Name() == "serve" || cmd.Name() == "paywall"; !isService {
		cmd.SetContext(waiting.Notify(cmd.Context(), a.noteWaiting))
		a.floors = filepath.Join(filepath.Dir(store.DefaultPath()), "blocks")
	}
	return a.completeCommon()
}

// keyShaped matches text that could be a private key.
var keyShaped = regexp.MustCompile(`[0-9a-fA-F]{64}`)

// safeText makes an error's text safe for a terminal. An argument that looks like a private key is cut
// short, since it may be a real key that was pasted in the wrong place.
func safeText(text string, args []string) string {
	text = strings.ReplaceAll(text, "\t", "  ")
	for _, digits := range keyShaped.FindAllString(strings.Join(args, " "), -1) {
		text = strings.ReplaceAll(text, digits, digits[:6]+"…")
	}
	lines := strings.Split(text, "\n")
	for i := range lines {
		lines[i] = printable.Text(lines[i])
	}
	return strings.Join(lines, "\n")
}

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "transferrelay",
		Short: "Signed ERC-20 transfers that execute at most once, in any order",
		Long: `Signed ERC-20 transfers that execute at most once, in any order.

A payer approves a relay contract once, and after that only signs messages. Anyone can submit them, in
batches, and pay their gas. The commands record their work in a database, the journal, so that they can
resume after a crash.`,
		Example: `  transferrelay demo
  transferrelay sign --token $TOKEN --to $SHOP --amount 1.5 | transferrelay submit -
  transferrelay pay payroll.csv --token $TOKEN --id 2027-01`,
		Version:       buildVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetIn(a.stdin)
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	a.registerCommon(root)
	addGroup(root, "Try it", a.demoCommand(), a.devnetCommand(), a.mintCommand())
	addGroup(root, "Compare nonce schemes", a.gasCommand())
	addGroup(root, "Deploy and relay",
		a.doctorCommand(), a.deployCommand(),
		a.approveCommand(), a.signCommand(), a.inspectCommand(), a.submitCommand(), a.statusCommand(), a.cancelCommand(),
		a.serveCommand(), a.apikeyCommand(), a.adminCommand(), a.backupCommand(), a.pruneCommand())
	addGroup(root, "Pay a spreadsheet", a.payCommand(), a.historyCommand())
	addGroup(root, "Charge for requests", a.paywallCommand(), a.fetchCommand())

	return root
}

// addGroup adds commands that the help lists together, under a title.
func addGroup(root *cobra.Command, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
	for _, cmd := range commands {
		cmd.GroupID = title
	}
	root.AddCommand(commands...)
}

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		return cmp.Or(version, info.Main.Version)
	}
	return version
}
