package paywall

import (
	"context"
	"errors"
	"net/http"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"github.com/transferrelay/transferrelay/internal/amount"
	"github.com/transferrelay/transferrelay/internal/payer"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/relay"
)

// ErrOverLimit is what a [Transport]'s error wraps if a price is above MaxPrice, or does not fit in the Budget.
var ErrOverLimit = payer.ErrOverLimit

// ErrTakenAndRefused is what a [Transport]'s error wraps if a seller has refused a payment and been paid with it.
// The Transport signs no other payment for that request.
var ErrTakenAndRefused = payer.ErrTakenAndRefused

// Wallet says what a [Transport] may pay. Amounts are in the token's smallest units.
type Wallet struct {
	Token    common.Address
	MaxPrice uint256.Int // for one request
	// Budget is the most to spend in all. A payment that a seller refuses counts until the chain shows that it can
	// no longer be taken. A permit covers only what is left of it, and the tabs that are still open.
	Budget uint256.Int

	Journal string            // where tabs are kept: a file or a postgres:// URL; the command's journal by default
	Base    http.RoundTripper // [http.DefaultTransport] by default
}

// Transport is an [http.RoundTripper] that pays when a server answers 402. It is safe for concurrent use.
// Transports with one key, token and journal take turns to pay.
type Transport struct {
	payer *payer.Transport
	close func() error
}

// NewTransport returns a Transport that pays with a key, on the node's chain. The key needs no ether, unless
// the token takes neither EIP-3009 nor permits, and the seller's relay must be approved first.
func NewTransport(ctx context.Context, rpcURL string, key relay.Signer, wallet Wallet) (*Transport, error) {
	if wallet.MaxPrice.IsZero() || wallet.Budget.IsZero() {
		return nil, errors.New("a wallet needs a MaxPrice and a Budget")
	}
	node, db, closeBoth, err := dial(ctx, rpcURL, wallet.Journal)
	if err != nil {
		return nil, err
	}
	t := &Transport{close: closeBoth}
	t.payer, err = payer.New(ctx, payer.Config{
		Node:     node,
		DB:       (*store.DB)(db),
		Signer:   key,
		Token:    relay.Token{Address: wallet.Token},
		MaxPrice: amount.Amount(wallet.MaxPrice),
		Budget:   amount.Amount(wallet.Budget),
		Base:     wallet.Base,
	})
	if err != nil {
		return nil, errors.Join(err, closeBoth())
	}
	return t, nil
}

// RoundTrip sends a request, and sends it again with a payment if the answer is 402. It returns an error if it will
// not pay, as after a redirect to another host, and the seller's 402 if that refuses the payment.
func (t *Transport) RoundTrip(request *http.Request) (*http.Response, error) {
	return t.payer.RoundTrip(request)
}

// Spent returns how much of the budget is used.
func (t *Transport) Spent() uint256.Int { return t.payer.Spent().Int() }

// Close closes the journal and the connection to the node.
func (t *Transport) Close() error { return t.close() }
