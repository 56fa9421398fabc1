package gas_test

import (
	"bytes"
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	neturl "net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/accounts/abi"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/core/vm"
	"github.com/ethereum/go-ethereum/core/vm/program"
	"github.com/ethereum/go-ethereum/ethclient"
	"github.com/ethereum/go-ethereum/params"
	"github.com/holiman/uint256"
	"github.com/samber/lo"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/bindings"
	"github.com/transferrelay/transferrelay/internal/faultproxy"
	"github.com/transferrelay/transferrelay/internal/fiattoken"
	"github.com/transferrelay/transferrelay/internal/gasbench"
	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/internal/testenv"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/devnet"
)

// beyondCalldata leaves out the gas that depends on how many of a transaction's bytes are zero.
func beyondCalldata(f gasbench.Figure) uint64 { return f.GasUsed - f.Parts.Intrinsic }

// payOnChain makes a payer's second payment through a new bitmap relay, and returns its gas beyond the calldata's.
func payOnChain(t *testing.T, node *ethclient.Client, usdc *fiattoken.Token) uint64 {
	payer, shop := devnet.Accounts()[1], relaytest.Address("shop")
	key := relay.NewKey(payer.Key)
	send := func(call relay.Call) uint64 {
		receipts, err := fiattoken.Through(node)(t.Context(), key, call)
		require.NoError(t, err)
		gas := receipts[0].GasUsed - params.TxGas
		for _, b := range call.Data {
			gas -= params.TxDataZeroGas + uint64(min(b, 1))*(params.TxDataNonZeroGasEIP2028-params.TxDataZeroGas)
		}
		return gas
	}
	deploy, address := relay.Deploy(relay.Bitmap.CreationCode())
	send(deploy)
	usdc.Mint(t, 1e9, payer.Address)
	send(usdc.Call(t, "approve", address, abi.MaxUint256))
	client, err := relay.NewClient(t.Context(), node, address)
	require.NoError(t, err)
	pay := func(nonce uint64) uint64 {
		signed, err := relay.Sign(t.Context(), key, relay.Message{
			Domain: client.Domain(), From: payer.Address, Token: usdc.Address, Payments: []relay.Payment{relaytest.Pay(shop, 1_300_000)},
			ValidBefore: *uint256.NewInt(4e9), Nonce: *uint256.NewInt(nonce),
		})
		require.NoError(t, err)
		call, err := client.Execute(signed)
		require.NoError(t, err)
		return send(call)
	}
	pay(0)
	return pay(1)
}

