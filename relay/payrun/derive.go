package payrun

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"math/bits"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/holiman/uint256"

	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/journal"
	"github.com/transferrelay/transferrelay/relay/sheet"
)

// Everything in this file is a stored format, which docs/pay.md specifies. Old runs are found on
// chain by these rules, so any change to them would pay those runs again.

// RowsPerMessage is the number of rows in each of a run's messages but the last.
const RowsPerMessage = 100

const (
	maxMessages     = sheet.MaxRows / RowsPerMessage
	messagesPerLane = 128 // a sliding window's width, so no message of a run can evict another
	laneBits        = 86  // bit 86 is set, which keeps runs apart from the nonce chooser's lanes

	rowsTag = "TransferRelay payout rows 1"
	laneTag = "TransferRelay payout lane 1"
	// owedSuffix turns a run's id into the id under which to pay what it left owing.
	owedSuffix = "+owed"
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

func (l *layout) defaultID() string { return fmt.Sprintf("rows-%x", l.digest[:16]) }

// claimsOf returns the nonces of a run's first count messages.
func claimsOf(variant *relay.Variant, key journal.RunKey, count int) []relay.Claim {
	claims := make([]relay.Claim, count)
	var lane uint256.Int
	for i := range claims {
		if i%messagesPerLane == 0 {
			index := binary.BigEndian.AppendUint32(nil, uint32(i/messagesPerLane))
			lane.SetBytes(crypto.Keccak256([]byte(laneTag), key.Token[:], index, []byte(key.ID)))
			lane.Rsh(&lane, 256-laneBits).Or(&lane, new(uint256.Int).Lsh(uint256.NewInt(1), laneBits))
		}
		claims[i] = relay.Claim{Payer: key.Payer, Nonce: variant.Nonce(key.Payer, lane, uint64(i%messagesPerLane))}
	}
	return claims
}

// A seal is the validAfter of all of a run's messages: a time long past, whose bits describe the
// whole file. Without it, a file that had gained a 101st row would look on chain like a run that
// had stopped halfway.
//
//	bit 29: set    bits 28-25: ceil(log2(messages))    bits 24-0: the top of the rows' digest
type seal uint32

const (
	sealMark     = 1 << 29
	sealHashBits = 25
)

func newSeal(digest common.Hash, rows int) seal {
	size := uint32(bits.Len(uint(messagesFor(rows) - 1)))
	return seal(sealMark | size<<sealHashBits | binary.BigEndian.Uint32(digest[:])>>(32-sealHashBits))
}

func (l *layout) seal() seal { return newSeal(l.digest, len(l.payments)) }

// sealOf returns a message's seal. One that was signed with some other time window has none.
func sealOf(message *relay.Message) (s seal, ok bool) {
	return seal(message.ValidAfter.Uint64()), !message.ValidAfter.LtUint64(sealMark) && message.ValidAfter.LtUint64(2*sealMark)
}

// messages returns an upper bound on the sealed run's number of messages.
func (s seal) messages() int { return min(1<<((s-sealMark)>>sealHashBits), maxMessages) }
