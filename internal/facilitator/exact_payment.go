package facilitator

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"math/big"

	"github.com/ethereum/go-ethereum/common"
	"github.com/go-json-experiment/json"
	"github.com/holiman/uint256"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/eip3009"
	"github.com/transferrelay/transferrelay/internal/parse"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/internal/x402"
	"github.com/transferrelay/transferrelay/relay"
)

// payment is one request's EIP-3009 authorization, with what the checks have found out about it.
type payment struct {
	*relay.Signed
	id        common.Hash
	payer     string
	token     *eip3009.Token
	customer  store.Customer
	holder    string       // names the request's reservation
	binding   string       // see [x402.Request]
	reserve   bool         // the request is to make that reservation
	callerErr func() error // the error of the caller's context

	// Set by the steps.
	refusal error
	record  *store.Record // set if the journal means to send the payment, or has seen it executed

	// Set by the simulation, which is skipped for a payment that has a record.
	payerHasCode bool
	secondsLeft  int64       // until the payment expires
	balance      uint256.Int // the payer's
	funds        *big.Int    // what the payer has for this payment, and for all that is queued or reserved
}

func (p *payment) holding() store.Holding { return store.HoldingOf(&p.Message) }

func (p *payment) amount() *big.Int { return p.Payments[0].Amount.ToBig() }

// sameBytes reports whether an authorization with the same id also has the same times and signature.
func (p *payment) sameBytes(other *relay.Signed) bool {
	return p.ValidAfter == other.ValidAfter && p.ValidBefore == other.ValidBefore && bytes.Equal(p.Signature, other.Signature)
}

// presenter identifies who presents a payment. It hashes the customer, the binding, and the signed bytes that are not
// in the payment's id.
func (p *payment) presenter() common.Hash {
	return sha256.Sum256(fmt.Appendf(nil, "%q %q %s %s %x", p.customer, p.binding, p.ValidAfter.Dec(), p.ValidBefore.Dec(), p.Signature))
}

// The reasons that x402's own facilitator gives in this scheme.
const (
	reasonRecipient = "invalid_exact_evm_recipient_mismatch"
	reasonValue     = "invalid_exact_evm_payload_authorization_value_mismatch"
	reasonAsset     = "invalid_exact_evm_eip3009_not_supported"
	reasonNoDomain  = "invalid_exact_evm_missing_eip712_domain"
	reasonName      = "invalid_exact_evm_token_name_mismatch"
	reasonVersion   = "invalid_exact_evm_token_version_mismatch"
	reasonNonceUsed = "invalid_exact_evm_nonce_already_used"
	reasonFunds     = "invalid_exact_evm_insufficient_balance"
	reasonFails     = "invalid_exact_evm_transaction_simulation_failed"
)

// protocolReasons gives x402's name for each of our reason codes that it has one for. The others keep their own.
var protocolReasons = map[string]string{
	"bad_signature":        "invalid_exact_evm_signature",
	"expired":              "invalid_exact_evm_payload_authorization_valid_before",
	"not_yet_valid":        "invalid_exact_evm_payload_authorization_valid_after",
	"keeps_failing":        "invalid_exact_evm_transaction_failed",
	"nonce_spent":          reasonNonceUsed,
	"nonce_conflict":       reasonNonceUsed,
	"cancelled":            reasonNonceUsed,
	"insufficient_balance": reasonFunds,
	"funds_committed":      reasonFunds,
	"token_refused":        reasonFails,
	"out_of_gas":           reasonFails,
	"reserved":             x402.ReasonReserved,
	"redeemed":             x402.ReasonUsed,
}

// protocolError turns an error with a reason code into an [x402.Refusal], and leaves any other as it is.
func protocolError(err error) error {
	if code := relay.ReasonCode(err); code != "" {
		return &x402.Refusal{Reason: cmp.Or(protocolReasons[code], code), Message: err.Error()}
	}
	return err
}

