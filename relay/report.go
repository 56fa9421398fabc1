package relay

import (
	"fmt"

	"github.com/ethereum/go-ethereum/common"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/printable"
	"github.com/transferrelay/transferrelay/internal/reasoncode"
)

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

// Err returns nil for an executed message, and otherwise an error that gives its status and reason.
// [errors.Is], [ReasonCode] and [Retryable] work on it as on the error that the reason came from.
func (r Report) Err() error {
	if r.Status == Executed {
		return nil
	}
	text := fmt.Sprintf("message %s is %s", r.ID, r.Status)
	if r.Reason != "" {
		text += ": " + r.Reason
	}
	reason, known := lo.Find(reasons, func(reason error) bool { return ReasonCode(reason) == r.ReasonCode })
	if !known {
		return reasoncode.New(r.ReasonCode, printable.Text(text))
	}
	return reportedError{printable.Text(text), reason}
}

// reportedError has a report's text, and wraps the error that its reason code stands for.
type reportedError struct {
	text   string
	reason error
}

func (e reportedError) Error() string { return e.text }
func (e reportedError) Unwrap() error { return e.reason }

// Rejection returns a [Rejected] report with the error's text and [ReasonCode].
func Rejection(id common.Hash, why error) Report {
	return Report{ID: id, Status: Rejected, Reason: why.Error(), ReasonCode: ReasonCode(why)}
}
