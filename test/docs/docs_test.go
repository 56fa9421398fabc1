//go:build unix

package docs

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/testenv"
	"github.com/transferrelay/transferrelay/relay/devnet"
)

// testnetPage starts from a chain with nothing on it, so it has a test of its own.
const testnetPage = "docs/testnet.md"

var slowPages = map[string]string{
	"docs/nonce-libraries.md": "compiles Solidity",
	"docs/safe.md":            "drives a Safe from TypeScript",
	"docs/wallets.md":         "runs three TypeScript programs",
}

// startDevnet does what a reader does before any other page: it starts the chain, and pastes its settings.
const startDevnet = `exec 3< <(transferrelay devnet --port 0)
eval "$(sed '/^export TOKEN=/q' <&3)"
: "$TOKEN"`

func TestPages(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	pages, err := fs.Glob(os.DirFS(testenv.Root()), "docs/*.md")
	require.NoError(t, err)
	require.Contains(t, pages, testnetPage)
	for _, page := range append(pages, "README.md") {
		t.Run(filepath.Base(page), func(t *testing.T) {
			steps := readPage(t, page)
			if reason, slow := slowPages[page]; slow {
				testenv.FullOnly(t, reason)
			}
			t.Parallel()
			if page == testnetPage || !slices.ContainsFunc(steps, step.runs) {
				return
			}
			if err := newShell(t).run(t, startDevnet, steps); err != nil {
				t.Fatalf("%s: %v", page, err)
			}
		})
	}
}

func TestTestnetPage(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	for name, config := range map[string]devnet.Config{
		"Sepolia": {ChainID: 11155111, Fork: devnet.Amsterdam, Listen: true},
		"Hoodi":   {ChainID: 560048, Fork: devnet.Osaka, Listen: true},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			shell := newShell(t)
			chain, err := devnet.New(config)
			require.NoError(t, err)
			defer chain.Close()
			shell.env = append(shell.env, "ETH_RPC_URL="+chain.URL(), "NETWORK="+name, "FAUCET_KEY="+hexKey(devnet.Accounts()[0]))
			if err := shell.run(t, "", readPage(t, testnetPage)); err != nil {
				t.Fatalf("%s: %v", testnetPage, err)
			}
		})
	}
}

func hexKey(account devnet.Account) string { return hexutil.Encode(crypto.FromECDSA(account.Key)) }

func readPage(t *testing.T, page string) []step {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(testenv.Root(), page))
	require.NoError(t, err)
	steps, err := parse(string(text))
	require.NoError(t, err, page)
	return steps
}

func skipIfShort(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("runs other programs")
	}
}
