package store

import (
	"context"
	"fmt"
	"math/big"
	"time"

	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/reasoncode"
	"github.com/transferrelay/transferrelay/internal/txmgr"
)

// A charge is a customer's share of one transaction. The most that the share can cost is set aside in the
// commit that saves the transaction, or a higher bid for it, and stays set aside until its cost is final.
// That commit fails if the customer's budget has no room, so nothing that is broadcast can pass the budget.

// BudgetPeriod is the rolling period over which a customer's charges are added up.
const BudgetPeriod = 24 * time.Hour

// ErrKeyBudget says that a message does not fit in what is left of its customer's budget.
var ErrKeyBudget = reasoncode.Temporary("key_budget", "the API key's gas budget for 24 hours has no room for the message")

// OverBudgetError is [ErrKeyBudget] for one customer's messages in a transaction. Amounts are in gwei.
type OverBudgetError struct {
	Customer     Customer
	Needed, Left int64
}

func (e *OverBudgetError) Error() string {
	return fmt.Sprintf("customer %s needs %d gwei, and has %d left of its budget", e.Customer, e.Needed, e.Left)
}

// Unwrap also tells a transaction manager to give up a transaction whose higher bid is refused.
func (e *OverBudgetError) Unwrap() []error { return []error{ErrKeyBudget, txmgr.ErrOverBudget} }

// CustomerUsage is a customer's part of some transactions on one chain.
type CustomerUsage struct {
	Customer Customer
	ChainID  string
	Budget   *big.Int // nil for the operator, who has none
	Messages int64    // each counts as often as it was sent
	Spent    *big.Int // in the transactions that are in a block
	Held     *big.Int // the same, but with those that are not final at the most that they can cost
}

type usageRow struct {
	Customer              Customer
	ChainID               string `db:"chain_id"`
	Budget                *int64
	Messages, Spent, Held int64
}

func (row usageRow) usage() CustomerUsage {
	usage := CustomerUsage{row.Customer, row.ChainID, nil, row.Messages, fromGwei(row.Spent), fromGwei(row.Held)}
	if row.Budget != nil {
		usage.Budget = fromGwei(*row.Budget)
	}
	return usage
}

const sumCharges = `CAST(COALESCE(SUM(messages), 0) AS BIGINT) AS messages,
	CAST(COALESCE(SUM(spent_gwei), 0) AS BIGINT) AS spent, CAST(COALESCE(SUM(held_gwei), 0) AS BIGINT) AS held`

func (c *Chain) usage(s *session, since time.Time, customers ...Customer) ([]usageRow, error) {
	return listEach[usageRow](s, `SELECT CAST($1 AS TEXT) AS customer, (SELECT budget_gwei FROM customers WHERE name = $1) AS budget, `+sumCharges+`
		FROM charges WHERE customer = $1 AND created > $2 AND chain = $3`,
		argsFor(customers, func(customer Customer) []any { return []any{string(customer), since.Unix(), c.id} }))
}

// Usage adds up each customer's charges for the transactions that were sent since a time.
func (c *Chain) Usage(ctx context.Context, since time.Time, customers ...Customer) ([]CustomerUsage, error) {
	found, err := c.usage(c.db.reader(ctx), since, customers...)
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
		FROM (SELECT CAST($1 AS TEXT) AS name) who LEFT JOIN charges ON customer = $1 AND created > $2 LEFT JOIN chains ON chains.id = charges.chain
		GROUP BY who.name, chains.id, chains.chain_id ORDER BY chains.id`, string(customer), since.Unix())
	return mapped(found, usageRow.usage), err
}

// charge divides a new transaction among the customers who sponsor its messages.
func (c *Chain) charge(s *session, carrier Carrier, records []*Record, now time.Time) error {
	total := lo.SumBy(records, (*Record).weight)
	sponsored := lo.Filter(records, func(r *Record, _ int) bool { return r.Origin == Sponsored })
	rows := lo.MapToSlice(lo.GroupBy(sponsored, func(r *Record) Customer { return r.Customer }), func(customer Customer, own []*Record) []any {
		return append(c.carrierArgs(carrier), string(customer), now.Unix(), len(own), int64(wholeShare*lo.SumBy(own, (*Record).weight)/total))
	})
	if err := s.execEach(`INSERT INTO charges (chain, account, nonce, customer, created, messages, share, held_gwei, spent_gwei)
		VALUES ($1, $2, $3, $4, $5, $6, $7, 0, 0)`, rows); err != nil {
		return err
	}
	return c.setAside(s, carrier, now)
}

type chargeRow struct {
	Customer Customer
	Share    Share
	Held     int64 `db:"held_gwei"`
}

func (c *Chain) charges(s *session, carrier Carrier) ([]chargeRow, error) {
	return list[chargeRow](s, `SELECT customer, share, held_gwei FROM charges`+byCarrier, c.carrierArgs(carrier)...)
}

// byCharge keeps the planner to the primary key.
const byCharge = byCarrier + ` AND (customer || '') = $4`

// setAside raises a transaction's charges to the most that it can now cost, or returns an [*OverBudgetError].
func (c *Chain) setAside(s *session, carrier Carrier, now time.Time) error {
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
		if worst <= charge.Held {
			continue
		}
		if err := c.checkBudget(s, charge.Customer, worst-charge.Held, now); err != nil {
			return err
		}
		rows = append(rows, append(c.carrierArgs(carrier), string(charge.Customer), worst))
	}
	return s.execEach(`UPDATE charges SET held_gwei = $5`+byCharge, rows)
}

func (c *Chain) checkBudget(s *session, customer Customer, needed int64, now time.Time) error {
	if customer == Operator {
		return nil
	}
	usage, err := c.usage(s, now.Add(-BudgetPeriod), customer)
	if err != nil {
		return err
	}
	if left := max(lo.FromPtr(usage[0].Budget)-usage[0].Held, 0); needed > left {
		return &OverBudgetError{customer, needed, left}
	}
	return nil
}

// updateCharges makes a transaction's charges agree with what has become of it.
func (c *Chain) updateCharges(s *session, t *Transaction, included bool) error {
	charges, err := c.charges(s, t.Carrier)
	if err != nil {
		return err
	}
	return s.execEach(`UPDATE charges SET spent_gwei = $5, held_gwei = $6`+byCharge, argsFor(charges, func(charge chargeRow) []any {
		spent := lo.Ternary(included && !t.Void, charge.Share.ofGwei(t.CostGwei), 0)
		return append(c.carrierArgs(t.Carrier), string(charge.Customer), spent, lo.Ternary(t.Settled, spent, max(spent, charge.Held)))
	}))
}
