package x402_test

import (
	"crypto/ecdsa"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/holiman/uint256"
	"github.com/samber/lo"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/internal/servetest"
	"github.com/transferrelay/transferrelay/internal/testenv"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/devnet"
	"github.com/transferrelay/transferrelay/relay/paywall"
	"github.com/transferrelay/transferrelay/test/fixtures"
)

func TestTheNpmPackageKnowsEachRelay(t *testing.T) {
	source := string(lo.Must(os.ReadFile(filepath.Join(testenv.Root(), "npm", "src", "relay.ts"))))
	for _, variant := range relay.Variants() {
		require.Contains(t, source, `"`+variant.CodeHash().Hex()+`": "`+variant.String()+`"`)
	}
}

func TestTheNpmPackageWorksOutsideTheCheckout(t *testing.T) {
	testenv.FullOnly(t, "compiles and packs TypeScript")
	w, project := newWorld(t, relaytest.Config{Variant: relay.Shared}).serve(), t.TempDir()
	run := func(program string, args ...string) string {
		var stderr strings.Builder
		command := exec.CommandContext(t.Context(), testenv.Tool(t, program), args...)
		command.Dir, command.Stderr = project, &stderr
		command.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + project, "npm_config_offline=true"}
		stdout, err := command.Output()
		require.NoError(t, err, "%s%s", stdout, &stderr)
		return strings.TrimSpace(string(stdout))
	}
	require.NoError(t, os.CopyFS(project, os.DirFS("testdata")))
	require.NoError(t, os.WriteFile(filepath.Join(project, "package.json"), []byte(`{"type": "module"}`), 0o600))
	run("npm", "install", "--legacy-peer-deps", "--no-audit", "./"+run("npm", "pack", "--silent", filepath.Join(testenv.Root(), "npm")))
	for _, name := range []string{"viem", "hono", "@hono", "@x402", "@types"} { // in place of a registry
		require.NoError(t, os.Symlink(testenv.NodeModule(t, name), filepath.Join(project, "node_modules", name)))
	}
	run("tsc", "--strict", "--skipLibCheck", "--module", "nodenext", "--target", "es2023", "--types", "node", "consumer.ts", "rules.ts")

	config := paywall.Config{Token: w.usdc.Address, PayTo: seller, Price: prices(1)}
	keys := lo.Times(5, func(int) *ecdsa.PrivateKey { return w.payer(30 * price) })
	wallet := deployWallet(w.World, w.usdc.Address, fixtures.OwnedWalletMetaData.Bin, walletABI.PackConstructor(addressesOf(keys[1:2]))...)
	w.usdc.Mint(t, price, wallet)
	nonce := run("node", "consumer.js", string(lo.Must(json.Marshal(map[string]any{
		"relayer": w.service.URL, "apiKey": servetest.APIKey, "rpcUrl": w.Chain.URL(), "chainId": w.Chain.ChainID(),
		"relay": w.Client.Domain().Relay.Hex(), "token": w.usdc.Address.Hex(), "payTo": seller.Hex(), "keys": lo.Map(keys, hexKey),
		"smartAccount": wallet.Hex(),
		"paywall":      listen(t, lo.Must(paywall.Connect(t.Context(), w.service.URL, servetest.APIKey, config)).Wrap(new(site))),
	}))))
	w.service.Terminate() // which settles the open tabs
	require.NoError(t, w.service.Wait())
	require.EqualValues(t, 20*price, w.earned())
	require.Equal(t, w.Submitter.Address(), relay.Shared.Issuer(seller, *uint256.MustFromDecimal(nonce)), "the tab took the nonce on offer")

	run("node", "rules.js", string(lo.Must(json.Marshal(map[string]any{
		"rpcUrl": w.Chain.URL(), "chainId": w.Chain.ChainID(), "relay": w.Client.Domain().Relay.Hex(), "token": w.Token.Hex(),
		"payTo": seller.Hex(), "submitter": hexKey(devnet.Accounts()[5].Key, 0),
	}))))
}