func TestCirclesTokenOnAnvil(t *testing.T) {
	url := testenv.Anvil(t, "--chain-id", "8453")
	node, err := ethclient.Dial(url)
	require.NoError(t, err)
	defer node.Close()
	usdc, proxy := fiattoken.Deploy(t, fiattoken.Through(node)), faultproxy.New(t, url)
	onChain := payOnChain(t, node, usdc)
	head, err := node.BlockNumber(t.Context())
	require.NoError(t, err)
	args := []string{"--token", usdc.Address.Hex(), "--rpc-url", proxy.URL}

	t.Run("a copy costs what the token does", func(t *testing.T) {
		report := gasJSON(t, append(args, "--batch-size", "30")...)
		require.Equal(t, &gasbench.TokenSource{Address: usdc.Address, Symbol: "USDC", ChainID: 8453, Block: head, EIP3009: true}, report.Token)
		require.Len(t, report.Workloads, 2*6, "the node's fork alone")
		assert.Equal(t, onChain, beyondCalldata(gasbench.Find(report.Workloads, devnet.Osaka, "single", "bitmap")))
		for _, f := range report.Workloads {
			assert.Equal(t, f.GasUsed, f.Parts.Total(), "%s, %s", f.Contender, f.Workload)
		}
		price, err := node.SuggestGasPrice(t.Context())
		require.NoError(t, err)
		assert.Equal(t, map[string]string{"gasPriceWei": price.String()}, report.Pricing)

		reads := []string{"eth_call", "eth_chainId", "eth_gasPrice", "eth_getBalance", "eth_getBlockByNumber", "eth_getCode", "eth_getStorageAt"}
		assert.Subset(t, reads, slices.Collect(maps.Keys(proxy.Counts())))
		assert.Less(t, proxy.Total(), 30, "fewer requests than payers: %v", proxy.Counts())
	})
	t.Run("every section", func(t *testing.T) {
		testenv.FullOnly(t, "measures every section")
		testenv.NodeModule(t, "@uniswap/v4-periphery")
		options := gasbench.Options{
			Sections: gasbench.Sections(), Variants: []*relay.Variant{relay.Bitmap}, Size: 3, Node: node, Token: &usdc.Address,
			NodeModules: filepath.Join(testenv.Root(), "node_modules"),
		}
		report, err := gasbench.Measure(t.Context(), options)
		require.NoError(t, err)
		assert.Equal(t, 1, gasbench.Find(report.Race, devnet.Osaka, "crowd", gasbench.EIP3009Batcher).Transactions)
		assert.Len(t, report.Shapes, 18-3, "all but those for other tokens")
		for _, cost := range report.Nonces {
			if cost.Case == gasbench.WarmInBatch {
				assert.EqualValues(t, 2*warmAccess, cost.NonceGas, "a proxy's delegatecall starts no frame")
			}
		}
	})
	t.Run("paused", func(t *testing.T) {
		usdc.Admin(t, "pause")
		requireRefused(t, `this token cannot be measured: approve fails for a new holder: execution reverted: "Pausable: paused"`, args...)
	})
}

// chainWith starts a chain that has these accounts, and returns its URL.
func chainWith(t *testing.T, alloc types.GenesisAlloc) string {
	chain, err := devnet.New(devnet.Config{Listen: true, Alloc: alloc})
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, chain.Close()) })
	return chain.URL()
}

// refusing is a node that does not offer one method.
func refusing(method string, node *neturl.URL) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		body := bytes.ReplaceAll(lo.Must(io.ReadAll(r.Body)), []byte(method), []byte(strings.ToUpper(method)))
		r.Body = io.NopCloser(bytes.NewReader(body))
		httputil.NewSingleHostReverseProxy(node).ServeHTTP(w, r)
	}
}

func TestOtherTokens(t *testing.T) {
	plain, late, constant, silent := common.Address{1}, common.Address{2}, common.Address{3}, common.Address{4}
	const lateSlot = 0x77
	// A proxy for the plain token. If its caller has code, it first reads lateSlot, and then the slot that this names.
	lateCode := program.New().Op(vm.CALLER, vm.EXTCODESIZE, vm.ISZERO, vm.ISZERO).Push(lateSlot).Op(vm.MUL, vm.SLOAD, vm.SLOAD).
		Op(vm.CALLDATASIZE, vm.PUSH0, vm.PUSH0, vm.CALLDATACOPY, vm.PUSH0, vm.PUSH0, vm.CALLDATASIZE, vm.PUSH0).Push(plain).Op(vm.GAS, vm.DELEGATECALL).
		Op(vm.RETURNDATASIZE, vm.PUSH0, vm.PUSH0, vm.RETURNDATACOPY, vm.RETURNDATASIZE, vm.PUSH0, vm.RETURN)
	url := chainWith(t, types.GenesisAlloc{
		plain:    {Code: relaytest.DeployedCode(t, common.FromHex(bindings.PlainTokenMetaData.Bin))},
		late:     {Code: lateCode.Bytes(), Storage: map[common.Hash]common.Hash{{31: lateSlot}: {31: lateSlot}}},
		constant: {Code: program.New().Return(0, 32).Bytes()},
		silent:   {Code: []byte{byte(vm.STOP)}},
	})
	single := func(o output) gasbench.Figure { return gasbench.Find(o.Workloads, devnet.Osaka, "single", "bitmap") }
	builtIn := gasJSON(t, "--fork", "osaka", "--show", "workloads")

	t.Run("a copy of the built-in token costs the same", func(t *testing.T) {
		copied := gasJSON(t, "--token", plain.Hex(), "--rpc-url", url)
		require.False(t, copied.Token.EIP3009)
		require.Len(t, copied.Workloads, len(builtIn.Workloads))
		for i, f := range copied.Workloads {
			assert.Equal(t, beyondCalldata(builtIn.Workloads[i]), beyondCalldata(f), "%s, %s", f.Contender, f.Workload)
		}
	})
	t.Run("state that only a workload reads is copied too", func(t *testing.T) {
		got := single(gasJSON(t, "--token", late.Hex(), "--rpc-url", url)).Parts.Token
		require.Equal(t, single(builtIn).Parts.Token+coldRead+warmAccess, got, "had the slot been left empty, the second read would be cold")
	})
	t.Run("refusals", func(t *testing.T) {
		requireRefused(t, "there is no way to give an account a balance", "--token", constant.Hex(), "--rpc-url", url)
		requireRefused(t, "it does not answer balanceOf", "--token", silent.Hex(), "--rpc-url", url)
		requireRefused(t, "it has no code on chain 1337", "--token", common.Address{5}.Hex(), "--rpc-url", url)
	})
	t.Run("a node that refuses a read gives no figure", func(t *testing.T) {
		proxy := httptest.NewServer(refusing("eth_getStorageAt", lo.Must(neturl.Parse(url))))
		defer proxy.Close()
		stdout, stderr, code := gas(t, "--token", late.Hex(), "--rpc-url", proxy.URL)
		require.Contains(t, stderr, "reading slot")
		require.NotContains(t, stderr, "cannot be measured")
		require.Equal(t, 1, code)
		require.Empty(t, stdout)
	})
}

