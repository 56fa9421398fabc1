package relayer

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"time"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"

	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/internal/chain"
	"github.com/transferrelay/transferrelay/relay/journal"
)

// trackStep is how many messages the tracker moves in one commit.
const trackStep = 2000

// tracker does what needs no key: it wakes messages whose time has come, re-checks outcomes until
// they are final, and rescues the messages of keys whose process has died. It asks the node nothing
// unless the journal holds something that depends on the answer.
type tracker struct {
	*Relayer
	ours func(common.Hash) bool // which messages it may rescue

	tip, final *types.Header // as of this turn; final may be nil
	fresh      bool          // tip has been read in this turn
	checked    map[journal.Closure]bool
	orphaned   map[journal.Carrier]time.Time
	reviewedAt time.Time
	reviewedTo map[relay.Status]int64 // the Seq of the last message looked at
}

func (r *Relayer) newTracker(ours func(common.Hash) bool) *tracker {
	return &tracker{Relayer: r, ours: ours, checked: map[journal.Closure]bool{}, reviewedTo: map[relay.Status]int64{}}
}

func (t *tracker) turn(ctx context.Context) error {
	t.fresh = false
	return errors.Join(t.recheck(ctx), t.wakeScheduled(ctx), t.wake(ctx, journal.Postponed, time.Now().UnixMilli()), t.lapse(ctx), t.rescue(ctx))
}

// look reads the head once a turn. If that does not descend from the last, all must be checked anew.
func (t *tracker) look(ctx context.Context) error {
	if t.fresh {
		return nil
	}
	tip, err := t.latest(ctx, 0)
	if err != nil {
		return err
	}
	if t.tip != nil && tip.Hash() != t.tip.Hash() {
		t.final = nil
		if extends := tip.ParentHash == t.tip.Hash(); !extends {
			if extends, err = t.canonical(ctx, t.tip.Number, t.tip.Hash()); err != nil {
				return err
			} else if !extends {
				clear(t.checked)
			}
		}
	}
	t.tip, t.fresh = tip, true
	return nil
}

func (t *tracker) lookAtFinal(ctx context.Context) error {
	if err := t.look(ctx); err != nil || t.final != nil {
		return err
	}
	final, err := t.client.FinalBlock(ctx)
	if err != nil {
		return err
	}
	t.final = final
	return t.journal.Chain().Remember(ctx, final)
}

func (t *tracker) canonical(ctx context.Context, number *big.Int, hash common.Hash) (bool, error) {
	header, err := t.backend.HeaderByNumber(ctx, number)
	if errors.Is(err, ethereum.NotFound) {
		return false, nil
	}
	if err != nil {
		return false, fmt.Errorf("read block %s: %w", number, err)
	}
	return header.Hash() == hash, nil
}

// recheck checks each outcome when it is new, after any reorganisation, and as it becomes final.
func (t *tracker) recheck(ctx context.Context) error {
	closures, err := t.journal.Closures(ctx)
	if err != nil || len(closures) == 0 {
		return err
	}
	before := t.final
	if err := t.lookAtFinal(ctx); err != nil {
		return err
	}
	checked := map[journal.Closure]bool{}
	for _, closure := range closures {
		final := closure.BlockNumber <= t.final.Number.Uint64()
		switch {
		case t.checked[closure] && (!final || t.final == before):
			checked[closure] = true
		default:
			if checked[closure], err = t.check(ctx, closure, final); err != nil {
				return err
			}
		}
	}
	t.checked = checked
	return nil
}

// doubts reports whether the last turn could not find a closure on the chain.
func (t *tracker) doubts(closure journal.Closure) bool {
	stands, seen := t.checked[closure]
	return seen && !stands
}

// check reports whether the node has the closure's block. If it has another at that height, the
// messages get the status that the chain now shows.
func (t *tracker) check(ctx context.Context, closure journal.Closure, final bool) (stands bool, err error) {
	records, err := t.journal.ClosedBy(ctx, closure)
	if err != nil {
		return false, err
	}
	hash, err := chain.HashAt(ctx, t.backend, closure.BlockNumber)
	if err != nil {
		return false, err
	}
	proven, doubtful := split(records, func(r *journal.Record) bool { return r.BlockHash == hash && hash != common.Hash{} })
	if final {
		for _, record := range proven {
			report := record.Report
			report.Final = true
			record.Close(report, hash)
		}
		if _, err := t.journal.Save(ctx, proven...); err != nil {
			return false, err
		}
	}
	undone, err := t.refresh(ctx, doubtful)
	if undone > 0 {
		t.emit(ctx, Event{Kind: Reorged, TxHash: closure.TxHash, Messages: undone})
		t.news.fire()
	}
	return len(doubtful) == 0, err
}

