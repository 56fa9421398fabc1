package x402_test

import (
	"crypto/ecdsa"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"sync"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/samber/lo"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/servetest"
	"github.com/transferrelay/transferrelay/internal/testenv"
	"github.com/transferrelay/transferrelay/internal/x402"
	"github.com/transferrelay/transferrelay/relay/paywall"
)

func TestX402sOwnClientAndServerPayThroughUs(t *testing.T) {
	w := newWorld(t, automatic)
	payers := payerKeys(4)
	w.usdc.Mint(t, 2*price, addressesOf(payers[1:])...)
	shop := openShop(t, w.serve().x402.URL, w.Chain.ChainID(), w.usdc.Address, payers)

	require.Equal(t, 500, shop.get("/broken")[1].Status)
	require.Zero(t, w.earned())

	answers := shop.get("/weather")
	require.Equal(t, 402, answers[0].Status)
	require.Equal(t, "invalid_exact_evm_insufficient_balance", answers[0].Error)
	for i, answer := range answers[1:] {
		require.Equal(t, "sunny", answer.Body)
		require.True(t, answer.Settlement.Success)
		require.Equal(t, addressOf(payers[i+1]).Hex(), answer.Settlement.Payer)
	}
	require.EqualValues(t, 3*price, w.earned())

	// Our paywall binds a payment to the ticket of its 402, which x402's client must therefore echo.
	var tickets sync.Map
	paid := lo.Must(paywall.Connect(t.Context(), w.service.URL, servetest.APIKey, paywall.Config{Token: w.usdc.Address, PayTo: seller, Price: prices(1)})).Wrap(new(site))
	url := listen(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if payment, err := x402.Decode[x402.Payment](r.Header.Get(x402.HeaderSignature)); err == nil {
			_, repeated := tickets.LoadOrStore(payment.Accepted.Extra[x402.ExtraTicket], true)
			assert.False(t, repeated)
		}
		paid.ServeHTTP(w, r)
	}))
	require.Equal(t, []int{402, 200, 200, 200}, lo.Map(shop.get(url), func(p purchase, _ int) int { return p.Status }))
	require.EqualValues(t, 6*price, w.earned())
}

// script is a TypeScript program that takes its settings as JSON, and answers in lines of JSON.
type script struct {
	t      testing.TB
	pid    int
	input  io.Writer
	output *json.Decoder
}

func startScript(t testing.TB, file string, settings map[string]any) *script {
	testenv.NodeModule(t, "@x402/hono")
	node := exec.Command(testenv.Tool(t, "node"), "--import", "tsx", file, string(lo.Must(json.Marshal(settings))))
	node.Env, node.Stderr = []string{"PATH=" + os.Getenv("PATH")}, os.Stderr
	s := &script{t: t, input: lo.Must(node.StdinPipe()), output: json.NewDecoder(lo.Must(node.StdoutPipe()))}
	require.NoError(t, node.Start())
	t.Cleanup(func() {
		_ = node.Process.Kill()
		_ = node.Wait()
	})
	s.pid = node.Process.Pid
	return s
}

func hexKey(key *ecdsa.PrivateKey, _ int) string { return hexutil.Encode(crypto.FromECDSA(key)) }

func openShop(t testing.TB, facilitator string, chainID uint64, token common.Address, payers []*ecdsa.PrivateKey) *script {
	return startScript(t, "shop.ts", map[string]any{
		"facilitator": facilitator, "apiKey": servetest.APIKey, "network": x402.Network(chainID),
		"asset": token.Hex(), "amount": fmt.Sprint(price), "payTo": seller.Hex(), "payers": lo.Map(payers, hexKey),
	})
}

// purchase is what one of the shop's customers got.
type purchase struct {
	Status      int
	Body, Error string
	Settlement  *x402.Settlement
}

// get has all of a shop's customers buy a path at once.
func (s *script) get(path string) (purchases []purchase) {
	_, err := fmt.Fprintln(s.input, path)
	require.NoError(s.t, err)
	require.NoError(s.t, s.output.Decode(&purchases))
	return purchases
}
