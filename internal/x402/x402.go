// Package x402 has the messages of version 2 of the x402 protocol, in which an HTTP server answers
// 402 and the client pays, and a client for a facilitator.
package x402

import (
	"encoding/json"
	"strconv"
)

// Version is the version of the protocol.
const Version = 2

// Network returns the protocol's name for an EVM chain, such as "eip155:8453".
func Network(chainID uint64) string { return "eip155:" + strconv.FormatUint(chainID, 10) }

// Requirements is one way to pay for a resource. Its fields are text, as sent: a client echoes them
// unchanged, and a server may also offer networks whose addresses are not Ethereum's.
type Requirements struct {
	Scheme            string         `json:"scheme"`
	Network           string         `json:"network"`
	Amount            string         `json:"amount"` // in the token's smallest units
	Asset             string         `json:"asset"`
	PayTo             string         `json:"payTo"`
	MaxTimeoutSeconds int64          `json:"maxTimeoutSeconds"`
	Extra             map[string]any `json:"extra,omitzero"`
}

// Resource describes what is paid for.
type Resource struct {
	URL         string `json:"url"`
	Description string `json:"description,omitempty"`
	MimeType    string `json:"mimeType,omitempty"`
}

// Required is what a server says with a 402, in [HeaderRequired].
type Required struct {
	Version    int             `json:"x402Version"`
	Error      string          `json:"error,omitempty"`
	Resource   Resource        `json:"resource"`
	Accepts    []Requirements  `json:"accepts"`
	Extensions json.RawMessage `json:"extensions,omitempty"`
}

// Payment is what a client sends with its repeated request, in [HeaderSignature].
type Payment struct {
	Version    int             `json:"x402Version"`
	Resource   *Resource       `json:"resource,omitempty"`
	Accepted   Requirements    `json:"accepted"`
	Payload    json.RawMessage `json:"payload"` // its form depends on the scheme
	Extensions json.RawMessage `json:"extensions,omitempty"`
}

// Request asks a facilitator about a payment.
type Request struct {
	Version      int          `json:"x402Version"`
	Payment      Payment      `json:"paymentPayload"`
	Requirements Requirements `json:"paymentRequirements"` // the seller's own; Payment.Accepted is the payer's copy, and is not trusted

	// Reservation names one run of a handler, and is our addition to the protocol. The caller picks it at
	// random, and gives the same one to Reserve, Settle and Release.
	Reservation string `json:"reservation,omitempty"`
	// Binding goes with a reservation in the scheme exact, and is our addition too. A signature is public once it is sent, so
	// the payment's success then goes only to a caller with the same Binding.
	Binding string `json:"binding,omitempty"`
}

// Verification is a facilitator's answer to whether a payment would settle.
type Verification struct {
	Valid   bool           `json:"isValid"`
	Reason  string         `json:"invalidReason,omitempty"`
	Message string         `json:"invalidMessage,omitempty"`
	Payer   string         `json:"payer,omitempty"`
	Extra   map[string]any `json:"extra,omitempty"`
}

// Settlement is a facilitator's answer to a request to settle. A server passes it on in [HeaderResponse].
type Settlement struct {
	Success     bool           `json:"success"`
	Reason      string         `json:"errorReason,omitempty"`
	Message     string         `json:"errorMessage,omitempty"`
	Payer       string         `json:"payer,omitempty"`
	Transaction string         `json:"transaction"` // empty if there is none
	Network     string         `json:"network"`
	Amount      string         `json:"amount,omitempty"`
	Extra       map[string]any `json:"extra,omitempty"`
}

// Supported lists what a facilitator can settle.
type Supported struct {
	Kinds      []Kind              `json:"kinds"`
	Extensions []string            `json:"extensions"`
	Signers    map[string][]string `json:"signers"` // the accounts that send its transactions, by network
}

// Kind is a scheme on a network.
type Kind struct {
	Version int            `json:"x402Version"`
	Scheme  string         `json:"scheme"`
	Network string         `json:"network"`
	Extra   map[string]any `json:"extra,omitempty"`
}