func (t *tracker) any(ctx context.Context, stage journal.Stage) (bool, error) {
	records, err := t.journal.Due(ctx, stage, math.MaxInt64, 1)
	return len(records) > 0, err
}

func (t *tracker) wakeScheduled(ctx context.Context) error {
	if some, err := t.any(ctx, journal.Scheduled); !some {
		return err
	}
	if err := t.look(ctx); err != nil {
		return err
	}
	return t.wake(ctx, journal.Scheduled, t.chainTime()-1)
}

func (t *tracker) wake(ctx context.Context, stage journal.Stage, until int64) error {
	for {
		records, err := t.journal.Due(ctx, stage, until, trackStep)
		if err != nil || len(records) == 0 {
			return err
		}
		for _, record := range records {
			if stage == journal.Postponed && record.Origin == journal.Anonymous && record.ReasonCode != "" {
				record.Yield()
			} else {
				record.Release()
			}
		}
		if _, err := t.journal.Save(ctx, records...); err != nil {
			return err
		}
		t.news.fire()
	}
}

// lapse gives the last word on messages that were not sent, once a final block is past their expiry.
func (t *tracker) lapse(ctx context.Context) error {
	if some, err := t.any(ctx, journal.Lapsing); !some {
		return err
	}
	if err := t.lookAtFinal(ctx); err != nil {
		return err
	}
	records, err := t.journal.Due(ctx, journal.Lapsing, int64(t.final.Time), trackStep)
	if err != nil {
		return err
	}
	reports, err := t.findings(ctx, messagesOf(records))
	if err != nil {
		return err
	}
	var decided []*journal.Record
	for i, report := range reports {
		if report.Status != relay.Open {
			if records[i].Close(report.Report, blockHashOf(report)); report.Status == relay.Unknown {
				records[i].Abandon()
			}
			decided = append(decided, records[i])
		}
	}
	_, err = t.journal.Save(ctx, decided...)
	return err
}

// reviewPause is how many polls pass between reviews.
const reviewPause = 15

// review goes round the messages that no key is about to try, and that the chain may settle long
// before they expire.
func (t *tracker) review(ctx context.Context) error {
	if time.Since(t.reviewedAt) < reviewPause*t.config.Poll {
		return nil
	}
	t.reviewedAt = time.Now()
	var idle []*journal.Record
	for _, status := range []relay.Status{relay.Rejected, relay.Unknown, relay.Queued} {
		records, err := t.journal.List(ctx, journal.Filter{Status: status}, t.reviewedTo[status], trackStep)
		if err != nil {
			return err
		}
		if t.reviewedTo[status] = 0; len(records) == trackStep {
			t.reviewedTo[status] = records[trackStep-1].Seq
		}
		for _, record := range records {
			if _, ours := t.canSubmit(record.Signed); record.Stage() == journal.Lapsing || record.Stage() == journal.Scheduled || !ours && status == relay.Queued {
				idle = append(idle, record)
			}
		}
	}
	if _, err := t.refresh(ctx, idle); err != nil {
		return err
	}
	return t.markStranded(ctx, idle)
}

// markStranded gives their reason to ready messages that only a key which no process holds can send.
func (t *tracker) markStranded(ctx context.Context, records []*journal.Record) error {
	stranded := map[common.Address][]*journal.Record{}
	for _, record := range records {
		if record.Stage() == journal.Ready && record.ReasonCode != relay.ReasonCode(relay.ErrNotIssuer) {
			record.Postpone(time.Now(), stillLive(notIssuer(record.Submitter)))
			stranded[record.Submitter] = append(stranded[record.Submitter], record)
		}
	}
	for key, records := range stranded {
		hold, err := t.journal.Chain().Hold(ctx, key)
		if err == nil {
			_, err = t.journal.Save(ctx, records...)
			hold.Release()
		}
		if err != nil && !errors.Is(err, journal.ErrHeld) {
			return err
		}
	}
	return nil
}
