package relay

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"
)

// Limits on one message. They keep it within one frame of a batch.
const (
	MaxPayments       = 1000
	MaxSignatureBytes = 8192
)

// DefaultLifetime is how long a message stays valid unless its payer says otherwise.
const DefaultLifetime = 24 * time.Hour

// Domain is the one relay, on one chain, for which a signature holds.
type Domain struct {
	ChainID uint64
	Relay   common.Address
}

// Kind tells the two EIP-712 types of message apart.
type Kind uint8

// The kinds of message.
const (
	Transfer Kind = iota // exactly one payment
	Payout               // one or more payments, all or nothing
)

// String returns the name of the kind's EIP-712 type.
func (k Kind) String() string {
	if k == Payout {
		return "PayoutMessage"
	}
	return "TransferMessage"
}

// Payment is an amount, in the token's smallest units, for a recipient.
type Payment struct {
	To     common.Address
	Amount uint256.Int
}

// Sum adds up payments. If the sum passes 256 bits, it returns the largest number and false.
func Sum(payments []Payment) (total uint256.Int, ok bool) {
	for i := range payments {
		if _, overflow := total.AddOverflow(&total, &payments[i].Amount); overflow {
			return *total.SetAllOne(), false
		}
	}
	return total, true
}

// Message is a payer's order to pay, valid while ValidAfter < block time < ValidBefore.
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

// Claim is a payer's use of a nonce. Of all the messages with one claim, at most one executes.
type Claim struct {
	Payer common.Address
	Nonce uint256.Int
}

// Claim returns the message's payer and nonce.
func (m *Message) Claim() Claim { return Claim{m.From, m.Nonce} }

// PaysTheSame reports whether another message has the same payer, token and payments.
func (m *Message) PaysTheSame(other *Message) bool {
	return m.From == other.From && m.Token == other.Token && slices.Equal(m.Payments, other.Payments)
}

// Validate reports whether the message has a number of payments that its kind allows.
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

// Total is the [Sum] of the message's payments.
func (m *Message) Total() (total uint256.Int, ok bool) { return Sum(m.Payments) }

// CheckTime returns [ErrExpired] or [ErrNotYetValid] unless a block with this time can execute the message.
func (m *Message) CheckTime(blockTime uint64) error {
	switch {
	case !m.ValidBefore.GtUint64(blockTime):
		return fmt.Errorf("%w (valid before %s)", ErrExpired, FormatTime(m.ValidBefore))
	case !m.ValidAfter.LtUint64(blockTime):
		return fmt.Errorf("%w (valid after %s)", ErrNotYetValid, FormatTime(m.ValidAfter))
	}
	return nil
}

// Now returns the time from which to count a message's validity, to the second. It is the later of the
// clock's and the latest block's: an idle local chain lags, and a busy one leads.
func Now(headTime uint64) time.Time { return time.Unix(max(time.Now().Unix(), int64(headTime)), 0) }

// Seconds returns a message's time as Unix seconds, and the largest int64 for any later time.
func Seconds(t uint256.Int) int64 {
	if t.GtUint64(math.MaxInt64) {
		return math.MaxInt64
	}
	return int64(t.Uint64())
}
