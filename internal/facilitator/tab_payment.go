package facilitator

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"github.com/transferrelay/transferrelay/internal/amount"
	"github.com/transferrelay/transferrelay/internal/parse"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/internal/unixtime"
	"github.com/transferrelay/transferrelay/internal/x402"
	"github.com/transferrelay/transferrelay/relay"
)

var errUnsigned = x402.Refuse(x402.ReasonPayload, "payload has no total and no signature")

// tabPayment is one request's signed total, with what the checks and rules have found out about it.
type tabPayment struct {
	*relay.Signed
	key          store.TabKey
	total, price amount.Amount
	credit       x402.Credit
	settleNow    bool
	secret       common.Hash // the hash of the payload's secret
	customer     store.Customer
	holder       string       // names the request
	callerErr    func() error // the error of the caller's context

	beforeHandler bool // the request is Verify or Reserve, and not Settle

	// Set by the checks that the ledger's rules ask for.
	verified       bool        // its signature is the payer's
	payerFunds     *payerFunds // nil unless the chain has been read for it
	sendingChecked bool        // the relayer has been asked whether it can send
	stalled        error       // why the relayer cannot send

	// Set by the rules.
	waited      bool      // it has waited for its tab to be paid
	onCredit    bool      // its response does not wait for the tab to be paid
	paidAlready bool      // its total is in a block, and has bought no response yet
	tab         store.Tab // as the last rule left it
}

func (p *tabPayment) totalKey() store.TotalKey { return store.TotalKey{Tab: p.key.ID, Total: p.total} }

// isOn reports whether a stored tab has the message's payer, nonce, token, recipient and expiry, and its customer and secret.
func (p *tabPayment) isOn(tab *store.Tab) bool {
	return tab.TabKey == p.key && tab.ValidBefore == unixtime.Seconds(p.ValidBefore) && tab.Secret == p.secret
}

// tabError turns an error with a reason code into an [x402.Refusal], and leaves any other as it is.
func tabError(err error) error {
	if code := relay.ReasonCode(err); code != "" {
		return &x402.Refusal{Reason: cmp.Or(sharedReasons[code], code), Message: err.Error()}
	}
	return err
}

var sharedReasons = map[string]string{relay.ReasonCode(store.ErrReserved): x402.ReasonReserved, relay.ReasonCode(store.ErrRedeemed): x402.ReasonUsed}

// read returns a request's payment, or an [x402.Refusal]. With errUnsigned it returns the payer and the terms.
func (t *tabs) read(ctx context.Context, request *x402.Request) (*tabPayment, error) {
	p, err := t.readTerms(&request.Requirements)
	if err != nil {
		return nil, err
	}
	p.customer = customerOf(ctx)
	p.holder = request.Reservation
	p.callerErr = ctx.Err

	var payload x402.TabPayload
	if err := json.Unmarshal(request.Payment.Payload, &payload); err != nil {
		return nil, x402.Refuse(x402.ReasonPayload, "payload must have from, total, validBefore, nonce and signature, all in strings: %v", err)
	}
	r := &fieldReader{reason: x402.ReasonPayload, object: "payload"}
	number := func(name, text string) uint256.Int { return readField(r, name, text, parse.Number) }
	p.From = readField(r, "from", payload.From, parse.Address)
	if r.err == nil && payload.Total == "" && payload.Signature == "" {
		return p, errUnsigned
	}
	p.Payments[0].Amount = number("total", payload.Total)
	p.ValidBefore = number("validBefore", payload.ValidBefore)
	p.Nonce = number("nonce", payload.Nonce)
	p.Signature = readField(r, "signature", payload.Signature, parse.Signature)
	if permit := payload.Permit; permit != nil {
		p.Permit = &relay.Permit{
			Value: number("permit.value", permit.Value), Deadline: number("permit.deadline", permit.Deadline),
			Signature: readField(r, "permit.signature", permit.Signature, parse.Signature),
		}
	}
	p.total = amount.Amount(p.Payments[0].Amount)
	p.settleNow = payload.SettleNow
	p.key = t.Journal.TabKey(p.customer, &p.Message)
	p.secret = sha256.Sum256([]byte(payload.Secret))
	if r.err == nil && p.total == amount.Zero {
		return nil, x402.Refuse(x402.ReasonPayload, "payload.total is zero")
	}
	return p, r.err
}

func (t *tabs) readTerms(required *x402.Requirements) (*tabPayment, error) {
	r := &fieldReader{reason: x402.ReasonRequirements, object: "paymentRequirements"}
	domain := t.Client.Domain()
	asset := readField(r, "asset", required.Asset, parse.Address)
	payTo := readField(r, "payTo", required.PayTo, func(text string) (common.Address, error) { return parse.Recipient(text, asset, domain.Relay) })
	price := readField(r, "amount", required.Amount, amount.Parse)
	named, _ := required.Extra[x402.ExtraRelay].(string)
	credit, err := required.Credit()
	switch {
	case r.err != nil:
		return nil, r.err
	case err != nil:
		return nil, x402.Refuse(x402.ReasonRequirements, "paymentRequirements.%v", err)
	case price == amount.Zero:
		return nil, x402.Refuse(x402.ReasonRequirements, "paymentRequirements.amount is zero")
	case !common.IsHexAddress(named) || common.HexToAddress(named) != domain.Relay:
		return nil, x402.Refuse(x402.ReasonRequirements, "paymentRequirements.extra.relay must be this facilitator's, %s", domain.Relay)
	case !slices.Contains(t.Tokens, asset):
		return nil, x402.Refuse(x402.ReasonRequirements, "%s is not among this facilitator's tokens, which /supported lists", asset)
	}
	message := relay.Message{Domain: domain, Token: asset, Payments: []relay.Payment{{To: payTo}}}
	return &tabPayment{Signed: &relay.Signed{Message: message}, price: price, credit: credit}, nil
}

// messageOf returns the message of a tab's chosen total, without its signature.
func (t *tabs) messageOf(tab *store.Tab) *relay.Signed {
	message := relay.Message{
		Domain:      t.Client.Domain(),
		From:        tab.Payer,
		Token:       tab.Token,
		Payments:    []relay.Payment{{To: tab.Recipient, Amount: tab.Chosen.Int()}},
		ValidBefore: *uint256.NewInt(uint64(tab.ValidBefore)),
		Nonce:       tab.Nonce.Int(),
	}
	return &relay.Signed{Message: message, Permit: tab.KeptPermit()}
}
