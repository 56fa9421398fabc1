package store

import (
	"reflect"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/internal/unixtime"
	"github.com/transferrelay/transferrelay/relay"
)

// Origin says who pays for a message's gas.
type Origin string

// The origins of a message.
const (
	Sponsored Origin = "sponsored" // the operator's own, or from a caller with the API key
	Anonymous Origin = "anonymous" // from anyone else
)

// queueHorizon is how near its expiry a message must be to overtake those admitted before it.
const queueHorizon = 10 * time.Minute

// handicap is the delay added to a message's place in the queue, in milliseconds. Only anonymous messages get one,
// so that they cannot overtake sponsored ones by expiring soon. It grows with the number of payments.
func handicap(origin Origin, payments int) int64 {
	if origin != Anonymous {
		return 0
	}
	return (queueHorizon + time.Duration(payments)*10*time.Second).Milliseconds()
}

// Carrier names one of our transactions, whichever of its attempts is included.
type Carrier struct {
	Key   common.Address
	Nonce uint64 // the account nonce
}

// Record is a message and what has become of it. Its methods change only the copy in memory, and
// [Journal.Save] stores the result.
type Record struct {
	relay.Report
	Progress
	Signed    *relay.Signed
	Seq       int64 // counts a relay's messages in the order they were added
	Origin    Origin
	Customer  Customer // whose lists it is in, and whose budget it draws on if it is sponsored
	Reference string
	Admitted  time.Time
	OpenAt    uint64         // a block at which its nonce was open, where a search for what closed it can stop
	Submitter common.Address // the only account that may submit it, or zero

	// As the database has them.
	revision     int64
	storedState  State
	storedReport relay.Report
}

// Progress is what changes about a message, beside its report.
type Progress struct {
	State        State
	Carrier      Carrier     // the last transaction of ours that carried it, or zero
	BlockHash    common.Hash // of the block in which its nonce was closed
	Failures     int         // how often it passed simulation and then failed on chain
	Cancellation string      // calldata that cancels it, to be sent in its place

	share Share // of the Carrier

	// In Unix milliseconds, by our clock.
	sentAt       int64 // when the Carrier was sent
	closedAt     int64 // when it left the queue
	sendBy       int64 // orders the ready messages
	retryAt      int64 // when a postponed message becomes ready
	waitingSince int64 // since when it has been postponed for its present reason

	// In Unix seconds, by the chain's.
	wakeAfter  int64 // when a scheduled message becomes ready
	watchUntil int64 // when a stopped message expires
}

// Requeue makes the message ready to be sent, as if it had just arrived.
func (r *Record) Requeue() {
	r.queue(Ready, nil)
	deadline := min(unixtime.Seconds(r.Signed.ValidBefore), r.Admitted.Add(queueHorizon).Unix())
	r.sendBy = deadline*1000 + handicap(r.Origin, len(r.Signed.Payments))
	if r.Signed.Kind == relay.Authorization { // its caller is waiting, and its batch was gathered before it was admitted
		r.sendBy = r.Admitted.UnixMilli()
	}
}

// Schedule holds the message until the chain's time has passed its validAfter.
func (r *Record) Schedule(why error) {
	r.queue(Scheduled, why)
	r.wakeAfter = unixtime.Seconds(r.Signed.ValidAfter)
}

// Postpone holds the message for a pause.
func (r *Record) Postpone(now time.Time, pause time.Duration, why error) {
	since := now.Add(-r.Waited(now, why))
	r.queue(Postponed, why)
	r.retryAt = now.Add(pause).UnixMilli()
	r.waitingSince = since.UnixMilli()
}

// Waited returns how long the message has been postponed, without a break, for a reason with this code.
func (r *Record) Waited(now time.Time, why error) time.Duration {
	if r.waitingSince == 0 || r.ReasonCode != relay.ReasonCode(why) {
		return 0
	}
	return now.Sub(time.UnixMilli(r.waitingSince))
}

// Retry makes a waiting message ready, and keeps the reason for which it waited.
func (r *Record) Retry() {
	report, since := r.Report, r.waitingSince
	r.Requeue()
	r.Report, r.waitingSince = report, since
}

