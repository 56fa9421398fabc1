package journal

import (
	"encoding/binary"
	"fmt"
	"reflect"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/relay"
)

// Origin says on whose account a message is relayed.
type Origin string

// The origins of a message.
const (
	Sponsored Origin = "sponsored" // the operator's own, or from a caller with the API key
	Anonymous Origin = "anonymous" // from anyone else
)

// Stage is where a message stands in the relayer's work, which is finer than its status. One index
// orders each stage by a bucket and a rank, so finding the next job never depends on queue depth.
// The numbers are stored.
type Stage int

// The stages, each with its bucket and its rank.
const (
	Ready      Stage = 1 // to be sent; by who may submit it, and by urgency
	Scheduled  Stage = 2 // not yet valid; by the chain time after which it is
	Postponed  Stage = 3 // to be tried again; by the time of that try
	Taken      Stage = 4 // being planned; by key
	Sent       Stage = 5 // in a transaction; by carrier
	Confirming Stage = 6 // its nonce is closed in a block that is not final; by transaction and block
	Lapsing    Stage = 7 // not to be sent, though anyone else could; by expiry
	Finished   Stage = 8 // final; by the time it became so
)

// Open reports whether the relayer still means to execute a message at this stage.
func (s Stage) Open() bool { return Ready <= s && s <= Sent }

// urgencyHorizon is how near its expiry a message must be to overtake those admitted before it.
const urgencyHorizon = 10 * time.Minute

// Carrier names the transaction that carries a message, whichever attempt is included.
type Carrier struct {
	Key   common.Address
	Nonce uint64 // the account nonce
}

func (c Carrier) bytes() []byte { return binary.BigEndian.AppendUint64(c.Key.Bytes(), c.Nonce) }

func parseCarrier(b []byte) Carrier {
	return Carrier{common.Address(b), binary.BigEndian.Uint64(b[common.AddressLength:])}
}

// Record is a message and what has become of it. Its methods change only the copy in memory, and
// [Journal.Save] stores the result.
type Record struct {
	relay.Report
	Signed    *relay.Signed
	Seq       int64 // counts a relay's messages in the order they were added
	Origin    Origin
	Reference string
	Admitted  time.Time
	OpenAt    uint64         // the block beyond which no search for what closed its nonce need go
	Submitter common.Address // the only account that may submit it, or zero

	BlockHash common.Hash // of the block in which its nonce was closed

	Failures     int    // how often it passed simulation and then failed on chain
	Retries      int    // how often in a row it has been postponed for its present reason
	Cancellation []byte // calldata that cancels it, to be sent in its place

	stage    Stage
	bucket   []byte
	rank     int64
	carrier  []byte
	revision int64
	stored   relay.Report // as the database has it
	wasOpen  bool
}

// Stage returns where the message stands.
func (r *Record) Stage() Stage { return r.stage }

// Carrier returns the transaction of ours that last carried the message, if one has.
func (r *Record) Carrier() (Carrier, bool) {
	if r.carrier == nil {
		return Carrier{}, false
	}
	return parseCarrier(r.carrier), true
}

// Holder returns the key that has taken or sent the message, if one has it in hand.
func (r *Record) Holder() (common.Address, bool) {
	if r.stage != Taken && r.stage != Sent {
		return common.Address{}, false
	}
	return common.Address(r.bucket), true
}

// Requeue makes the message ready to be sent.
func (r *Record) Requeue() {
	r.queue(nil)
	r.move(Ready, r.Submitter.Bytes(), min(relay.Seconds(r.Signed.ValidBefore), r.Admitted.Add(urgencyHorizon).Unix()))
}

// Schedule holds the message until the chain's time has passed its validAfter.
func (r *Record) Schedule(why error) {
	r.queue(why)
	r.move(Scheduled, nil, relay.Seconds(r.Signed.ValidAfter))
}

