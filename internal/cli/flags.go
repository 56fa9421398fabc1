package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"
	"github.com/spf13/cobra"

	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/sender"
)

// commonFlags are accepted by every command.
type commonFlags struct {
	rpcURLs       []string
	relay         string
	trustRelay    bool
	db            string
	confirmations uint64
	maxFee        string
	json, yes     bool

	keystores, accounts []string
	passwordFile        string
	signerURL           string
	signerAccounts      []string
}

func (f *commonFlags) register(root *cobra.Command) {
	flags := root.PersistentFlags()
	flags.SortFlags = false
	flags.StringArrayVar(&f.rpcURLs, "rpc-url", nil, "the node's JSON-RPC `URL`; repeat it for failover (env ETH_RPC_URL)")
	flags.StringVar(&f.relay, "relay", "", "the relay's `address`, or a variant's name for its standard one (env TRANSFERRELAY_RELAY; default bitmap)")
	flags.BoolVar(&f.trustRelay, "trust-relay", false, "use a relay whose code is not that of this release")
	flags.StringVar(&f.db, "db", "", "the journal: a `file` or a postgres:// URL (env TRANSFERRELAY_DB; default in your data folder)")
	flags.Uint64Var(&f.confirmations, "confirmations", 1, "the `blocks` to wait for, a transaction's own included")
	flags.StringVar(&f.maxFee, "max-fee", relay.FormatAmount(*uint256.NewInt(sender.DefaultMaxFeePerGas), gweiDecimals),
		"the most to pay for a unit of gas, in `gwei`")
	flags.BoolVar(&f.json, "json", false, "print results as JSON, one object a line")
	flags.BoolVarP(&f.yes, "yes", "y", false, "answer yes to every question")
	flags.StringArrayVar(&f.keystores, "keystore", nil, "take the key from this encrypted JSON `file` (or from env TRANSFERRELAY_PRIVATE_KEY)")
	flags.StringArrayVar(&f.accounts, "account", nil, "take the key from the Foundry keystore of this `name`")
	flags.StringVar(&f.passwordFile, "password-file", "", "read the keystore's password from this `file`, not from a prompt")
	flags.StringVar(&f.signerURL, "signer-url", "", "sign through the JSON-RPC signer at this `URL` (env TRANSFERRELAY_SIGNER_URL)")
	flags.StringArrayVar(&f.signerAccounts, "signer-account", nil, "the remote signer's `address`, if it holds several")
	offer(root, "relay", relay.Variants()...)
}

// complete fills in from the environment, after parsing so that --help shows no secret in it.
func (f *commonFlags) complete() error {
	if url := os.Getenv("ETH_RPC_URL"); len(f.rpcURLs) == 0 && url != "" {
		f.rpcURLs = []string{url}
	}
	f.relay = cmp.Or(f.relay, os.Getenv("TRANSFERRELAY_RELAY"))
	f.db = cmp.Or(f.db, os.Getenv("TRANSFERRELAY_DB"))
	f.signerURL = cmp.Or(f.signerURL, os.Getenv("TRANSFERRELAY_SIGNER_URL"))
	if f.confirmations == 0 {
		return errors.New("--confirmations must be at least 1")
	}
	if fee, err := relay.ParseAmount(f.maxFee, gweiDecimals); err != nil || fee.IsZero() {
		return fmt.Errorf("--max-fee: %q is not a positive number of gwei", f.maxFee)
	}
	return nil
}

const gweiDecimals, etherDecimals = 9, 18

// inFlag names the flag whose value caused an error.
func inFlag(name string, err error) error {
	if err == nil {
		return nil
	}
	return usagef("--%s: %w", name, err)
}

// addressFlag is a flag that holds a checked address.
type addressFlag struct {
	common.Address
	given bool
}

func (f *addressFlag) Set(text string) (err error) {
	f.Address, err = relay.ParseAddress(text)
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

// register says what the command writes in place of signing or sending.
func (f *payerFlags) register(cmd *cobra.Command, writes string) {
	cmd.Flags().Var(&f.from, "from", "the payer, such as a Safe or a hardware wallet, with --unsigned")
	cmd.Flags().BoolVar(&f.unsigned, "unsigned", false, "use no key, and write "+writes)
}

// parseAllowance reads an amount in token units, or "max".
func parseAllowance(text string, decimals uint8) (uint256.Int, error) {
	if strings.EqualFold(text, "max") {
		return *new(uint256.Int).SetAllOne(), nil
	}
	return relay.ParseAmount(text, decimals)
}

var (
	leadingDays  = regexp.MustCompile(`^\+?(\d{1,5})d(.*)$`)
	milliseconds = regexp.MustCompile(`^\d{13}$`)
)

// parseTime reads RFC 3339, Unix seconds, or a duration from now such as 90m or 7d.
func parseTime(text string, now time.Time) (uint256.Int, error) {
	if milliseconds.MatchString(text) {
		return uint256.Int{}, fmt.Errorf("%s looks like milliseconds, and times are in seconds", text)
	}
	if seconds, err := relay.ParseNumber(text); err == nil {
		return seconds, nil
	}
	moment, err := time.Parse(time.RFC3339, text)
	if err != nil {
		rest := text
		if match := leadingDays.FindStringSubmatch(text); match != nil {
			days, _ := strconv.Atoi(match[1])
			now, rest = now.UTC().AddDate(0, 0, days), cmp.Or(match[2], "0s")
		}
		var duration time.Duration
		duration, err = time.ParseDuration(rest)
		moment = now.Add(duration)
	}
	if err != nil || moment.Unix() < 0 {
		return uint256.Int{}, fmt.Errorf("%.40q is not a time: write one with its zone (2027-03-01T09:00:00Z), Unix seconds, or a duration (90m, 7d)", text)
	}
	return *uint256.NewInt(uint64(moment.Unix())), nil
}
