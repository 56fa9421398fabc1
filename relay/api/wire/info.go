package wire

import (
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/relay"
)

// Info describes a relayer.
type Info struct {
	ChainID  uint64      `json:"chainId"`
	Relay    string      `json:"relay"`
	Variant  string      `json:"variant"`
	Keys     []string    `json:"keys" nullable:"false" doc:"The accounts that it sends from"`
	Tokens   []Token     `json:"tokens" nullable:"false"`
	Schedule FeeSchedule `json:"feeSchedule"`
	Limits   Limits      `json:"limits" doc:"Those of the caller"`
	Scope    string      `json:"scope,omitempty" doc:"That of the caller's API key: read, sponsor or admin"`
}

// Domain returns the domain in which messages for the relayer are signed.
func (i *Info) Domain() relay.Domain {
	return relay.Domain{ChainID: i.ChainID, Relay: common.HexToAddress(i.Relay)}
}

// Token is a token that the relayer relays.
type Token struct {
	Address       string    `json:"address"`
	Symbol        string    `json:"symbol"`
	Decimals      uint8     `json:"decimals"`
	Fee           *Payment  `json:"fee,omitempty" doc:"For an ordinary transfer, at today's gas price. Without it, the token is relayed only for the API key"`
	FeeValidUntil time.Time `json:"feeValidUntil,omitzero" required:"false" doc:"Until then, a message that pays this fee is accepted"`
	NoFee         *Cause    `json:"noFee,omitempty" doc:"Why a token that usually has a fee has none at present"`
}

// FeeSchedule gives the gas that each part of a message is charged for. A message's fee is the
// token's, times the sum of its parts, divided by Ordinary and rounded up.
type FeeSchedule struct {
	Ordinary      uint64 `json:"ordinary" doc:"A message of one payment and the fee line"`
	Payment       uint64 `json:"payment" doc:"Each further payment"`
	NewSlot       uint64 `json:"newSlot" doc:"Each recipient who holds none of the token, and a nonce that opens a storage slot"`
	Permit        uint64 `json:"permit"`
	SmartAccount  uint64 `json:"smartAccount" doc:"An ERC-1271 signature of up to 1,024 bytes"`
	SignatureByte uint64 `json:"signatureByte" doc:"Each further byte of it"`
}

// Limits are the request limits for a caller, which depend on whether it has the API key.
type Limits struct {
	BodyBytes         int64 `json:"bodyBytes"`
	Messages          int   `json:"messages" doc:"In one request"`
	Payments          int   `json:"payments" doc:"In one message"`
	Queue             int   `json:"queue" doc:"The depth of the queue at which messages are refused"`
	QueuePerPayer     int   `json:"queuePerPayer,omitempty"`
	MessagesPerSecond int   `json:"messagesPerSecond,omitempty" doc:"For each client address"`
}
