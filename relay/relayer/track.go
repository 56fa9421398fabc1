package relayer

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"

	"github.com/transferrelay/transferrelay/relay"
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

	tip, final  *types.Header // as of this turn; final may be nil
	fresh       bool          // tip has been read in this turn
	checked     map[journal.Closure]bool
	behindSince time.Time
	orphaned    map[journal.Carrier]time.Time
	reviewedAt  time.Time
	reviewedTo  int64 // the Seq of the last rejected message looked at
}

func (r *Relayer) newTracker(ours func(common.Hash) bool) *tracker {
	return &tracker{Relayer: r, ours: ours, checked: map[journal.Closure]bool{}}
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
	behind := slices.ContainsFunc(closures, t.beyondTip)
	if !behind || t.behindSince.IsZero() {
		t.behindSince = time.Now()
	}
	// Only time tells a lagging node from a chain that has become shorter.
	lagging := time.Since(t.behindSince) < t.config.Sender.BumpAfter
	checked := map[journal.Closure]bool{}
	for _, closure := range closures {
		final := closure.BlockNumber <= t.final.Number.Uint64()
		switch {
		case t.beyondTip(closure) && lagging:
			checked[closure] = false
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

func (t *tracker) beyondTip(c journal.Closure) bool { return c.BlockNumber > t.tip.Number.Uint64() }

// check reports whether the closure still stands. Its receipt usually shows that; if not, the logs decide.
func (t *tracker) check(ctx context.Context, closure journal.Closure, final bool) (stands bool, err error) {
	records, err := t.journal.ClosedBy(ctx, closure)
	if err != nil {
		return false, err
	}
	executed, err := t.executedBy(ctx, closure)
	if err != nil {
		return false, err
	}
	proven, doubtful := split(records, func(r *journal.Record) bool { return r.Status == relay.Executed && executed[r.ID] })
	if final {
		for _, record := range proven {
			report := record.Report
			report.Final = true
			record.Close(report, record.BlockHash)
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
	return undone == 0, err
}

func (t *tracker) executedBy(ctx context.Context, closure journal.Closure) (map[common.Hash]bool, error) {
	receipt, err := t.receipt(ctx, closure.TxHash)
	if receipt == nil || receipt.BlockNumber == nil || receipt.BlockNumber.Uint64() != closure.BlockNumber {
		return nil, err
	}
	// Nodes may go on serving the receipts of an abandoned block.
	if canonical, err := t.canonical(ctx, receipt.BlockNumber, receipt.BlockHash); !canonical {
		return nil, err
	}
	return t.executedIn(receipt), nil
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
			report.Final = report.Final || report.Status == relay.Unknown
			records[i].Close(report.Report, blockHashOf(report))
			decided = append(decided, records[i])
		}
	}
	_, err = t.journal.Save(ctx, decided...)
	return err
}

// reviewPause is how many polls pass between reviews.
const reviewPause = 15

// review goes round the rejected messages, which anyone may yet execute, long before they expire.
func (t *tracker) review(ctx context.Context) error {
	if time.Since(t.reviewedAt) < reviewPause*t.config.Poll {
		return nil
	}
	records, err := t.journal.List(ctx, journal.Filter{Status: relay.Rejected}, t.reviewedTo, trackStep)
	if err != nil {
		return err
	}
	if t.reviewedAt, t.reviewedTo = time.Now(), 0; len(records) == trackStep {
		t.reviewedTo = records[trackStep-1].Seq
	}
	_, err = t.refresh(ctx, records)
	return err
}
