package wire

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"github.com/transferrelay/transferrelay/internal/parse"
	"github.com/transferrelay/transferrelay/relay"
)

// Order asks the relayer to prepare a message for the payer to sign.
type Order struct {
	Payer       string    `json:"payer"`
	Token       string    `json:"token"`
	Payments    []Payment `json:"payments" nullable:"false" minItems:"1" maxItems:"1000"`
	ValidAfter  Number    `json:"validAfter,omitempty" doc:"Unix seconds. By default it is valid at once"`
	ValidBefore Number    `json:"validBefore,omitempty" doc:"Unix seconds. By default 24 hours later; without the API key, 15 minutes at most"`
	Allowance   Number    `json:"allowance,omitempty" doc:"What a permit, if one is needed, allows the relay. Unlimited by default"`
	Fee         Number    `json:"fee,omitempty" doc:"Pay at least this fee, to buy a heavy smart account more gas. Not used with the API key"`
	Reference   string    `json:"reference,omitempty" maxLength:"200" doc:"An order number. It needs the API key"`
	Again       bool      `json:"again,omitempty" doc:"Go ahead after maybe_paid: the earlier payment was for another order"`
}

// Approval says what a payer must do before the relay may move their tokens.
type Approval string

// The kinds of approval that a payer may need.
const (
	Approved      Approval = "none"        // nothing
	ByPermit      Approval = "permit"      // sign the permit, and post it with the message
	ByTransaction Approval = "transaction" // call the token's approve, since a permit cannot be used
)

// Prepared is a message ready to be signed. Its status is open, unless the order's reference
// names an earlier message, whose status it then has.
type Prepared struct {
	Report
	TypedData     relay.TypedData  `json:"typedData" doc:"For eth_signTypedData_v4"`
	Fee           *Payment         `json:"fee,omitempty" doc:"The message's last payment, unless it is sponsored"`
	FeeValidUntil time.Time        `json:"feeValidUntil,omitzero" required:"false" doc:"Post the message by then. Later, its fee may be too low"`
	Approval      Approval         `json:"approval" enum:"none,permit,transaction" doc:"What the payer's allowance needs: nothing, the permit signed, or an on-chain approval"`
	Permit        *relay.TypedData `json:"permit,omitempty" doc:"For eth_signTypedData_v4"`
	Reference     string           `json:"reference,omitempty"`
}

// Message decodes TypedData. A payer who does not trust the relayer must check the result before signing it.
func (p *Prepared) Message() (relay.Message, error) {
	var document relay.Document
	data, err := json.Marshal(p.TypedData)
	if err == nil {
		err = document.UnmarshalJSON(data)
	}
	if err != nil {
		return relay.Message{}, fmt.Errorf("the prepared message: %w", err)
	}
	if document.Message == nil {
		return relay.Message{}, errors.New("the prepared message is a cancellation")
	}
	return document.Message.Message, nil
}

// PermitRequest decodes Permit, or returns nil if there is none. It takes the owner, token and spender from m, so
// whatever the relayer sent, the permit can only let m's relay move m's token.
func (p *Prepared) PermitRequest(m *relay.Message) (*relay.PermitRequest, error) {
	if p.Permit == nil {
		return nil, nil
	}
	request := &relay.PermitRequest{
		Name: p.Permit.Domain.Name, Version: p.Permit.Domain.Version, ChainID: m.Domain.ChainID,
		Token: m.Token, Owner: m.From, Spender: m.Domain.Relay,
		NoVersion: !slices.Contains(p.Permit.Types["EIP712Domain"], relay.TypedField{Name: "version", Type: "string"}),
		NoChainID: p.Permit.Domain.ChainID == 0,
	}
	if salt := p.Permit.Domain.Salt; salt != "" {
		request.Salt = new(common.HexToHash(salt))
	}
	for name, field := range map[string]*uint256.Int{"value": &request.Value, "nonce": &request.Nonce, "deadline": &request.Deadline} {
		var err error
		if *field, err = parse.Number(fmt.Sprint(p.Permit.Message[name])); err != nil {
			return nil, fmt.Errorf("the prepared permit's %s: %w", name, err)
		}
	}
	return request, nil
}
