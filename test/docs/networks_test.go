//go:build unix

package docs

import (
	"flag"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/faultproxy"
	"github.com/transferrelay/transferrelay/internal/testenv"
	"github.com/transferrelay/transferrelay/relay/devnet"
)

var allProfiles = flag.Bool("all", false, "run the testnet page through every profile")

func TestTestnetPageThroughProfiles(t *testing.T) {
	skipIfShort(t)
	stacks := faultproxy.Stacks()
	if !*allProfiles {
		testenv.FullOnly(t, "runs the page once more")
		stacks = faultproxy.Worst()[:1]
	}
	t.Parallel()
	for _, stack := range stacks {
		t.Run(stack, func(t *testing.T) {
			t.Parallel()
			chain, err := devnet.New(devnet.Config{ChainID: 560048, Listen: true})
			require.NoError(t, err)
			defer chain.Close()
			proxy, long := faultproxy.New(t, chain.URL()), new(faultproxy.LongChain)
			long.Skip(0, 20_000_000)
			proxy.Use(append(faultproxy.Stack(stack), long.Profile())...)

			// cast plays the faucet and reads balances. It is not what is tested, so it gets the node itself.
			prelude := `cast() { ETH_RPC_URL=` + chain.URL() + ` command cast "$@"; }` + "\n"
			shell := newShell(t)
			shell.env = append(shell.env, "ETH_RPC_URL="+proxy.URL, "NETWORK=Hoodi", "FAUCET_KEY="+hexKey(devnet.Accounts()[0]))
			require.NoError(t, shell.run(t, prelude, readPage(t, testnetPage)))
		})
	}
}
