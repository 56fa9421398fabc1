package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/ethereum/go-ethereum/common"
	"github.com/spf13/cobra"

	"github.com/transferrelay/transferrelay/internal/parse"
	"github.com/transferrelay/transferrelay/internal/settings"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/relay"
)

// commonFlags are accepted by every command.
type commonFlags struct {
	configPath    string
	rpcURLs       []string
	relay         string
	trustRelay    bool
	db, records   string
	confirmations uint64
	feeFlags
	json, yes bool

	keystores, accounts, kmsKeys []string
	passwordFile                 string
	signerURL                    string
	signerAccounts               []string
}

func (f *commonFlags) registerCommon(root *cobra.Command) {
	flags := root.PersistentFlags()
	flags.SortFlags = false
	flags.StringVar(&f.configPath, settings.ConfigFlag, "", "read flags and names for tokens from this YAML `file`. A flag such as --max-fee is also read from env TRANSFERRELAY_MAX_FEE")
	flags.StringArrayVar(&f.rpcURLs, "rpc-url", nil, "the node's JSON-RPC `URL`; repeat it for failover (env ETH_RPC_URL)")
	flags.StringVar(&f.relay, "relay", "", "the relay's `address`, or a variant's name for its standard one (env TRANSFERRELAY_RELAY; default bitmap)")
	flags.BoolVar(&f.trustRelay, "trust-relay", false, "use a relay whose code is not that of this release")
	flags.StringVar(&f.db, "db", "", "the journal: a `file` or a postgres:// URL (env TRANSFERRELAY_DB; default in your data folder)")
	flags.StringVar(&f.records, "records", filepath.Join(filepath.Dir(store.DefaultPath()), "deployments"), "the `folder` for deployment records")
	flags.Uint64Var(&f.confirmations, "confirmations", 1, "the `blocks` to wait for, a transaction's own included")
	f.registerFees(root)
	flags.BoolVar(&f.json, "json", false, "print results as JSON, one object a line")
	flags.BoolVarP(&f.yes, "yes", "y", false, "answer yes to every question")
	flags.StringArrayVar(&f.keystores, "keystore", nil, "take the key from this encrypted JSON `file` (or from env TRANSFERRELAY_PRIVATE_KEY)")
	flags.StringArrayVar(&f.accounts, "account", nil, "take the key from the Foundry keystore of this `name`")
	flags.StringVar(&f.passwordFile, "password-file", "", "read the keystore's password from this `file`, not from a prompt")
	flags.StringArrayVar(&f.kmsKeys, "kms-key", nil, "sign with the AWS KMS key that has this `id`, ARN or alias")
	flags.StringVar(&f.signerURL, "signer-url", "", "sign through the JSON-RPC signer at this `URL` (env TRANSFERRELAY_SIGNER_URL)")
	flags.StringArrayVar(&f.signerAccounts, "signer-account", nil, "the remote signer's `address`, if it holds several")
	completeFlag(root, "relay", relay.Variants()...)
}

// completeCommon checks the common flags, and takes the node from ETH_RPC_URL if nothing else names one.
func (f *commonFlags) completeCommon() error {
	// Other tools share this variable, so a config file, which may be for another chain, takes precedence.
	if url := os.Getenv("ETH_RPC_URL"); len(f.rpcURLs) == 0 && url != "" {
		f.rpcURLs = []string{url}
	}
	if f.confirmations == 0 {
		return errors.New("--confirmations must be at least 1")
	}
	return f.parseFees()
}

// inFlag turns an error into a usage error that names the flag at fault. It returns nil for nil.
func inFlag(name string, err error) error {
	if err == nil {
		return nil
	}
	return usagef("--%s: %w", name, err)
}

// checkIDFlag refuses an --id that is given but empty or padded. An unset shell variable must not turn a
// payment with an id into one without.
func checkIDFlag(cmd *cobra.Command, id string) error {
	if cmd.Flags().Changed("id") && (id == "" || id != strings.TrimSpace(id)) {
		return usagef("--id must not be empty, nor start or end with a space")
	}
	return nil
}

const tokenUsage = "the `token`: its address, or its name in the config file"

// addressFlag is a flag that holds a checked address.
type addressFlag struct {
	common.Address
	given bool
}

func (f *addressFlag) Set(text string) (err error) {
	f.Address, err = parse.Address(text)
	f.given = true
	return err
}

func (f *addressFlag) String() string {
	if !f.given {
		return ""
	}
	return f.Hex()
}

func (*addressFlag) Type() string { return "address" }

// payerFlags name a payer whose key is elsewhere.
type payerFlags struct {
	from     addressFlag
	unsigned bool
}

// register adds the flags. unsignedOutput describes, for the help, what --unsigned prints for this command.
func (f *payerFlags) register(cmd *cobra.Command, unsignedOutput string) {
	cmd.Flags().Var(&f.from, "from", "the payer, such as a Safe or a hardware wallet, with --unsigned")
	cmd.Flags().BoolVar(&f.unsigned, "unsigned", false, "use no key, and write "+unsignedOutput)
}

// completeFlag sets up shell completion of a flag's value from a list.
func completeFlag[T any](cmd *cobra.Command, flag string, choices ...T) {
	var words []string
	for _, choice := range choices {
		words = append(words, fmt.Sprint(choice))
	}
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp)))
}

// requireFlags marks flags that a command cannot do without.
func requireFlags(cmd *cobra.Command, flags ...string) {
	for _, flag := range flags {
		cobra.CheckErr(cmd.MarkFlagRequired(flag))
	}
}
