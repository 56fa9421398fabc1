package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/show"
	"github.com/transferrelay/transferrelay/internal/txmgr"
)

// A charge is a budget's share of one transaction. The most that the share can cost is set aside in the
// commit that saves the transaction, or a higher bid for it. That commit fails if the budget has no room,
// so nothing that is broadcast can pass a budget.

// OverBudgetError says that a budget has no room for its share of a transaction.
type OverBudgetError struct {
	Budget       Budget
	Needed, Left *big.Int // in wei
}

func (e *OverBudgetError) Error() string {
	return fmt.Sprintf("%v: a transaction needs %s gwei more, and %s are left", e.Budget.Err(), show.Gwei(e.Needed), show.Gwei(e.Left))
}

// Unwrap also tells a transaction manager to give up a transaction whose higher bid is refused.
func (e *OverBudgetError) Unwrap() []error { return []error{e.Budget.Err(), txmgr.ErrOverBudget} }

// CustomerUsage is what a customer's messages have cost on one chain.
type CustomerUsage struct {
	Customer Customer
	ChainID  string
	Budget   *big.Int // nil for the operator, who has none
	Messages int64    // each counts once, when it is first sent
	Spent    *big.Int // in the transactions that are in a block
	Held     *big.Int // like Spent, but a transaction that is not final counts at the most that it can cost
}

type usageRow struct {
	Customer              Customer
	ChainID               string `db:"chain_id"`
	Budget                *int64
	Messages, Spent, Held int64
}

func (row usageRow) usage() CustomerUsage {
	usage := CustomerUsage{
		Customer: row.Customer, ChainID: row.ChainID, Messages: row.Messages, Spent: fromGwei(row.Spent), Held: fromGwei(row.Held),
	}
	if row.Budget != nil {
		usage.Budget = fromGwei(*row.Budget)
	}
	return usage
}

const sumCharges = `CAST(COALESCE(SUM(messages), 0) AS BIGINT) AS messages,
	CAST(COALESCE(SUM(spent_gwei), 0) AS BIGINT) AS spent, CAST(COALESCE(SUM(held_gwei), 0) AS BIGINT) AS held`

func (c *Chain) usage(s *session, since time.Time, names ...string) ([]usageRow, error) {
	return listEach[usageRow](s, `SELECT CAST($1 AS TEXT) AS customer,
		(SELECT budget_gwei FROM customers WHERE name = $1) AS budget, `+sumCharges+`
		FROM charges WHERE customer = $1 AND created > $2 AND chain = $3`,
		mapped(names, func(name string) []any { return []any{name, since.Unix(), c.id} }))
}

// Usage adds up each customer's charges for the transactions that were sent since a time.
func (c *Chain) Usage(ctx context.Context, since time.Time, customers ...Customer) ([]CustomerUsage, error) {
	found, err := c.usage(c.db.reader(ctx), since, mapped(customers, func(c Customer) string { return string(c) })...)
	return mapped(found, usageRow.usage), err
}

// Customers returns the operator, and then the other customers by name.
func (c *Chain) Customers(ctx context.Context) ([]Customer, error) {
	names, err := values[Customer](c.db.reader(ctx), `SELECT name AS value FROM customers ORDER BY name`, nil)
	return append([]Customer{Operator}, names...), err
}

// Usage is [Chain.Usage] for each chain on which a customer has charges. If there is none, it gives one with no ChainID.
func (db *DB) Usage(ctx context.Context, since time.Time, customer Customer) ([]CustomerUsage, error) {
	found, err := list[usageRow](db.reader(ctx), `SELECT who.name AS customer, COALESCE(chains.chain_id, '') AS chain_id,
			(SELECT budget_gwei FROM customers WHERE name = $1) AS budget, `+sumCharges+`
		FROM (SELECT CAST($1 AS TEXT) AS name) who
		LEFT JOIN charges ON customer = $1 AND created > $2 LEFT JOIN chains ON chains.id = charges.chain
		GROUP BY who.name, chains.id, chains.chain_id ORDER BY chains.id`, string(customer), since.Unix())
	return mapped(found, usageRow.usage), err
}

// charge divides a new transaction among the budgets that its messages draw on. The records are as they were
// before it, so that a message which an earlier transaction carried is not counted again.
func (j *Journal) charge(s *session, carrier Carrier, records []*Record, terms Terms, now time.Time) error {
	messages, weights := map[Budget]int{}, map[Budget]Share{}
	for _, r := range records {
		for _, budget := range r.Budgets() {
			if r.Carrier == (Carrier{}) {
				messages[budget]++
			}
			weights[budget] += r.Weight()
		}
	}
	rows := lo.MapToSlice(weights, func(budget Budget, weight Share) []any {
		var limit any
		if terms.Limits[budget] != nil {
			limit = wholeGwei(terms.Limits[budget])
		}
		leave := wholeGwei(cmp.Or(terms.Leave[budget], new(big.Int)))
		share := wholeShare * weight / weights[Overall]
		return append(j.chain.carrierArgs(carrier), string(budget), now.Unix(), messages[budget], int64(share), limit, leave)
	})
	if err := s.execEach(`INSERT INTO charges
		(chain, account, nonce, customer, created, messages, share, limit_gwei, leave_gwei, held_gwei, spent_gwei)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, 0, 0)`, rows); err != nil {
		return err
	}
	return j.chain.setAside(s, carrier, false, now)
}

type chargeRow struct {
	Name  string `db:"customer"`
	Share Share
	Limit *int64 `db:"limit_gwei"`
	Leave int64  `db:"leave_gwei"`
	Worst int64  `db:"worst_gwei"`
	Held  int64  `db:"held_gwei"`
	Spent int64  `db:"spent_gwei"`
}

