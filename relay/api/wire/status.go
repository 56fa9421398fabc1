package wire

import (
	"time"

	"github.com/ethereum/go-ethereum/common"
)

// Status is the state of a whole service. Amounts are in wei.
type Status struct {
	NotReady  *Cause    `json:"notReady,omitempty" doc:"Why the instance that answers cannot send, as /readyz has it"`
	Paused    bool      `json:"paused"`
	Restoring bool      `json:"restoring" doc:"The journal was restored from a backup, and takes no new orders yet"`
	Queue     Queue     `json:"queue"`
	Keys      []Key     `json:"keys" nullable:"false" doc:"The accounts that it sends from"`
	Budgets   []Budget  `json:"budgets" nullable:"false"`
	Customers []Usage   `json:"customers" nullable:"false" doc:"In the last 24 hours"`
	Webhooks  *Webhooks `json:"webhooks,omitempty"`

	NewPayersRefused *Cause `json:"newPayersRefused,omitempty" doc:"Why the budgets refuse a transfer from a new anonymous payer"`
}

// Cause says why the service, a key or a message is held up.
type Cause struct {
	Reason     string `json:"reason"`
	ReasonCode string `json:"reasonCode"`
}

// Queue is the messages that are queued or submitted.
type Queue struct {
	Depth   int       `json:"depth"`
	Oldest  time.Time `json:"oldest,omitzero" required:"false" doc:"When the oldest queued message was admitted"`
	Waiting []Waiting `json:"waiting" nullable:"false" doc:"The queued messages by their reason codes, which is empty for those that are about to go"`
}

// Waiting is the queued messages that have one reason code.
type Waiting struct {
	Cause
	Messages int         `json:"messages"`
	Oldest   common.Hash `json:"oldest" doc:"The id of the first, whose reason is shown"`
}

// Key is an account that a service sends from.
type Key struct {
	Address    string        `json:"address"`
	Balance    Number        `json:"balance,omitempty" doc:"Missing while the node does not answer"`
	LowBalance bool          `json:"lowBalance"`
	Stall      *Cause        `json:"stall,omitempty" doc:"Why it cannot send"`
	InFlight   []Transaction `json:"inFlight" nullable:"false"`
}

// Transaction is a sent transaction that is not in a block yet.
type Transaction struct {
	AccountNonce uint64      `json:"accountNonce"`
	TxHash       common.Hash `json:"txHash" doc:"Of its latest attempt"`
	Attempts     int         `json:"attempts"`
	Messages     int         `json:"messages"`
	SentAt       time.Time   `json:"sentAt"`
	MaxCost      Number      `json:"maxCost"`
}

// Budget is one of the service's own limits for any 24 hours.
type Budget struct {
	Name  string `json:"name" enum:"overall,anonymous_loss,anonymous"`
	Limit Number `json:"limit"`
	Used  Number `json:"used" doc:"Spent, or set aside for transactions whose cost is not known yet"`
}

// Webhooks is the state of webhook delivery.
type Webhooks struct {
	Backlog  int64 `json:"backlog" doc:"Changes that have not been delivered"`
	Disabled bool  `json:"disabled" doc:"The receiver has answered 410 Gone"`
}

// The types of an [Alert].
const (
	BalanceLow      = "key.balance_low"
	BalanceRestored = "key.balance_restored"
	KeyStalled      = "key.stalled"
	KeyRecovered    = "key.recovered"
)

// Alert is the body of a webhook about one of the service's keys.
type Alert struct {
	Type      string    `json:"type" enum:"key.balance_low,key.balance_restored,key.stalled,key.recovered"`
	Timestamp time.Time `json:"timestamp"`
	Data      Key       `json:"data"`
}