// read returns a request's payment if that is just what the requirements ask for, and otherwise an [x402.Refusal].
func (e *exact) read(ctx context.Context, request *x402.Request) (*payment, error) {
	required := fieldReader{reason: x402.ReasonRequirements, object: "paymentRequirements"}
	asset := readField(&required, "asset", request.Requirements.Asset, readAddress)
	payTo := readField(&required, "payTo", request.Requirements.PayTo, func(text string) (common.Address, error) {
		return parse.Recipient(text, asset, e.Client.Domain().Relay)
	})
	price := readField(&required, "amount", request.Requirements.Amount, parse.Number)
	if required.err != nil {
		return nil, required.err
	}
	token, err := e.tokenFor(asset, request.Requirements.Extra)
	if err != nil {
		return nil, err
	}
	signed, err := readAuthorization(token, request.Payment.Payload)
	if err != nil {
		return nil, err
	}
	switch pays := &signed.Payments[0]; {
	case price.IsZero():
		return nil, x402.Refuse(x402.ReasonRequirements, "paymentRequirements.amount is zero")
	case pays.To != payTo:
		return nil, x402.Refuse(reasonRecipient, "the payment is to %s, and must be to %s", pays.To, payTo)
	case pays.Amount != price:
		return nil, x402.Refuse(reasonValue, "the payment is of %s, and must be of %s", pays.Amount.Dec(), price.Dec())
	}
	p := &payment{
		Signed:    signed,
		id:        signed.ID(),
		payer:     signed.From.Hex(),
		token:     token,
		customer:  customerOf(ctx),
		holder:    request.Reservation,
		callerErr: ctx.Err,
	}
	if request.Reservation != "" {
		p.binding = request.Binding
	}
	return p, nil
}

// tokenFor finds a token, and checks the EIP-712 domain that the seller has told the payer to sign for.
func (e *exact) tokenFor(asset common.Address, extra map[string]any) (*eip3009.Token, error) {
	token, listed := lo.Find(e.tokens, func(token *eip3009.Token) bool { return token.Address == asset })
	name, _ := extra["name"].(string)
	version, _ := extra["version"].(string)
	switch {
	case !listed:
		return nil, x402.Refuse(reasonAsset, "%s is not among this facilitator's tokens with EIP-3009, which /supported lists", asset)
	case name == token.Name && version == token.Version:
		return token, nil
	}
	reason := reasonVersion
	if name == "" || version == "" {
		reason = reasonNoDomain
	} else if name != token.Name {
		reason = reasonName
	}
	return nil, x402.Refuse(reason, "paymentRequirements.extra must have the token's name %q and version %q", token.Name, token.Version)
}

func readAuthorization(token *eip3009.Token, data []byte) (*relay.Signed, error) {
	var payload x402.ExactPayload
	if err := json.Unmarshal(data, &payload); err != nil {
		return nil, x402.Refuse(x402.ReasonPayload, "payload must be an EIP-3009 signature and authorization, all in strings: %v", err)
	}
	r := &fieldReader{reason: x402.ReasonPayload, object: "payload"}
	a := &payload.Authorization
	number := func(name, text string) uint256.Int { return readField(r, "authorization."+name, text, parse.Number) }
	from := readField(r, "authorization.from", a.From, readAddress)
	to := readField(r, "authorization.to", a.To, readAddress)
	message := token.Message(from, to, number("value", a.Value), number("validAfter", a.ValidAfter), number("validBefore", a.ValidBefore), number("nonce", a.Nonce))
	signature := readField(r, "signature", payload.Signature, parse.Signature)
	if r.err != nil {
		return nil, r.err
	}
	return token.Signed(message, signature), nil
}

// readAddress parses an address without its checksum test. Programs write these, and each is signed or must match another.
func readAddress(text string) (address common.Address, err error) {
	err = address.UnmarshalText([]byte(text))
	return address, err
}

// fieldReader parses an object's fields, and keeps the first error as an [x402.Refusal] with its reason.
type fieldReader struct {
	reason, object string
	err            error
}

func readField[T any](r *fieldReader, name, text string, read func(string) (T, error)) T {
	value, err := read(text)
	if err != nil && r.err == nil {
		r.err = x402.Refuse(r.reason, "%s.%s: %v", r.object, name, err)
	}
	return value
}
