// Package settings fills in the flags that a command line leaves out, from the environment and then
// from a YAML file. Each value goes through its flag's own parser, so a new flag needs no code here.
package settings

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/samber/lo"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// ConfigFlag is the flag that names the file.
const ConfigFlag = "config"

// commandLineOnly are the flags that say what one payment is, answer one question or waive one check.
// Left over in a shell or a file, one would apply to every later payment: an old id would skip
// next month's payroll, and an old --again would pay a retry twice.
var commandLineOnly = set(
	"id", "nonce", "below", "to", "amount", "decimals", "valid-after", "signature", "signatures", "column", "sheet",
	"yes", "again", "signed-elsewhere", "trust-relay",
	"dry-run", "sign-only", "unsigned", "safe-batch", "cancel", "owed",
	"scope", "customer", // of one API key
	"request", "header", "data", // of one fetch
)

// sectionOnly lists, by command, the flags that have the same name as another command's flag but a different meaning.
// The environment variable and the top level of the file have the other meaning, so only the command's own section sets these.
var sectionOnly = map[string]map[string]bool{
	"apikey":  set("budget"),                                       // here it is in the chain's coin; for fetch it is in tokens
	"approve": set("permit"),                                       // here it is a switch; for sign it is an allowance
	"pay":     set("permit"),                                       // as for approve
	"gas":     set("token", "coin-price", "batch-size", "variant"), // here they choose what to measure
	"history": set("token", "receipt"),                             // here one filters the list, and the other replaces it
	"sign":    set("chain-id"),                                     // here it means signing offline; for devnet it names a new chain
}

// isShared reports whether a command's flag can be set by its environment variable and by the top level of the file.
func isShared(cmd *cobra.Command, flag string) bool {
	for cmd.HasParent() && cmd.Parent().HasParent() {
		cmd = cmd.Parent()
	}
	return !sectionOnly[cmd.Name()][flag]
}

// builtIn are cobra's own flags, which cannot be set from the environment or a file.
var builtIn = set("help", "version")

// The flags that name a key.
var (
	ownKeyFlags = []string{"keystore", "account", "kms-key"}
	signerFlags = []string{"signer-url", "signer-account"}
)

func set(names ...string) map[string]bool {
	return lo.Associate(names, func(name string) (string, bool) { return name, true })
}

func notASetting(flag string) error {
	return fmt.Errorf("--%s is taken only from the command line, since here it would apply to every later use of the command", flag)
}

// setting is a flag's value from one source.
type setting struct {
	values []string
	place  string // a variable, or a file and line
	file   string // the config file's path, or empty if the value is from the environment
}

// Applied is a flag that [Apply] has set.
type Applied struct {
	Flag, Place string
	Values      []string
}

// Variable returns the environment variable that sets a flag.
func Variable(flag string) string {
	return "TRANSFERRELAY_" + strings.ToUpper(strings.ReplaceAll(flag, "-", "_"))
}

// Apply sets each of a command's flags that has not been given, from its variable or else from the file.
func Apply(cmd *cobra.Command, file *File) (applied []Applied, err error) {
	fromVariable := func(flag *pflag.Flag) (setting, bool) {
		s, ok := fromEnvironment(flag)
		return s, ok && isShared(cmd, flag.Name)
	}
	fromFile := func(flag *pflag.Flag) (setting, bool) { return file.lookup(cmd, flag.Name) }
	for _, source := range []func(*pflag.Flag) (setting, bool){fromVariable, fromFile} {
		given := map[string]bool{} // the flags that the command line or an earlier source has set
		cmd.Flags().VisitAll(func(flag *pflag.Flag) { given[flag.Name] = flag.Changed })
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			s, ok := source(flag)
			overridden := slices.ContainsFunc(overriddenBy(flag), func(name string) bool { return given[name] })
			if !ok || flag.Changed || builtIn[flag.Name] || overridden {
				return
			}
			applied = append(applied, Applied{flag.Name, s.place, s.values})
			if setErr := s.apply(flag); setErr != nil {
				err = errors.Join(err, fmt.Errorf("%s: %w", s.place, setErr))
			}
		})
	}
	return applied, err
}

func fromEnvironment(flag *pflag.Flag) (setting, bool) {
	text := os.Getenv(Variable(flag.Name))
	s := setting{values: []string{text}, place: Variable(flag.Name)}
	if repeatable(flag) {
		s.values = lo.Map(strings.Split(text, ","), func(item string, _ int) string { return strings.TrimSpace(item) })
	}
	return s, text != ""
}

// overriddenBy returns the flags that suppress this flag's setting when a source of higher precedence gives them:
// those that are mutually exclusive with it and, for a flag that names a key, the other ways to name a key.
func overriddenBy(flag *pflag.Flag) []string {
	switch {
	case slices.Contains(ownKeyFlags, flag.Name):
		return slices.Concat(ownKeyFlags, signerFlags)
	case slices.Contains(signerFlags, flag.Name):
		return ownKeyFlags
	}
	return strings.Fields(strings.Join(flag.Annotations["cobra_annotation_mutually_exclusive"], " "))
}

func repeatable(flag *pflag.Flag) bool {
	_, ok := flag.Value.(pflag.SliceValue)
	return ok
}

func (s setting) apply(flag *pflag.Flag) error {
	switch {
	case commandLineOnly[flag.Name]:
		return notASetting(flag.Name)
	case len(s.values) > 1 && !repeatable(flag):
		return fmt.Errorf("%s takes one value here, not a list", flag.Name)
	}
	kind, _ := pflag.UnquoteUsage(flag) // the back-quoted word in the help text
	for _, value := range s.values {
		if s.file != "" && (kind == "file" || kind == "folder") {
			value = besideFile(s.file, value)
		}
		if err := flag.Value.Set(value); err != nil {
			return fmt.Errorf("invalid value for %s: %w", flag.Name, err)
		}
	}
	flag.Changed = true
	return nil
}

// besideFile reads a path in a config file as relative to that file. Otherwise each working
// directory would get a journal of its own.
func besideFile(config, path string) string {
	if rest, ok := strings.CutPrefix(path, "~/"); ok {
		if home, err := os.UserHomeDir(); err == nil {
			return filepath.Join(home, rest)
		}
	}
	if filepath.IsAbs(path) || strings.Contains(path, "://") {
		return path
	}
	return filepath.Join(filepath.Dir(config), path)
}
