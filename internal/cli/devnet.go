package cli

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/spf13/cobra"

	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/devnet"
)

func (a *app) devnetCommand() *cobra.Command {
	config := devnet.Config{Listen: true}
	cmd := &cobra.Command{
		Use:   "devnet",
		Short: "Run a local chain with relays, a token and funded accounts",
		Long: `Runs go-ethereum in memory, with JSON-RPC on 127.0.0.1, until it is interrupted. It prints
settings to paste into another shell. The accounts' keys are public: never use them elsewhere.`,
		Example: "  transferrelay devnet\n  transferrelay devnet --fork amsterdam --port 9545 --block-time 2s",
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return a.devnet(cmd.Context(), config) },
	}
	flags := cmd.Flags()
	flags.StringVar((*string)(&config.Fork), "fork", string(devnet.Osaka), "the chain's `rules`: osaka or amsterdam")
	flags.IntVar(&config.Port, "port", 8545, "the JSON-RPC port; 0 picks a free one")
	flags.DurationVar(&config.BlockTime, "block-time", 0, "the time between blocks (default: a block for each transaction)")
	flags.Uint64Var(&config.ChainID, "chain-id", devnet.DefaultChainID, "the chain id")
	completeFlag(cmd, "fork", devnet.Forks()...)
	return cmd
}

type devnetAccount struct {
	Address    common.Address `json:"address"`
	PrivateKey hexutil.Bytes  `json:"privateKey"`
}

type devnetInfo struct {
	RPCURL       string                    `json:"rpcUrl"`
	ChainID      uint64                    `json:"chainId"`
	Fork         devnet.Fork               `json:"fork"`
	Token        common.Address            `json:"token"`
	Eip3009Token common.Address            `json:"eip3009Token"`
	Relays       map[string]common.Address `json:"relays"`
	Accounts     []devnetAccount           `json:"accounts"`
}

func (a *app) devnet(ctx context.Context, config devnet.Config) error {
	local, err := devnet.New(config)
	if err != nil {
		return usage(err)
	}
	defer local.Close()
	contracts, err := local.Install(ctx)
	if err != nil {
		return err
	}
	info := devnetInfo{
		RPCURL: local.URL(), ChainID: local.ChainID(), Fork: cmp.Or(config.Fork, devnet.Osaka),
		Token: contracts.Token, Eip3009Token: contracts.Eip3009Token, Relays: map[string]common.Address{},
	}
	for variant, client := range contracts.Relays {
		info.Relays[variant.String()] = client.Domain().Relay
	}
	for _, account := range devnet.Accounts() {
		info.Accounts = append(info.Accounts, devnetAccount{account.Address, crypto.FromECDSA(account.Key)})
	}
	if err := a.result(info, "%s", info); err != nil {
		return err
	}
	a.notef("Listening on %s. Ctrl-C stops the chain and discards it.", info.RPCURL)
	<-ctx.Done()
	return nil
}

// String returns text that can be pasted into a shell.
func (info devnetInfo) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "# Chain %d under %s rules\n#\n# Relays\n", info.ChainID, info.Fork)
	for _, variant := range relay.Variants() {
		fmt.Fprintf(&text, "#   %-8s %s\n", variant, info.Relays[variant.String()])
	}
	text.WriteString("#\n# Accounts with ether and tokens, and their public test keys\n")
	for _, account := range info.Accounts {
		fmt.Fprintf(&text, "#   %s %s\n", account.Address, account.PrivateKey)
	}
	fmt.Fprintf(&text, "\nexport ETH_RPC_URL=%s\nexport TRANSFERRELAY_RELAY=%s\nexport %s=%s\nexport EIP3009_TOKEN=%s\nexport TOKEN=%s",
		info.RPCURL, info.Relays[relay.Bitmap.String()], privateKeyVariable, info.Accounts[0].PrivateKey, info.Eip3009Token, info.Token)
	return text.String()
}
