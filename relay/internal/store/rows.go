package store

import (
	"cmp"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/relay"
)

// The columns of messages, named m, that make a Record. Without the body, it has no Signed.
const (
	stateColumns = `m.seq, m.id, m.origin, m.reference, m.admitted_ms, m.open_at, m.submitter, m.revision, m.state,
		m.send_by_ms, m.retry_ms, m.waiting_since_ms, m.account, m.account_nonce, m.failures, m.cancellation,
		m.status, m.reason, m.reason_code, m.tx_hash, m.block_number, m.block_hash`
	selectStates  = `SELECT ` + stateColumns + ` FROM messages m WHERE m.relay = $1 AND `
	selectRecords = `SELECT m.body, ` + stateColumns + ` FROM messages m WHERE m.relay = $1 AND `
)

// reportRow is the columns that the messages and the changes have in common.
type reportRow struct {
	Status      relay.Status
	Reason      string
	ReasonCode  string `db:"reason_code"`
	TxHash      []byte `db:"tx_hash"`
	BlockNumber int64  `db:"block_number"`
}

func (r *reportRow) report(id []byte, final bool) relay.Report {
	return relay.Report{
		ID: common.Hash(id), Status: r.Status, Reason: r.Reason, ReasonCode: r.ReasonCode,
		TxHash: common.BytesToHash(r.TxHash), BlockNumber: uint64(r.BlockNumber), Final: final,
	}
}

// reportArgs gives the columns of a reportRow, in order.
func reportArgs(r *relay.Report) []any {
	return []any{string(r.Status), storable(r.Reason), r.ReasonCode, orNull(r.TxHash), int64(r.BlockNumber)}
}

type messageRow struct {
	reportRow
	Seq, Revision, Failures              int64
	ID, Submitter, Account, Cancellation []byte
	Body                                 body
	Origin                               Origin
	Reference                            *string
	State                                State
	AdmittedMs                           int64  `db:"admitted_ms"`
	OpenAt                               int64  `db:"open_at"`
	SendByMs                             int64  `db:"send_by_ms"`
	RetryMs                              int64  `db:"retry_ms"`
	WaitingSinceMs                       int64  `db:"waiting_since_ms"`
	AccountNonce                         int64  `db:"account_nonce"`
	BlockHash                            []byte `db:"block_hash"`
}

func (row *messageRow) record() *Record {
	r := &Record{
		Report: row.report(row.ID, row.State == Finished), Signed: row.Body.signed, Seq: row.Seq, Origin: row.Origin,
		Admitted: time.UnixMilli(row.AdmittedMs), OpenAt: uint64(row.OpenAt), Submitter: common.BytesToAddress(row.Submitter),
		Progress: Progress{
			State: row.State, Carrier: Carrier{common.BytesToAddress(row.Account), uint64(row.AccountNonce)},
			BlockHash: common.BytesToHash(row.BlockHash), Failures: int(row.Failures), Cancellation: string(row.Cancellation),
			sendBy: row.SendByMs, retryAt: row.RetryMs, waitingSince: row.WaitingSinceMs,
		},
		revision: row.Revision,
	}
	if row.Reference != nil {
		r.Reference = *row.Reference
	}
	r.markStored()
	return r
}

func (r *Record) markStored() { r.storedState, r.storedReport = r.State, r.Report }

// records runs a query for messageRows, once for each list of arguments.
func (s *session) records(query string, args ...[]any) ([]*Record, error) {
	found, err := listEach[messageRow](s, query, args)
	if err != nil {
		return nil, err
	}
	records := make([]*Record, len(found))
	for i := range found {
		records[i] = found[i].record()
	}
	return records, nil
}

// seqRanges returns the arguments of a query for each run of consecutive seqs: relay, first and last.
func (j *Journal) seqRanges(seqs []int64) [][]any {
	runs := runsOf(seqs, func(a, b int64) bool { return b == a+1 })
	return argsFor(runs, func(run []int64) []any { return []any{j.id, run[0], run[len(run)-1]} })
}

func bySeq(records []*Record) []*Record {
	return slices.SortedStableFunc(slices.Values(records), func(a, b *Record) int { return cmp.Compare(a.Seq, b.Seq) })
}
