package cli

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/ethereum/go-ethereum/common"
	"github.com/spf13/cobra"

	"github.com/transferrelay/transferrelay/internal/parse"
	"github.com/transferrelay/transferrelay/internal/settings"
)

// configuration is what the environment and the config file have added to the command line.
type configuration struct {
	userInput  []string // every argument and setting, so that safeText can hide any that looks like a private key
	applied    []settings.Applied
	tokenNames map[string]common.Address // keyed by the name in upper case
}

// configure fills in the flags that were not given. It runs after parsing, so that --help shows no secret.
func (a *app) configure(cmd *cobra.Command) (err error) {
	file := &settings.File{}
	if path := cmp.Or(a.configPath, os.Getenv(settings.Variable(settings.ConfigFlag))); path != "" {
		if file, err = settings.Read(path, cmd.Root()); err != nil {
			return fmt.Errorf("config file: %w", err)
		}
	}
	a.tokenNames = map[string]common.Address{}
	for _, token := range file.Tokens {
		if keyShaped.MatchString(token.Address) {
			return fmt.Errorf("config file: %s: this has the length of a private key, not of an address", token.Place)
		}
		address, err := parse.Address(token.Address)
		if err != nil {
			return fmt.Errorf("config file: %s: %w", token.Place, err)
		}
		a.tokenNames[strings.ToUpper(token.Name)] = address
	}
	a.applied, err = settings.Apply(cmd, file)
	for _, applied := range a.applied {
		a.userInput = append(a.userInput, applied.Values...)
	}
	return err
}

// tokenAddress reads the text of a token flag: an address, or a name from the config file in any letter case.
func (c *configuration) tokenAddress(text string) (common.Address, error) {
	if address, ok := c.tokenNames[strings.ToUpper(text)]; ok {
		return address, nil
	}
	address, err := parse.Address(text)
	switch {
	case err == nil || strings.HasPrefix(text, "0x"): // the text was meant as an address, so names are no help
	case len(c.tokenNames) == 0:
		err = fmt.Errorf("%w. To use a name, list it under 'tokens' in a --config file", err)
	default:
		err = fmt.Errorf("%.80q is not an address, nor a token in the config file, which has %s",
			text, strings.Join(slices.Sorted(maps.Keys(c.tokenNames)), ", "))
	}
	return address, inFlag("token", err)
}

// wasApplied reports whether a flag came from the environment or the config file, and so may be meant for other commands.
func (c *configuration) wasApplied(flag string) bool {
	return slices.ContainsFunc(c.applied, func(applied settings.Applied) bool { return applied.Flag == flag })
}

var flagMention = regexp.MustCompile(`--[a-z-]+`)

// noteOrigins says where the flags that an error names were set, if that was not on the command line.
func (a *app) noteOrigins(err error) {
	mentioned := flagMention.FindAllString(err.Error(), -1)
	for _, applied := range a.applied {
		if slices.Contains(mentioned, "--"+applied.Flag) && !strings.Contains(err.Error(), applied.Place) {
			a.notef("--%s was set by %s.", applied.Flag, applied.Place)
		}
	}
}