// Postpone holds the message until a time on this machine's clock.
func (r *Record) Postpone(until time.Time, why error) {
	if relay.ReasonCode(why) != r.ReasonCode {
		r.Retries = 0
	}
	r.queue(why)
	r.Retries++
	r.move(Postponed, nil, until.UnixMilli())
}

// Release makes a message ready again and keeps the reason, if any, for which it last waited.
func (r *Record) Release() {
	report := r.Report
	r.Requeue()
	if report.Status == relay.Queued {
		r.Report = report
	}
}

// Yield is [Record.Release] to the back of the queue, so that messages which cannot go never keep
// out those that can.
func (r *Record) Yield() {
	r.Release()
	r.rank = time.Now().Add(urgencyHorizon).Unix()
}

// Board puts the message in a transaction: a new one, or the one that a reorg has set in flight again.
func (r *Record) Board(carrier Carrier, txHash common.Hash) {
	r.Report = relay.Report{ID: r.ID, Status: relay.Submitted, TxHash: txHash}
	r.carrier = carrier.bytes()
	r.move(Sent, r.carrier, 0)
}

// Close gives the message a status other than queued or submitted.
func (r *Record) Close(report relay.Report, blockHash common.Hash) {
	r.Report, r.BlockHash = report, blockHash
	switch {
	case report.Final:
		r.move(Finished, nil, time.Now().Unix())
	case report.Status == relay.Executed || report.Status == relay.Cancelled || report.Status == relay.Superseded:
		r.move(Confirming, Closure{report.TxHash, report.BlockNumber}.bytes(), 0)
	default:
		r.move(Lapsing, nil, relay.Seconds(r.Signed.ValidBefore))
	}
}

// Abandon stops following a message whose fate is unknown and whose expiry is final, so that it can
// be pruned. Its status is not final: a better node may yet show what happened.
func (r *Record) Abandon() { r.move(Finished, nil, time.Now().Unix()) }

func (r *Record) queue(why error) {
	r.Report = relay.Report{ID: r.ID, Status: relay.Queued}
	if why != nil {
		r.Reason, r.ReasonCode = why.Error(), relay.ReasonCode(why)
	}
}

// ErrConflict says that a message waits behind another with its nonce.
var ErrConflict = relay.NewReason("nonce_conflict", "it conflicts with an earlier message")

// Conflict is [ErrConflict] with the rival's id.
func Conflict(rival common.Hash) error {
	return fmt.Errorf("%w, %s, which has the same nonce or id: at most one of them executes", ErrConflict, rival)
}

// Rival returns the one among the claimants of a record's nonce that goes before it, or nil.
func (r *Record) Rival(claimants []*Record) (rival *Record) {
	for _, other := range claimants {
		if other.ID != r.ID && (other.stage == Sent || rival == nil && other.stage.Open() && other.Seq < r.Seq) {
			rival = other
		}
	}
	return rival
}

func (r *Record) move(stage Stage, bucket []byte, rank int64) {
	r.stage, r.bucket, r.rank = stage, append([]byte{}, bucket...), rank
}

// Revivable reports whether the message is rejected or unknown, so that adding it again queues it.
func (r *Record) Revivable() bool {
	return r.stage == Lapsing && r.Status != relay.Expired
}

// Needs reports whether the message waits for an allowance, and this permit is a new try at one.
// A permit is not signed with its message, so a copy with none or a bad one may have come first.
func (r *Record) Needs(permit *relay.Permit) bool {
	waits := (r.stage == Postponed || r.stage == Ready) && r.ReasonCode == relay.ReasonCode(relay.ErrInsufficientAllowance)
	return waits && permit != nil && !reflect.DeepEqual(permit, r.Signed.Permit)
}

// Upgrades reports whether a request from this origin makes an anonymous message a sponsored one.
func (r *Record) Upgrades(origin Origin) bool {
	return r.Origin == Anonymous && origin == Sponsored && (r.stage.Open() || r.Revivable())
}
