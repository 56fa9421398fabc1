package x402_test

import (
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/ethclient"
	"github.com/samber/lo"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/faultproxy"
	"github.com/transferrelay/transferrelay/internal/fiattoken"
	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/internal/servetest"
	"github.com/transferrelay/transferrelay/internal/testenv"
	"github.com/transferrelay/transferrelay/internal/x402"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/devnet"
)

// costs are a facilitator's, for each payment.
type costs struct {
	gas, requests float64
	cpu           time.Duration
}

// BenchmarkBesidePeer has x402's own client and server make 100 payments at once, in Circle's token on anvil. It
// does so through the built command and through x402's TypeScript facilitator, and fails if a target is missed.
func BenchmarkBesidePeer(b *testing.B) {
	const payments, rounds, chainID = 100, 8, 31337
	url := testenv.Anvil(b, "--hardfork", "osaka")
	node := lo.Must(ethclient.Dial(url))
	send, payers := fiattoken.Through(node), payerKeys(payments)
	usdc := fiattoken.Deploy(b, send)
	usdc.Mint(b, 1e9, append(addressesOf(payers), seller)...)
	deployRelay, relayAddress := relay.Deploy(relay.Bitmap.CreationCode())
	lo.Must(send(b.Context(), relay.NewKey(devnet.Accounts()[7].Key), deployRelay))

	// measure leaves out a first round, in which a facilitator compiles its code and opens its connections.
	measure := func(facilitator string, pid int, proxy *faultproxy.Proxy) costs {
		shop := openShop(b, facilitator, chainID, usdc.Address, payers)
		shop.get("/weather")
		proxy.ResetCounts()
		before := testenv.CPUTime(b, strconv.Itoa(pid))
		var answers []*x402.Settlement
		for range rounds {
			for _, bought := range shop.get("/weather") {
				require.Equal(b, "sunny", bought.Body, "%+v %+v", bought, bought.Settlement)
				answers = append(answers, bought.Settlement)
			}
		}
		cpu, requests := testenv.CPUTime(b, strconv.Itoa(pid))-before, proxy.Total()
		gas, transactions := gasOf(b, node, answers)
		b.Logf("%s: %d payments in %d transactions, with %v", facilitator, len(answers), transactions, proxy.Counts())
		count := float64(len(answers))
		return costs{float64(gas) / count, float64(requests) / count, cpu / time.Duration(len(answers))}
	}

	proxy, peerProxy := faultproxy.New(b, url), faultproxy.New(b, url)
	world := &relaytest.World{Token: usdc.Address, Client: lo.Must(relay.NewClient(b.Context(), node, relayAddress))}
	service := servetest.New(b, world, proxy.URL, filepath.Join(b.TempDir(), "journal.db")).Start()
	peer := startScript(b, "peer.ts", map[string]any{"rpcUrl": peerProxy.URL, "key": hexKey(devnet.Accounts()[1].Key, 0), "network": x402.Network(chainID)})
	var peerURL string
	require.NoError(b, peer.output.Decode(&peerURL))

	for b.Loop() {
		ours, theirs := measure(service.URL+"/x402", service.Pid(), proxy), measure(peerURL, peer.pid, peerProxy)
		share := float64(ours.cpu) / float64(theirs.cpu)
		for unit, value := range map[string]float64{
			"gas": ours.gas, "requests": ours.requests, "cpu-µs": float64(ours.cpu.Microseconds()), "cpu-share": share,
			"peer-gas": theirs.gas, "peer-requests": theirs.requests, "peer-cpu-µs": float64(theirs.cpu.Microseconds()),
		} {
			b.ReportMetric(value, unit)
		}
		b.Logf("ours %+v, theirs %+v", ours, theirs)
		assert.LessOrEqual(b, ours.gas, float64(maxGas))
		assert.LessOrEqual(b, ours.requests, maxRequests)
		assert.LessOrEqual(b, share, maxCPUShare)
	}
}
