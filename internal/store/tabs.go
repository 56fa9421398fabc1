package store

import (
	"context"
	"encoding/binary"
	"fmt"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/ethereum/go-ethereum/rlp"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/amount"
	"github.com/transferrelay/transferrelay/relay"
)

// A seller's record of tabs. The migration describes each column, and package facilitator has the rules.

// TabState is the stage of a tab's life. A tab that is not stored has none.
type TabState string

// The states of a tab, in their usual order. Their names are stored.
const (
	TabOpen       TabState = "open"       // it takes totals
	TabClosing    TabState = "closing"    // it waits for the requests that are running
	TabChosen     TabState = "chosen"     // one total is to be given to the relayer
	TabSubmitted  TabState = "submitted"  // the relayer has that total, which has no outcome yet
	TabConfirming TabState = "confirming" // it has an outcome, which a reorg could undo
	TabEnded      TabState = "ended"      // it is kept to refuse its totals, and to count its loss
)

// TotalState is what one signed total has bought. One that is not stored has none.
type TotalState string

// The states of a total. Their names are stored.
const (
	TotalUnused  TotalState = "unused"
	TotalCharged TotalState = "charged" // a handler is running for it
	TotalWaiting TotalState = "waiting" // its response is held until the tab is paid
	TotalPaid    TotalState = "paid"    // the tab is paid, and no caller has been told
	TotalServed  TotalState = "served"
)

// TabKey has the ids of a tab, and of its rows of [TabAccount] and [TabSeller].
type TabKey struct{ ID, Account, Seller common.Hash }

// TabKey returns the key of the tab that a customer's message is on.
func (j *Journal) TabKey(customer Customer, m *relay.Message) TabKey {
	journal := binary.BigEndian.AppendUint64(nil, uint64(j.id))
	seller := crypto.Keccak256Hash(journal, m.Token[:], m.Payments[0].To[:], []byte(customer))
	return TabKey{crypto.Keccak256Hash(journal, m.From[:], m.Nonce.PaddedBytes(32)), crypto.Keccak256Hash(seller[:], m.From[:]), seller}
}

// Tab is the messages that a payer has signed with one nonce.
type Tab struct {
	TabKey
	Customer                Customer
	Payer, Token, Recipient common.Address
	Nonce                   amount.Amount
	ValidBefore             int64  `db:"valid_before"`
	OpenAt                  uint64 `db:"open_at"`
	Secret                  common.Hash
	Permit                  Blob

	State   TabState
	DueMs   int64 `db:"due_ms"`
	SinceMs int64 `db:"since_ms"`

	Ceiling, Highest, Charged amount.Amount
	AtRisk                    amount.Amount `db:"at_risk"`
	Claim, Chosen, Paid       amount.Amount

	ReasonCode string `db:"reason_code"`
	Reason     string
}

// SetPermit keeps the permit that goes with the tab's message. It may be nil.
func (t *Tab) SetPermit(permit *relay.Permit) {
	t.Permit = ""
	if permit != nil {
		encoded, _ := rlp.EncodeToBytes(permit) // nothing in one can fail to encode
		t.Permit = Blob(encoded)
	}
}

// KeptPermit returns what [Tab.SetPermit] was given.
func (t *Tab) KeptPermit() *relay.Permit {
	permit := new(relay.Permit)
	if rlp.DecodeBytes([]byte(t.Permit), permit) != nil {
		return nil
	}
	return permit
}

// TotalKey names one total of a tab.
type TotalKey struct {
	Tab   common.Hash
	Total amount.Amount
}

// TabTotal is one signed message of a tab.
type TabTotal struct {
	TotalKey
	Signature Blob
	State     TotalState
	Price     amount.Amount
	OnCredit  bool `db:"on_credit"`
	Holder    string
	UntilMs   int64 `db:"until_ms"`
	ServedMs  int64 `db:"served_ms"`
}

// TabAccount is what one payer owes one seller.
type TabAccount struct {
	ID                  common.Hash
	Charged, Owed, Debt amount.Amount
}

// TabSeller is what all payers owe one seller.
type TabSeller struct {
	ID          common.Hash
	AtRisk      amount.Amount `db:"at_risk"`
	RoundEndsMs int64         `db:"round_ends_ms"`
}

// Blob is bytes that can be compared with ==.
type Blob string

// Scan implements [sql.Scanner].
func (b *Blob) Scan(src any) error {
	bytes, ok := src.([]byte)
	*b = Blob(bytes)
	if !ok && src != nil {
		return fmt.Errorf("bytes are stored as %T", src)
	}
	return nil
}

// DueTabs returns up to limit tabs that are to be looked at by a time, and as many open ones that expire by a chain time.
func (j *Journal) DueTabs(ctx context.Context, nowMs, expiringBy int64, limit int) ([]TabKey, error) {
	return list[TabKey](j.db.reader(ctx), `
		SELECT * FROM (SELECT id, account, seller FROM tabs WHERE relay = $1 AND due_ms <= $2 ORDER BY due_ms LIMIT $4) due UNION
		SELECT * FROM (SELECT id, account, seller FROM tabs WHERE relay = $1 AND state = 'open' AND valid_before <= $3 LIMIT $4) expiring`,
		j.id, nowMs, expiringBy, limit)
}

// HasOpenTabs reports whether any tab takes totals.
func (j *Journal) HasOpenTabs(ctx context.Context) (bool, error) {
	return value[bool](j.db.reader(ctx), `SELECT EXISTS (SELECT 1 FROM tabs WHERE relay = $1 AND state = 'open') AS value`, j.id)
}

// OwingTabs returns the tabs that have something to collect.
func (j *Journal) OwingTabs(ctx context.Context) ([]TabKey, error) {
	return list[TabKey](j.db.reader(ctx), `SELECT id, account, seller FROM tabs WHERE relay = $1 AND claim <> $2`, j.id, amount.Zero.Bytes())
}

// TabPermits returns the permits of an account's tabs that have no outcome.
func (j *Journal) TabPermits(ctx context.Context, account common.Hash) ([]*relay.Permit, error) {
	tabs, err := list[Tab](j.db.reader(ctx), `SELECT `+tabColumns+` FROM tabs WHERE account = $1 AND state NOT IN ('confirming', 'ended')`, account[:])
	return lo.Compact(mapped(tabs, func(tab Tab) *relay.Permit { return tab.KeptPermit() })), err
}

// UnpaidTab is a tab that has no outcome yet.
type UnpaidTab struct{ Nonce, Charged amount.Amount }

// UnpaidTabs returns all that an account has been charged, and its tabs that have no outcome, as of one moment.
func (j *Journal) UnpaidTabs(ctx context.Context, account common.Hash) (charged amount.Amount, tabs []UnpaidTab, err error) {
	rows, err := list[struct {
		UnpaidTab
		Tab bool
	}](j.db.reader(ctx), `SELECT charged AS nonce, charged, FALSE AS tab FROM tab_accounts WHERE id = $1 UNION ALL
		SELECT nonce, charged, TRUE FROM tabs WHERE account = $1 AND state NOT IN ('confirming', 'ended')`, account[:])
	for _, row := range rows {
		if row.Tab {
			tabs = append(tabs, row.UnpaidTab)
		} else {
			charged = row.Charged
		}
	}
	return charged, tabs, err
}
