package api

import (
	"context"
	"strings"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/policy"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/api/wire"
	"github.com/transferrelay/transferrelay/relay/relayer"
)

func (s *Server) status(ctx context.Context, _ *struct{}) (*wire.Status, error) {
	states, err := s.readKeys(ctx, 0)
	if err != nil {
		return nil, err
	}
	restore, err := s.journal.Restore(ctx)
	if err != nil {
		return nil, err
	}
	status := &wire.Status{
		Restoring: restore.CatchingUp(),
		NotReady:  s.notReady(ctx),
		Paused:    states.paused,
		Keys:      lo.Map(states.keys, func(key keyState, _ int) wire.Key { return key.Key }),
	}
	if states.nodeErr == nil {
		status.NewPayersRefused, _ = s.newPayersRefused(ctx) // the rest of the status is still of use
	}
	if status.Queue, err = s.readQueue(ctx); err != nil {
		return nil, err
	}
	if status.Budgets, err = s.readBudgets(ctx); err != nil {
		return nil, err
	}
	if status.Customers, err = s.readCustomers(ctx); err != nil {
		return nil, err
	}
	if s.webhooks != nil {
		status.Webhooks, err = s.webhooks.state(ctx)
	}
	return status, err
}

// newPayersRefused says why the budgets would refuse an ordinary transfer from an anonymous payer with no history, or nil.
// Such payers may use only a part of each budget, so its total does not show this.
func (s *Server) newPayersRefused(ctx context.Context) (*wire.Cause, error) {
	if !s.terms.TakesFees() {
		return nil, nil
	}
	ctx, cancel := context.WithTimeout(ctx, nodeTimeout)
	defer cancel()
	transfer := &relay.Signed{Message: relay.Message{Payments: make([]relay.Payment, 2)}, Proof: relay.ByKey}
	refusals, err := s.relayer.CheckLimits(ctx, []relayer.Request{{Message: transfer}})
	if err != nil || !policy.IsOverload(refusals[0]) {
		return nil, err
	}
	return &wire.Cause{Reason: refusals[0].Error(), ReasonCode: relay.ReasonCode(refusals[0])}, nil
}

func (s *Server) readQueue(ctx context.Context) (wire.Queue, error) {
	depth, oldest, err := s.journal.Depth(ctx)
	queue := wire.Queue{Depth: depth, Oldest: oldest.UTC(), Waiting: []wire.Waiting{}}
	if err != nil {
		return queue, err
	}
	groups, err := s.journal.Waiting(ctx)
	if err != nil {
		return queue, err
	}
	for _, group := range groups {
		records, err := s.journal.StatesOf(ctx, []int64{group.Oldest})
		if err != nil {
			return queue, err
		}
		for _, first := range records {
			if first.ReasonCode != group.ReasonCode { // it has just moved on
				first.Reason, first.ReasonCode = "", group.ReasonCode
			}
			if err := s.relayer.AddStallReason(ctx, &first.Report, first.AwaitedKey()); err != nil {
				return queue, err
			}
			cause := wire.Cause{Reason: first.Reason, ReasonCode: first.ReasonCode}
			queue.Waiting = append(queue.Waiting, wire.Waiting{Cause: cause, Messages: group.Messages, Oldest: first.ID})
		}
	}
	return queue, nil
}

func (s *Server) readBudgets(ctx context.Context) ([]wire.Budget, error) {
	budgets := []store.Budget{store.Overall, store.AnonymousLoss, store.AnonymousGas}
	limits := policy.NewLimits(s.config.Relayer.SpendingCap, s.config.Relayer.AnonymousLossCap)
	balances, err := s.journal.Balances(ctx, limits, time.Now(), budgets...)
	if err != nil {
		return nil, err
	}
	return lo.Map(budgets, func(budget store.Budget, _ int) wire.Budget {
		return wire.Budget{
			Name:  strings.TrimPrefix(string(budget), ":"),
			Limit: numberOf(balances[budget].Limit),
			Used:  numberOf(balances[budget].Held),
		}
	}), nil
}

func (s *Server) readCustomers(ctx context.Context) ([]wire.Usage, error) {
	customers, err := s.journal.Chain().Customers(ctx)
	if err != nil {
		return nil, err
	}
	usage, err := s.journal.Chain().Usage(ctx, time.Now().Add(-store.BudgetPeriod), customers...)
	return lo.Map(usage, func(u store.CustomerUsage, _ int) wire.Usage { return usageOf(u) }), err
}

func (s *Server) pause(ctx context.Context, _ *struct{}) (*wire.Status, error) {
	return s.setPaused(ctx, true)
}

func (s *Server) resume(ctx context.Context, _ *struct{}) (*wire.Status, error) {
	if s.webhooks != nil {
		if err := s.webhooks.outbox.SetGone(ctx, false); err != nil {
			return nil, err
		}
	}
	return s.setPaused(ctx, false)
}

func (s *Server) setPaused(ctx context.Context, paused bool) (*wire.Status, error) {
	if err := s.relayer.SetPaused(ctx, paused); err != nil {
		return nil, err
	}
	s.log.WarnContext(ctx, lo.Ternary(paused, "paused sending", "resumed sending"), "customer", callerOf(ctx).Customer.String())
	return s.status(ctx, nil)
}

func (s *Server) stop(ctx context.Context, in *messageInput) (*wire.Message, error) {
	return s.actOn(ctx, in, "stopped a message", s.journal.Stop)
}

func (s *Server) retry(ctx context.Context, in *messageInput) (*wire.Message, error) {
	return s.actOn(ctx, in, "queued a message again", s.journal.Retry)
}

// actOn applies an admin's action to a message, logs it, and returns the message.
func (s *Server) actOn(
	ctx context.Context, in *messageInput, logText string, act func(context.Context, common.Hash) (*store.Record, error),
) (*wire.Message, error) {
	record, err := act(ctx, common.HexToHash(in.ID))
	if err != nil {
		return nil, err
	}
	s.log.WarnContext(ctx, logText, "id", record.ID, "customer", callerOf(ctx).Customer.String())
	return s.describeOne(ctx, record)
}
