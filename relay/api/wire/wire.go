// Package wire defines the requests, responses and webhooks of a relayer's HTTP API. The OpenAPI
// document is generated from its struct tags.
package wire

import (
	"encoding/json"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/relay"
)

// Number is a whole number of up to 256 bits. It is written as a decimal
// string, and also read from a hex string or a JSON number.
type Number string

// UnmarshalJSON keeps a JSON number's digits, which a float would round.
func (n *Number) UnmarshalJSON(data []byte) error {
	if data[0] == '"' || string(data) == "null" {
		return json.Unmarshal(data, (*string)(n))
	}
	*n = Number(data)
	return nil
}

// Report is [relay.Report] as the API writes it, and converts to and from it. It differs in that "reason" is
// present even when empty.
type Report struct {
	ID          common.Hash  `json:"id" doc:"The message's EIP-712 digest; zero if it could not be read"`
	Status      relay.Status `json:"status" enum:"open,queued,submitted,executed,cancelled,expired,superseded,rejected,unknown"`
	Reason      string       `json:"reason" doc:"Why it waits or was not executed, for people"`
	ReasonCode  string       `json:"reasonCode,omitempty" doc:"The same, for programs"`
	TxHash      common.Hash  `json:"txHash,omitzero" required:"false"`
	BlockNumber uint64       `json:"blockNumber,omitempty"`
	Final       bool         `json:"final" doc:"No reorganisation of the chain can change the status"`
}

// Payment is an amount for a recipient.
type Payment struct {
	To     string `json:"to"`
	Amount Number `json:"amount" doc:"In the token's smallest units"`
}

// Message is a message that the relayer holds. The signature is left out, so that a reader cannot execute it.
type Message struct {
	Report
	Payer       string    `json:"payer"`
	Token       string    `json:"token"`
	Payments    []Payment `json:"payments" nullable:"false" doc:"As signed, fee included, even where the chain shows merged transfers"`
	Nonce       Number    `json:"nonce"`
	ValidAfter  Number    `json:"validAfter"`
	ValidBefore Number    `json:"validBefore"`
	Reference   string    `json:"reference,omitempty" doc:"Shown only to its customer's API keys, and in webhooks"`
	Customer    string    `json:"customer,omitempty" doc:"Whose API key sponsors it, unless the operator's does. Shown to that customer, to admins and in webhooks"`

	// A Change has none of these.
	AdmittedAt time.Time `json:"admittedAt,omitzero" required:"false"`
	SentAt     time.Time `json:"sentAt,omitzero" required:"false" doc:"When this relayer last put it in a transaction"`
	SettledAt  time.Time `json:"settledAt,omitzero" required:"false" doc:"When it got its outcome"`
	Gas        *GasShare `json:"gas,omitempty" doc:"Once that transaction is in a block. Shown to its customer and to admins"`
}

// GasShare is a message's part of the last transaction that carried it.
type GasShare struct {
	Used uint64 `json:"used"`
	Cost Number `json:"cost" doc:"In wei"`
}

// Posted is the answer to one message of a post.
type Posted struct {
	Report
	New bool `json:"new" doc:"This post queued it. False if it was refused, or was queued or executed already"`
}

// Usage is what a customer's messages have cost, in wei.
type Usage struct {
	Customer string `json:"customer"`
	Budget   Number `json:"budget,omitempty" doc:"For any 24 hours. The operator has none"`
	Messages int64  `json:"messages" doc:"Each counts once, when it is first sent"`
	Spent    Number `json:"spent" doc:"In transactions that are in a block"`
	SetAside Number `json:"setAside" doc:"The most that transactions which are not final can add"`
}

// Change is a message as it stood after one change of its status.
type Change struct {
	Cursor int64     `json:"cursor" doc:"Grows with each change"`
	Time   time.Time `json:"time"`
	Message
}

// Query selects messages or changes. An empty field matches all.
type Query struct {
	Payer     string    `query:"payer"`
	Recipient string    `query:"recipient"`
	Token     string    `query:"token"`
	Status    string    `query:"status" enum:"queued,submitted,executed,cancelled,expired,superseded,rejected,unknown"`
	Reference string    `query:"reference" maxLength:"200"`
	Since     time.Time `query:"since" doc:"Admitted, or for a change made, at this time or later"`
	Until     time.Time `query:"until" doc:"The same, before this time"`
	After     int64     `query:"after" minimum:"0" doc:"The previous page's next"`
	Limit     int       `query:"limit" minimum:"1" maximum:"1000" default:"100"`
}

// Page is part of a list.
type Page[T any] struct {
	Items []T   `json:"items" nullable:"false"`
	Next  int64 `json:"next" doc:"Pass it as after for what follows, now or later"`
}

// EventType is the type of every [Event].
const EventType = "message.changed"

// Event is the body of a webhook about a message. One with another type is an [Alert].
type Event struct {
	Type      string    `json:"type" enum:"message.changed"`
	Timestamp time.Time `json:"timestamp"`
	Data      Change    `json:"data"`
}
