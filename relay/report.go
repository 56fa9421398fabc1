package relay

import "github.com/ethereum/go-ethereum/common"

// Status is what has become of a message.
type Status string

// The statuses of a message.
const (
	Open       Status = "open"       // its nonce is unspent, and no journal at hand holds it
	Queued     Status = "queued"     // a relayer holds it
	Submitted  Status = "submitted"  // it is in a transaction that waits for a block
	Executed   Status = "executed"   // its payments were made
	Cancelled  Status = "cancelled"  // its payer closed its nonce
	Expired    Status = "expired"    // its time ran out with its nonce unspent
	Superseded Status = "superseded" // another message spent its nonce, or the window moved past it
	Rejected   Status = "rejected"   // the relayer will not send it
	Unknown    Status = "unknown"    // its nonce is spent, and the node cannot show by what
)

// Report is a message's status, with the evidence for it.
type Report struct {
	ID          common.Hash `json:"id"`
	Status      Status      `json:"status"`
	Reason      string      `json:"reason,omitempty"`
	ReasonCode  string      `json:"reasonCode,omitempty"`
	TxHash      common.Hash `json:"txHash,omitzero"`
	BlockNumber uint64      `json:"blockNumber,omitempty"`
	// Final says that no reorganisation of the chain can change the status.
	Final bool `json:"final"`
}

// Rejection returns the report of something that is not sent, with the reason's text and [ReasonCode].
func Rejection(id common.Hash, why error) Report {
	return Report{ID: id, Status: Rejected, Reason: why.Error(), ReasonCode: ReasonCode(why)}
}
