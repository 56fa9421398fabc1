package txmgr

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"time"

	"github.com/ethereum/go-ethereum/core/types"

	"github.com/transferrelay/transferrelay/internal/chain"
)

// A Lesson names a fact about a chain that we learn from its node's answers, such as the lowest tip that it accepts.
// The Store keeps each as a number, shared by all the keys on that chain. The names are a stored format.
type Lesson string

const (
	leastTip     Lesson = "least_tip"     // a tip, in wei, that the node took after it refused a lower one
	lastTip      Lesson = "last_tip"      // the same, kept for longer, to compare the next one with
	mostBytes    Lesson = "most_bytes"    // the calldata limit for new batches, set below a transaction that it refused
	mostGas      Lesson = "most_gas"      // the same for gas
	refusedBytes Lesson = "refused_bytes" // the calldata size of that refused transaction
	refusedGas   Lesson = "refused_gas"   // its gas limit
	extraGas     Lesson = "extra_gas"     // 1 if it can need more gas than the EVM does, so each transaction is estimated
	surcharges   Lesson = "surcharges"    // 1 if it charges fees on top of gas
	chargesLimit Lesson = "charges_limit" // 1 if it charges the whole gas limit
)

// How long lessons are kept. A raised tip costs money, and the node may have accepted it only because an outage ended
// just then. So it is kept for long only when a second search finds a tip within a factor of two.
const (
	lessonLifetime       = 30 * 24 * time.Hour
	tipLifetime          = 2 * time.Minute
	confirmedTipLifetime = time.Hour
	// The node may have refused a transaction for its contents and not its size. So a lesson that holds messages back,
	// or makes batches smaller than any known network needs, expires soon.
	refusalLifetime = 10 * time.Minute
)

// loadLessons reads what this key and others have learned.
func (s *Sender) loadLessons(ctx context.Context) error {
	lessons, err := s.store.Lessons(ctx, s.config.Now())
	if err != nil {
		return fmt.Errorf("load what is known of the chain: %w", err)
	}
	s.lessons = lessons
	return nil
}

// LearnedTip returns the least tip, in wei, that a chain has been found to take, or nil.
func LearnedTip(ctx context.Context, store LessonStore) (*big.Int, error) {
	lessons, err := store.Lessons(ctx, time.Now())
	if err != nil || lessons[leastTip] == 0 {
		return nil, err
	}
	return new(big.Int).SetUint64(lessons[leastTip]), nil
}

func (s *Sender) learn(ctx context.Context, lesson Lesson, value uint64) error {
	return s.learnFor(ctx, lesson, value, lessonLifetime)
}

func (s *Sender) learnTip(ctx context.Context, tip uint64) error {
	lifetime := tipLifetime
	if last := s.lessons[lastTip]; last > tip/2 && tip > last/2 {
		lifetime = confirmedTipLifetime
	}
	return errors.Join(s.learnFor(ctx, leastTip, tip, lifetime), s.learn(ctx, lastTip, tip))
}

func (s *Sender) learnFor(ctx context.Context, lesson Lesson, value uint64, lifetime time.Duration) error {
	if s.lessons[lesson] == value {
		return nil
	}
	if err := s.store.Learn(ctx, lesson, value, s.config.Now().Add(lifetime)); err != nil {
		return fmt.Errorf("save what is known of the chain: %w", err)
	}
	s.config.Logger.Info("learned from the node's answers", string(lesson), value)
	if s.prices != nil {
		s.prices.at = time.Time{} // expire the cached prices, which may depend on the lesson
	}
	return s.loadLessons(ctx)
}

// learnFromReceipt notes how the chain has charged for a transaction.
func (s *Sender) learnFromReceipt(ctx context.Context, tx *types.Transaction, receipt *types.Receipt, fee *big.Int) error {
	if receipt.Status != types.ReceiptStatusSuccessful {
		s.meter.Forget()
	} else if receipt.GasUsed == tx.Gas() && !s.isNoop(tx) { // every other limit has a margin
		if err := s.learn(ctx, chargesLimit, 1); err != nil {
			return err
		}
	}
	if fee.Cmp(chain.GasFee(receipt)) > 0 {
		return s.learn(ctx, surcharges, 1)
	}
	return nil
}

// EstimateEach has the node estimate every transaction from now on. Call it when a transaction has run out of gas
// although its limit covered the EVM's execution.
func (s *Sender) EstimateEach(ctx context.Context) error { return s.learn(ctx, extraGas, 1) }
