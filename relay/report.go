package relay

import "github.com/ethereum/go-ethereum/common"

// Status is what has become of a message.
type Status string

// The statuses of a message.
const (
	Open       Status = "open"       // its nonce is unspent, and it is not known to be queued
	Queued     Status = "queued"     // a relayer holds it
	Submitted  Status = "submitted"  // it is in a pending transaction
	Executed   Status = "executed"   // its payments were made
	Cancelled  Status = "cancelled"  // its payer closed its nonce
	Expired    Status = "expired"    // it expired with its nonce unspent
	Superseded Status = "superseded" // another message spent its nonce, or the window moved past it
	Rejected   Status = "rejected"   // the relayer will not send it
	Unknown    Status = "unknown"    // it may have been paid, and the node cannot tell: do not pay it again
)

// Report is a message's status, with the evidence for it.
type Report struct {
	ID          common.Hash `json:"id"`
	Status      Status      `json:"status"`
	Reason      string      `json:"reason,omitempty"`
	ReasonCode  string      `json:"reasonCode,omitempty"`
	TxHash      common.Hash `json:"txHash,omitzero"`
	BlockNumber uint64      `json:"blockNumber,omitempty"`
	// Final is true once no reorg can change the status.
	Final bool `json:"final"`
}

// Rejection returns a [Rejected] report with the error's text and [ReasonCode].
func Rejection(id common.Hash, why error) Report {
	return Report{ID: id, Status: Rejected, Reason: why.Error(), ReasonCode: ReasonCode(why)}
}
