package client_test

import (
	"context"
	"encoding/json"
	"net/http"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/parse"
	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/api/client"
	"github.com/transferrelay/transferrelay/relay/api/wire"
	"github.com/transferrelay/transferrelay/relay/devnet"
)

func TestPay(t *testing.T) {
	local := startRelayer()
	t.Cleanup(local.stop)
	operator := must(client.New(local.url, apiKey))
	visitor := must(client.New(local.url, ""))
	operator.Poll, visitor.Poll = 20*time.Millisecond, 20*time.Millisecond
	funds := func(account common.Address) relay.Funds {
		return must(local.relay.Funds(t.Context(), local.token, []common.Address{account}))[0]
	}
	balance := func(account common.Address) uint64 { return new(funds(account).Balance).Uint64() }
	requestTo := func(shop common.Address) client.PayRequest {
		return client.PayRequest{Domain: local.relay.Domain(), Token: local.token, Payments: []relay.Payment{relaytest.Pay(shop, 500)}}
	}

	t.Run("a reference is paid once, also after an interruption", func(t *testing.T) {
		payer := relay.NewKey(devnet.Accounts()[1].Key)
		shop := relaytest.Address("shop", 1)
		request := requestTo(shop)
		request.Reference = "order 1"
		interrupted := must(client.New(local.url, apiKey))
		ctx, interrupt := context.WithCancel(t.Context())
		defer interrupt()
		interrupted.HTTP.Transport = transport(func(r *http.Request) (*http.Response, error) {
			response, err := http.DefaultTransport.RoundTrip(r)
			if err != nil || r.URL.Path != "/v1/messages" {
				return response, err
			}
			response.Body.Close()
			interrupt()
			return nil, ctx.Err()
		})
		lost, err := interrupted.Pay(ctx, payer, request)
		require.ErrorIs(t, err, context.Canceled)

		for range 2 {
			report, err := operator.Pay(t.Context(), payer, request)
			require.NoError(t, err)
			assert.Equal(t, lost.ID, report.ID)
		}
		assert.EqualValues(t, 500, balance(shop))
		assert.Zero(t, funds(payer.Address()).Allowance, "the permit was for this payment only")

		request.Payments = []relay.Payment{relaytest.Pay(shop, 501)}
		_, err = operator.Pay(t.Context(), payer, request)
		require.ErrorContains(t, err, "the reference belongs to message "+lost.ID.Hex())
	})

	t.Run("a refusal wraps its reason", func(t *testing.T) {
		_, err := operator.Pay(t.Context(), relaytest.Key("no tokens"), requestTo(relaytest.Address("shop", 3)))
		require.ErrorIs(t, err, relay.ErrInsufficientBalance)
		assert.True(t, relay.Retryable(err))
	})

	t.Run("a fee is paid only if it is allowed", func(t *testing.T) {
		payer := relay.NewKey(devnet.Accounts()[2].Key)
		shop := relaytest.Address("shop", 2)
		request, before := requestTo(shop), balance(payer.Address())
		request.Allowance.SetUint64(1e6)
		_, err := visitor.Pay(t.Context(), payer, request)
		require.ErrorContains(t, err, "and MaxFee is 0")

		request.Allowance = uint256.Int{}
		request.MaxFee = *uint256.NewInt(10 * baseFee)
		report, err := visitor.Pay(t.Context(), payer, request)
		require.NoError(t, err)
		fee := must(parse.Number(string(must(visitor.Message(t.Context(), report.ID)).Payments[1].Amount)))
		assert.EqualValues(t, 500, balance(shop))
		assert.Equal(t, before-500-fee.Uint64(), balance(payer.Address()))
		assert.Equal(t, *uint256.NewInt(10*baseFee - fee.Uint64()), funds(payer.Address()).Allowance)
	})
}

type transport func(*http.Request) (*http.Response, error)

func (f transport) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

// countingSigner counts the signatures that it makes.
type countingSigner struct {
	relay.Signer
	signatures int
}

func (s *countingSigner) SignTypedData(ctx context.Context, data relay.Typed) ([]byte, error) {
	s.signatures++
	return s.Signer.SignTypedData(ctx, data)
}

func TestPaySignsOnlyWhatWasAskedFor(t *testing.T) {
	other := relaytest.Address("other")
	request := client.PayRequest{
		Domain: relay.Domain{ChainID: 1, Relay: relaytest.Address("relay")}, Token: relaytest.Address("token"),
		Payments: []relay.Payment{relaytest.Pay(relaytest.Address("shop"), 500)}, MaxFee: *uint256.NewInt(10),
	}
	type offer struct {
		relay.Message
		permit   relay.PermitRequest
		approval wire.Approval
	}
	for name, c := range map[string]struct {
		edit       func(*offer)
		want       string
		signatures int
	}{
		"nothing":      {func(*offer) {}, "the relayer answered 404", 2},
		"chain":        {func(o *offer) { o.Domain.ChainID = 2 }, "on chain 2", 0},
		"relay":        {func(o *offer) { o.Domain.Relay = other }, "for relay " + other.Hex(), 0},
		"payer":        {func(o *offer) { o.From = other }, "payer " + other.Hex(), 0},
		"token":        {func(o *offer) { o.Token = other }, "token " + other.Hex(), 0},
		"recipient":    {func(o *offer) { o.Payments[0].To = other }, "other payments", 0},
		"amount":       {func(o *offer) { o.Payments[0].Amount.SetUint64(501) }, "other payments", 0},
		"second fee":   {func(o *offer) { o.Payments = append(o.Payments, o.Payments[1]) }, "other payments", 0},
		"fee":          {func(o *offer) { o.Payments[1].Amount.SetUint64(11) }, "its fee is 11, and MaxFee is 10", 0},
		"start":        {func(o *offer) { o.ValidAfter.SubUint64(&o.ValidBefore, 60) }, "not valid until", 0},
		"expiry":       {func(o *offer) { o.ValidBefore.AddUint64(&o.ValidBefore, 2*86400) }, "valid for too long", 0},
		"permit value": {func(o *offer) { o.permit.Value.SetUint64(511) }, "its permit allows 511, and Allowance is 510", 0},
		"permit time":  {func(o *offer) { o.permit.Deadline.SetAllOne() }, "outlasts the message", 0},
		"no permit":    {func(o *offer) { o.approval = wire.ByTransaction }, "approve the relay on chain", 0},
	} {
		t.Run(name, func(t *testing.T) {
			payer := &countingSigner{Signer: relaytest.Key("payer")}
			expiry := *uint256.NewInt(uint64(time.Now().Add(time.Hour).Unix()))
			o := offer{relay.Message{
				Domain: request.Domain, Kind: relay.Payout, From: payer.Address(), Token: request.Token,
				Payments: []relay.Payment{request.Payments[0], relaytest.Pay(other, 10)}, ValidBefore: expiry,
			}, relay.PermitRequest{Value: *uint256.NewInt(510), Deadline: expiry}, wire.ByPermit}
			c.edit(&o)
			service, _ := clientOf(t, func(w http.ResponseWriter, r *http.Request) {
				if r.URL.Path != "/secret-path/v1/prepare" {
					http.NotFound(w, r)
					return
				}
				assert.NoError(t, json.NewEncoder(w).Encode(wire.Prepared{
					Report: wire.Report{Status: relay.Open}, TypedData: o.TypedData(), Approval: o.approval, Permit: new(o.permit.TypedData()),
				}))
			})
			_, err := service.Pay(t.Context(), payer, request)
			require.ErrorContains(t, err, c.want)
			assert.Equal(t, c.signatures, payer.signatures)
		})
	}
}