// RetryLast is [Record.Retry] at the back of the queue, so that messages which cannot go never keep
// out those that can.
func (r *Record) RetryLast(now time.Time) {
	r.Retry()
	r.sendBy = now.Add(queueHorizon).UnixMilli() + handicap(r.Origin, len(r.Signed.Payments))
}

// Submit puts the message in a transaction: a new one, or one that a reorg has returned to the mempool.
func (r *Record) Submit(carrier Carrier, txHash common.Hash) {
	r.move(Submitted, relay.Report{ID: r.ID, Status: relay.Submitted, TxHash: txHash})
	r.Carrier = carrier
}

// Close gives the message an outcome. The block is the report's, if it has one.
func (r *Record) Close(outcome relay.Report, blockHash common.Hash) {
	r.move(stateFor(outcome), outcome)
	r.BlockHash = blockHash
	if r.State == Stopped {
		r.watchUntil = unixtime.Seconds(r.Signed.ValidBefore)
	}
}

// Abandon stops watching a message whose status is unknown, so that it can be pruned.
func (r *Record) Abandon() { r.move(Abandoned, r.Report) }

func (r *Record) queue(state State, why error) {
	r.move(state, relay.Report{ID: r.ID, Status: relay.Queued})
	r.SetReason(why)
}

// SetReason says why a queued message waits. Nil clears that.
func (r *Record) SetReason(why error) {
	r.Reason, r.ReasonCode = "", relay.ReasonCode(why)
	if why != nil {
		r.Reason = why.Error()
	}
}

func (r *Record) move(state State, report relay.Report) {
	r.Report = report
	r.Progress = Progress{
		State: state, Carrier: r.Carrier, Failures: r.Failures, Cancellation: r.Cancellation,
		share: r.share, sentAt: r.sentAt, closedAt: r.closedAt,
	}
}

// Times returns when the message was last sent, and when it got its outcome. Each is zero if it has not.
func (r *Record) Times() (sent, closed time.Time) { return timeOf(r.sentAt), timeOf(r.closedAt) }

func timeOf(milliseconds int64) (t time.Time) {
	if milliseconds != 0 {
		t = time.UnixMilli(milliseconds)
	}
	return t
}

// stamp notes when a record that is about to be stored has left the queue.
func (r *Record) stamp(now int64) {
	if r.State.Open() {
		r.closedAt = 0
	} else if r.storedState.Open() || r.storedState == "" || r.Status != r.storedReport.Status {
		r.closedAt = now
	}
}

// Revivable reports whether the message is rejected or unknown, so that adding it again queues it.
// One that an admin has stopped is not.
func (r *Record) Revivable() bool {
	return r.State == Stopped && r.Status != relay.Expired && r.ReasonCode != relay.ReasonCode(ErrStopped)
}

// TakesPermit reports whether a permit that comes with another copy of the message replaces its own. A permit is
// not signed with its message, so a copy with none or a bad one may have come first. Anyone can offer one
// to a message that waits for an allowance, and a sponsor to any that has not been sent.
func (r *Record) TakesPermit(permit *relay.Permit, from Origin) bool {
	unsent := r.State.Open() && r.State != Submitted
	return unsent && (from == Sponsored || r.ReasonCode == relay.ReasonCode(relay.ErrInsufficientAllowance)) &&
		permit != nil && !reflect.DeepEqual(permit, r.Signed.Permit)
}

// Upgrades reports whether a request from this origin makes an anonymous message a sponsored one.
func (r *Record) Upgrades(origin Origin) bool {
	return r.Origin == Anonymous && origin == Sponsored && (r.State.Open() || r.Revivable())
}

// Closure returns what the record shows of its nonce on the relay: nil, unless it was executed or cancelled there.
func (r *Record) Closure() *relay.Closure {
	if r.Signed.Kind == relay.Authorization {
		return nil
	}
	closure := &relay.Closure{
		Cause: relay.ByCancellation, TxHash: r.TxHash, BlockNumber: r.BlockNumber, BlockHash: r.BlockHash, Final: r.Final,
	}
	if r.Status == relay.Executed {
		closure.Cause, closure.Message = relay.ByMessage, &r.Signed.Message
	} else if r.Status != relay.Cancelled {
		return nil
	}
	return closure
}
