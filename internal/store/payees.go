package store

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/internal/amount"
)

// Payee is a payer's record of the tabs that it has with one recipient. Package payer has the rules. It is stored
// as JSON, so the names of its members must not change.
type Payee struct {
	Lane uint64        `json:"lane"` // that its nonces come from, or 0 if none is chosen
	Next uint64        `json:"next"` // the first seq of the lane that is not used
	Debt amount.Amount `json:"debt"` // what was served, and the chain shows that no tab paid
	Tabs []*SignedTab  `json:"tabs"`
}

// SignedTab is a tab as its payer knows it.
type SignedTab struct {
	Nonce       amount.Amount `json:"nonce"`
	ValidBefore int64         `json:"validBefore"`
	OpenAt      uint64        `json:"openAt"`     // a block at which its nonce was unspent
	UseUntilMs  int64         `json:"useUntilMs"` // when it takes no more requests
	Final       bool          `json:"final"`      // its nonce is spent in a final block
	Secret      string        `json:"secret"`     // goes with each total, so that nobody who copies one from the chain can use it

	Top        amount.Amount `json:"top"`     // what the next price is added to
	Highest    amount.Amount `json:"highest"` // of the totals that were signed
	Served     amount.Amount `json:"served"`  // with any debt that it carries
	Permit     amount.Amount `json:"permit"`  // the value of the permit that it relies on, if any
	Unanswered []SignedTotal `json:"unanswered"`
}

// SignedTotal is a total that is not known to have bought anything.
type SignedTotal struct {
	Total   amount.Amount `json:"total"`
	Price   amount.Amount `json:"price"`
	ReuseMs int64         `json:"reuseMs"` // when another request may take it
}

// Payees returns a holding's payees, by recipient.
func (j *Journal) Payees(ctx context.Context, h Holding) (map[common.Address]*Payee, error) {
	return payees(j.db.reader(ctx), byHolding, j.holdingArgs(h))
}

// EditPayee runs do as the only writer, and commits its changes if it returns nil.
func (j *Journal) EditPayee(ctx context.Context, h Holding, recipient common.Address, do func(*Payee) error) error {
	return j.db.write(ctx, func(s *session) error {
		key := append(j.holdingArgs(h), recipient[:])
		found, err := payees(s, byHolding+` AND recipient = $4`, key)
		if err != nil {
			return err
		}
		if found[recipient] == nil {
			found[recipient] = new(Payee)
		}
		if err := do(found[recipient]); err != nil {
			return err
		}
		text, _ := json.Marshal(found[recipient]) // nothing in one can fail to encode
		return s.exec(`INSERT INTO payees (relay, payer, token, recipient, tabs) VALUES ($1, $2, $3, $4, $5)
			ON CONFLICT (relay, payer, token, recipient) DO UPDATE SET tabs = $5`, append(key, string(text))...)
	})
}

func payees(s *session, where string, args []any) (map[common.Address]*Payee, error) {
	rows, err := list[struct {
		Recipient common.Address
		Tabs      string
	}](s, `SELECT recipient, tabs FROM payees`+where, args...)
	found := map[common.Address]*Payee{}
	for _, row := range rows {
		found[row.Recipient] = new(Payee)
		if err := json.Unmarshal([]byte(row.Tabs), found[row.Recipient]); err != nil {
			return nil, fmt.Errorf("journal: read the tabs with %s: %w", row.Recipient, err)
		}
	}
	return found, err
}
