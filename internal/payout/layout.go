package payout

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/holiman/uint256"

	"github.com/transferrelay/transferrelay/internal/lane"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/sheet"
)

// Everything in this file is a stored format, which docs/pay.md specifies. Old runs are found on
// chain by these rules, so any change to them would pay those runs again.

// RowsPerMessage is the number of rows in each of a run's messages but the last.
const RowsPerMessage = 100

const (
	maxMessages = sheet.MaxRows / RowsPerMessage

	rowsTag = "TransferRelay payout rows 1"
	// OwedSuffix turns a run's id into the id under which to pay what it left owing.
	OwedSuffix = "+owed"
)

// layout is a file's rows in the order in which they are paid.
type layout struct {
	payments []relay.Payment
	order    []int // for each payment, its index in the file
	digest   common.Hash
}

func newLayout(rows []sheet.Row) *layout {
	l := &layout{payments: make([]relay.Payment, len(rows)), order: make([]int, len(rows))}
	for i := range l.order {
		l.order[i] = i
	}
	slices.SortFunc(l.order, func(i, j int) int {
		return cmp.Or(rows[i].To.Cmp(rows[j].To), rows[i].Amount.Cmp(&rows[j].Amount), cmp.Compare(i, j))
	})
	hash := crypto.NewKeccakState()
	hash.Write([]byte(rowsTag))
	var packed [common.AddressLength + 32]byte
	for i, row := range l.order {
		l.payments[i] = rows[row].Payment
		copy(packed[:], l.payments[i].To[:])
		l.payments[i].Amount.PutUint256(packed[common.AddressLength:])
		hash.Write(packed[:])
	}
	l.digest = common.Hash(hash.Sum(nil))
	return l
}

func messagesFor(rows int) int { return (rows + RowsPerMessage - 1) / RowsPerMessage }

func (l *layout) messages() int { return messagesFor(len(l.payments)) }

// span returns the range of payments that a message makes.
func (l *layout) span(message int) (start, end int) {
	return message * RowsPerMessage, min((message+1)*RowsPerMessage, len(l.payments))
}

func (l *layout) paymentsOf(message int) []relay.Payment {
	start, end := l.span(message)
	return l.payments[start:end:end]
}

// defaultID is the id that release 0.1.0 gave these rows if the payer gave none.
func (l *layout) defaultID() string { return fmt.Sprintf("rows-%x", l.digest[:16]) }

// claimsOf returns the nonces of a run's first count messages.
func claimsOf(variant *relay.Variant, key store.RunKey, count int) []relay.Claim {
	claims := make([]relay.Claim, count)
	var current uint256.Int
	for i := range claims {
		if i%lane.RunWidth == 0 {
			current = lane.Run(key.Token, key.ID, i/lane.RunWidth)
		}
		claims[i] = relay.Claim{Payer: key.Payer, Nonce: variant.Nonce(key.Payer, current, uint64(i%lane.RunWidth))}
	}
	return claims
}

// seal returns the fingerprint of these rows that each of the run's messages carries in its ValidAfter.
func (l *layout) seal() lane.Seal { return lane.NewSeal(l.digest, l.messages()) }