func (row chargeRow) budget() Budget { return Budget(row.Name) }

// charges returns a transaction's charges, the narrowest budget first.
func (c *Chain) charges(s *session, carrier Carrier) ([]chargeRow, error) {
	found, err := list[chargeRow](s, `SELECT customer, share,
		COALESCE(limit_gwei, (SELECT budget_gwei FROM customers WHERE name = customer)) AS limit_gwei,
		leave_gwei, worst_gwei, held_gwei, spent_gwei FROM charges`+byCarrier, c.carrierArgs(carrier)...)
	overall, others := lo.FilterReject(found, func(row chargeRow, _ int) bool { return row.budget() == Overall })
	return append(others, overall...), err
}

// byCharge selects one budget's charge for a transaction. The concatenation makes the planner use the primary key.
const byCharge = byCarrier + ` AND (customer || '') = $4`

// setAside raises a transaction's charges to the most that it can now cost, or returns an [*OverBudgetError].
//
// givenUp says that the latest attempt is an empty transaction, which only uses up the account nonce. The service's
// own budgets pay for that, and no customer does. If the anonymous budgets have no room for it while a sponsored
// transaction is stuck behind it, only the overall budget is raised.
func (c *Chain) setAside(s *session, carrier Carrier, givenUp bool, now time.Time) error {
	t, err := c.transaction(s, carrier)
	if err != nil {
		return err
	}
	charges, err := c.charges(s, carrier)
	if err != nil {
		return err
	}
	var rows [][]any
	for _, charge := range charges {
		worst := charge.Share.ofGwei(t.CostGwei)
		if worst <= charge.Worst || givenUp && !charge.budget().isService() {
			continue
		}
		err := c.checkRoom(s, charge, worst-charge.Held, lo.Ternary(givenUp, 0, charge.Leave), now)
		if givenUp && errors.Is(err, ErrAnonymousBudget) {
			holdsUp, err := c.holdsUpSponsored(s, carrier)
			if err != nil {
				return err
			}
			if holdsUp {
				continue
			}
		}
		if err != nil {
			return err
		}
		rows = append(rows, append(c.carrierArgs(carrier), charge.Name, worst))
	}
	return s.execEach(`UPDATE charges SET held_gwei = $5, worst_gwei = $5`+byCharge, rows)
}

// holdsUpSponsored reports whether a later transaction of the same key is not an anonymous one.
func (c *Chain) holdsUpSponsored(s *session, carrier Carrier) (bool, error) {
	return value[bool](s, `SELECT TRUE AS value FROM transactions t WHERE chain = $1 AND account = $2 AND nonce > $3 AND NOT EXISTS (
		SELECT 1 FROM charges WHERE chain = $1 AND account = $2 AND nonce = t.nonce AND (customer || '') = $4) LIMIT 1`,
		append(c.carrierArgs(carrier), string(AnonymousLoss))...)
}

// checkRoom returns an [*OverBudgetError] unless a budget has needed gwei to spare, and leave gwei on top of that.
func (c *Chain) checkRoom(s *session, charge chargeRow, needed, leave int64, now time.Time) error {
	if charge.Limit == nil {
		return nil
	}
	usage, err := c.usage(s, now.Add(-BudgetPeriod), charge.Name)
	if err != nil {
		return err
	}
	if left := *charge.Limit - leave - usage[0].Held; needed > left {
		return &OverBudgetError{Budget: charge.budget(), Needed: fromGwei(needed), Left: fromGwei(max(left, 0))}
	}
	return nil
}

// Cover implements [txmgr.Store].
func (c *Chain) Cover(ctx context.Context, account common.Address, tx *types.Transaction, surcharge *big.Int) error {
	carrier, now := Carrier{account, tx.Nonce()}, time.Now()
	return c.db.write(ctx, func(s *session) error {
		charges, err := c.charges(s, carrier)
		if err != nil {
			return err
		}
		for _, charge := range charges {
			if err := c.checkRoom(s, charge, 0, 0, now); err != nil {
				return err
			}
		}
		if err := s.exec(`UPDATE transactions SET surcharge_gwei = $4`+byCarrier+` AND surcharge_gwei < $4`,
			append(c.carrierArgs(carrier), toGwei(surcharge))...); err != nil {
			return err
		}
		return c.raiseCost(s, account, tx, now)
	})
}

// updateCharges makes a transaction's charges agree with what has become of it.
//
// After a reorg it can be mined again at a higher cost, so the most that it can cost stays set aside until it is final.
// The budget for losses is too small for that. It gets the unspent part back as soon as the messages are settled, and
// a reorg sets that aside again.
func (c *Chain) updateCharges(s *session, t *Transaction, event txmgr.EventKind) error {
	charges, err := c.charges(s, t.Carrier)
	if err != nil {
		return err
	}
	included := event == txmgr.Included || event == txmgr.Final
	return s.execEach(`UPDATE charges SET spent_gwei = $5, held_gwei = $6`+byCharge, mapped(charges, func(charge chargeRow) []any {
		budget := charge.budget()
		spent := lo.Ternary(included, charge.Share.ofGwei(t.CostGwei), 0)
		if t.Void && budget != Overall {
			spent = lo.Ternary(budget.isAnonymous(), min(spent, charge.Worst), 0)
		}
		held := lo.Ternary(t.Settled, spent, max(spent, charge.Worst))
		switch {
		case budget != AnonymousLoss || !included: // the rest is for the budget for losses
		case t.Void:
			held = spent
		case event == txmgr.Included:
			spent = 0 // until [Journal.Settle] says how much of it was lost
		default:
			spent, held = charge.Spent, min(charge.Held, held)
		}
		return append(c.carrierArgs(t.Carrier), charge.Name, spent, held)
	}))
}
