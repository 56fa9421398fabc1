package relay

import (
	"fmt"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"github.com/transferrelay/transferrelay/internal/unixtime"
)

// MaxPayments limits a payout, so that it fits in one frame of a batch.
const MaxPayments = 1000

// DefaultLifetime is how long a message stays valid unless its payer says otherwise.
const DefaultLifetime = 24 * time.Hour

// Domain identifies the relay contract and the chain for which a message is signed.
type Domain struct {
	ChainID uint64
	Relay   common.Address
}

// Kind selects the EIP-712 type that a message is signed as.
type Kind uint8

// The kinds of message.
const (
	Transfer Kind = iota // exactly one payment
	Payout               // one or more payments, all or nothing

	// Authorization is one payment that its token executes under EIP-3009, with no relay: its Domain names the token.
	// A relayer holds such messages for x402. This package gives one an id and a claim, and refuses it otherwise.
	Authorization
)

// String returns the name of the kind's EIP-712 type.
func (k Kind) String() string {
	switch k {
	case Payout:
		return "PayoutMessage"
	case Authorization:
		return "TransferWithAuthorization"
	}
	return "TransferMessage"
}

// Payment is an amount, in the token's smallest units, for a recipient.
type Payment struct {
	To     common.Address
	Amount uint256.Int
}

// Sum adds up payments. If the sum overflows 256 bits, it returns the maximum value and false.
func Sum(payments []Payment) (total uint256.Int, ok bool) {
	for i := range payments {
		if _, overflow := total.AddOverflow(&total, &payments[i].Amount); overflow {
			return *total.SetAllOne(), false
		}
	}
	return total, true
}

// Message is a payer's instruction to make one or more payments in a token. It is valid while ValidAfter < block
// time < ValidBefore, in Unix seconds.
type Message struct {
	Domain      Domain
	Kind        Kind
	From        common.Address
	Token       common.Address
	Payments    []Payment
	ValidAfter  uint256.Int
	ValidBefore uint256.Int
	Nonce       uint256.Int
}

// Claim is a payer and a nonce. Of all the messages that have the same claim, at most one executes.
type Claim struct {
	Payer common.Address
	Nonce uint256.Int
}

// Claim returns the message's payer and nonce. An [Authorization] has its token's nonces and not the relay's, so
// its nonce is hashed with the token.
func (m *Message) Claim() Claim {
	if m.Kind != Authorization {
		return Claim{m.From, m.Nonce}
	}
	return Claim{m.From, *new(uint256.Int).SetBytes(hashWords(m.Token[:], m.Nonce.Bytes32()).Bytes())}
}

// PaysTheSame reports whether another message has the same payer, token and payments.
func (m *Message) PaysTheSame(other *Message) bool {
	return m.From == other.From && m.Token == other.Token && slices.Equal(m.Payments, other.Payments)
}

// Validate returns [ErrMalformed] unless the message has a known kind, and a number of payments that the kind
// allows.
func (m *Message) Validate() error {
	switch count := len(m.Payments); {
	case m.Kind > Payout:
		return fmt.Errorf("%w: unknown kind %d", ErrMalformed, m.Kind)
	case m.Kind == Transfer && count != 1:
		return fmt.Errorf("%w: a transfer has one payment, not %d", ErrMalformed, count)
	case count == 0 || count > MaxPayments:
		return fmt.Errorf("%w: a payout has 1 to %d payments, not %d", ErrMalformed, MaxPayments, count)
	}
	return nil
}

// CheckTime returns [ErrExpired] or [ErrNotYetValid] unless a block with this time can execute the message.
func (m *Message) CheckTime(blockTime uint64) error {
	switch {
	case !m.ValidBefore.GtUint64(blockTime):
		return fmt.Errorf("%w (valid before %s)", ErrExpired, unixtime.Format(m.ValidBefore))
	case !m.ValidAfter.LtUint64(blockTime):
		return fmt.Errorf("%w (valid after %s)", ErrNotYetValid, unixtime.Format(m.ValidAfter))
	}
	return nil
}