func TestBalancesAreFoundWhereverATokenKeepsThem(t *testing.T) {
	testenv.FullOnly(t, "compiles Solidity")
	project := t.TempDir()
	require.NoError(t, os.Mkdir(filepath.Join(project, "src"), 0o700))
	require.NoError(t, os.WriteFile(filepath.Join(project, "src", "Tokens.sol"), lo.Must(os.ReadFile("testdata/Tokens.sol")), 0o600))
	forge := exec.CommandContext(t.Context(), testenv.Tool(t, "forge"), "build", "--root", project, "--use", filepath.Join(testenv.Root(), "scripts", "solc"))
	output, err := forge.CombinedOutput()
	require.NoError(t, err, "%s", output)

	chain, err := devnet.New(devnet.Config{Listen: true})
	require.NoError(t, err)
	defer chain.Close()
	deploy := func(name string) (args []string) {
		var built struct {
			Bytecode struct{ Object hexutil.Bytes }
		}
		require.NoError(t, json.Unmarshal(lo.Must(os.ReadFile(filepath.Join(project, "out", "Tokens.sol", name+".json"))), &built))
		receipts, err := chain.Send(t.Context(), relay.NewKey(devnet.Accounts()[1].Key), relay.Call{Data: built.Bytecode.Object})
		require.NoError(t, err)
		return []string{"--token", receipts[0].ContractAddress.Hex(), "--rpc-url", chain.URL()}
	}

	// A transfer changes three used slots: an allowance and two balances. Some tokens also read one of their own, four times.
	changed, ownSlot := 3*prices[devnet.Osaka].used, uint64(coldRead+3*warmAccess)
	for name, least := range map[string]uint64{"Narrow": changed, "Packed": changed, "Shares": changed + ownSlot, "Elsewhere": changed + ownSlot} {
		single := gasbench.Find(gasJSON(t, deploy(name)...).Workloads, devnet.Osaka, "single", "bitmap")
		// To write part of a slot, the compiler reads it once more.
		assert.Contains(t, []uint64{least, least + 2*warmAccess}, single.Parts.Token, name)
	}
	requireRefused(t, "as if the token took a fee", deploy("Taxed")...)
	requireRefused(t, `had an allowlist: execution reverted: "not allowed"`, deploy("Allowlisted")...)
}
