package x402_test

import (
	"crypto/ecdsa"
	"flag"
	"fmt"
	"io"
	"math/big"
	"net/http"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/accounts/abi"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/holiman/uint256"
	"github.com/samber/lo"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/fiattoken"
	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/internal/servetest"
	"github.com/transferrelay/transferrelay/internal/testenv"
	"github.com/transferrelay/transferrelay/internal/x402"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/devnet"
	"github.com/transferrelay/transferrelay/relay/paywall"
	"github.com/transferrelay/transferrelay/relay/relayer"
)

const newPayerGas, returningPayerGas, minRateShare = 82_000, 25_000, 0.2

var everyPayer = flag.Bool("every-payer", false, "in TestGasOfTabs, have all 100 payers make 1,000 requests")

// TestGasOfTabs runs x402's own client and server, with our plug-ins, against the built command. A tab's gas hardly
// depends on its number of requests, so by default only the first payer makes all 1,000.
func TestGasOfTabs(t *testing.T) {
	testenv.FullOnly(t, "makes thousands of requests")
	const payers, requests = 100, 1000
	for name, target := range map[string]int{"new": newPayerGas, "returning": returningPayerGas} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, relaytest.Config{Variant: relay.Shared, Payers: payers})
			keys := lo.Times(payers, func(i int) *ecdsa.PrivateKey { return relaytest.PrivateKey(fmt.Sprint("payer ", i)) })
			w.usdc.Mint(t, 1e9, addressesOf(keys)...)
			if name == "returning" {
				for _, key := range w.Payers {
					w.Send(key, w.usdc.Call(t, "approve", w.Client.Domain().Relay, abi.MaxUint256))
				}
			}
			w.serve()
			counts := lo.Times(payers, func(i int) int { return lo.Ternary(*everyPayer || i == 0, requests, 2) })
			from := lo.Must(w.Chain.Client().BlockNumber(t.Context()))
			var served int
			require.NoError(t, startScript(t, "tabs.ts", map[string]any{
				"facilitator": w.x402.URL, "apiKey": servetest.APIKey, "rpcUrl": w.Chain.URL(), "network": x402.Network(w.Chain.ChainID()),
				"asset": w.usdc.Address.Hex(), "amount": fmt.Sprint(price), "payTo": seller.Hex(), "payers": lo.Map(keys, hexKey), "counts": counts,
			}).output.Decode(&served))
			require.Equal(t, lo.Sum(counts), served)
			w.service.Terminate() // which closes the tabs
			require.NoError(t, w.service.Wait())
			require.EqualValues(t, served*price, w.earned())
			gas := 0
			for n := from + 1; n <= lo.Must(w.Chain.Client().BlockNumber(t.Context())); n++ {
				gas += int(lo.Must(w.Chain.Client().HeaderByNumber(t.Context(), new(big.Int).SetUint64(n))).GasUsed)
			}
			t.Logf("gas for each payer: %d", gas/payers)
			assert.LessOrEqual(t, gas/payers, target)
		})
	}
}

// BenchmarkTabs has 64 payers send totals that they have signed already, to the middleware in this process and to the
// built command in front of a site. The clients and the site share the machine with it. It fails below the target.
func BenchmarkTabs(b *testing.B) {
	const clients, each = 64, 200
	w := relaytest.New(b, relaytest.Config{Payers: clients, Chain: devnet.Config{Listen: true}})
	usdc := fiattoken.Deploy(b, w.Chain.Send)
	w.Token = usdc.Address
	for _, key := range w.Payers {
		usdc.Mint(b, 1e12, key.Address())
		w.Send(key, usdc.Call(b, "approve", w.Client.Domain().Relay, abi.MaxUint256))
	}
	content := http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "sunny") })
	transport, tabs := &http.Transport{MaxIdleConnsPerHost: clients}, uint64(0)

	measure := func(b *testing.B, url string, processes ...string) {
		for b.Loop() {
			tabs++
			headers := lo.Map(w.Payers, func(key *relay.Key, _ int) []string {
				m := w.Message(key, tabs)
				return lo.Times(each+1, func(n int) string {
					m.Payments = []relay.Payment{{To: seller, Amount: prices(n + 1)}}
					return lo.Must(x402.Encode(tabRequest(w.Sign(key, m), x402.Credit{}).Payment))
				})
			})
			buy := func(from, to int) time.Duration {
				start := time.Now()
				require.Equal(b, map[string]int{"": clients}, inParallel(clients, func(i int) string {
					for _, header := range headers[i][from:to] {
						request := lo.Must(http.NewRequestWithContext(b.Context(), http.MethodGet, url, http.NoBody))
						request.Header.Set(x402.HeaderSignature, header)
						response := lo.Must(transport.RoundTrip(request)) //nolint:bodyclose // it is closed below
						body := lo.Must(io.ReadAll(response.Body))
						if lo.Must0(response.Body.Close()); string(body) != "sunny" {
							return string(body)
						}
					}
					return ""
				}))
				return time.Since(start)
			}
			buy(0, 1) // opens the tabs
			cpu := func() time.Duration {
				return lo.SumBy(processes, func(process string) time.Duration { return testenv.CPUTime(b, process) })
			}
			before := cpu()
			rate := clients * each / buy(1, each+1).Seconds()
			cpuEach := (cpu() - before) / (clients * each)
			share := rate / recoveriesPerSecond()
			b.Logf("%.0f requests a second, %.1f%% of one core's Ecrecover, and %s of CPU each with the clients and the site", rate, 100*share, cpuEach)
			b.ReportMetric(rate, "requests/s")
			b.ReportMetric(share, "x-ecrecover")
			assert.GreaterOrEqual(b, share, minRateShare)
		}
	}
	b.Run("middleware", func(b *testing.B) {
		config := paywall.Config{Token: w.Token, PayTo: seller, Price: prices(1), Credit: *uint256.NewInt(1e12)}
		wall := lo.Must(paywall.Open(b.Context(), w.Chain.URL(), w.Submitter, relayer.Options{Journal: filepath.Join(b.TempDir(), "journal.db")}, config))
		defer wall.Close()
		measure(b, listen(b, wall.Wrap(content)), "self")
	})
	b.Run("command", func(b *testing.B) {
		m := servetest.NewMachine(b, w, w.Chain.URL(), devnet.Accounts()[0].Key)
		m.Patience = 10 * time.Minute
		url, process := startPaywall(b, m, w.Token, listen(b, content), "--credit", "1000000")
		measure(b, url, "self", strconv.Itoa(process.Pid()))
	})
}

func recoveriesPerSecond() float64 {
	const count = 5000
	digest := crypto.Keccak256([]byte("digest"))
	signature, start := lo.Must(crypto.Sign(digest, relaytest.PrivateKey("signer"))), time.Now()
	for range count {
		lo.Must(crypto.Ecrecover(digest, signature))
	}
	return count / time.Since(start).Seconds()
}
