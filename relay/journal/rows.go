package journal

import (
	"fmt"
	"strings"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/relay"
)

// The columns of messages, named m, that make a Record.
const (
	reportColumns = `status, reason, reason_code, tx_hash, block_number, final`
	fixedColumns  = `m.id, m.seq, m.origin, COALESCE(m.reference, ''), m.admitted_ms, m.open_at, m.submitter, m.body`
	recordColumns = fixedColumns + `, m.revision, m.stage, m.bucket, m.rank, m.carrier, m.failures, m.retries, m.cancellation, m.block_hash, ` + reportColumns
)

func reportArgs(r *relay.Report) []any {
	return []any{string(r.Status), storable(r.Reason), r.ReasonCode, r.TxHash[:], int64(r.BlockNumber), r.Final}
}

func (r *Record) reportFields() []any {
	return []any{(*string)(&r.Status), &r.Reason, &r.ReasonCode, &r.TxHash, &r.BlockNumber, &r.Final}
}

// scan reads fixedColumns, and then whatever follows them into rest.
func (r *Record) scan(row scanner, rest ...any) error {
	var admitted int64
	var body []byte
	fixed := []any{&r.ID, &r.Seq, (*string)(&r.Origin), &r.Reference, &admitted, &r.OpenAt, &r.Submitter, &body}
	if err := row.Scan(append(fixed, rest...)...); err != nil {
		return err
	}
	r.Admitted, r.Signed = time.UnixMilli(admitted), new(relay.Signed)
	if err := r.Signed.UnmarshalBinary(body); err != nil {
		return fmt.Errorf("message %s: %w", r.ID, err)
	}
	return nil
}

func scanRecord(row scanner) (*Record, error) {
	r := new(Record)
	var blockHash []byte
	state := []any{&r.revision, (*int)(&r.stage), &r.bucket, &r.rank, &r.carrier, &r.Failures, &r.Retries, &r.Cancellation, &blockHash}
	if err := r.scan(row, append(state, r.reportFields()...)...); err != nil {
		return nil, err
	}
	r.BlockHash = common.BytesToHash(blockHash)
	r.move(r.stage, r.bucket, r.rank) // SQLite reads an empty bucket as nil, which it would store as NULL
	r.markStored()
	return r, nil
}

func (r *Record) markStored() { r.stored, r.wasOpen = r.Report, r.stage.Open() }

// storable drops what PostgreSQL refuses in text. A reason may quote a token.
func storable(text string) string {
	return strings.ReplaceAll(strings.ToValidUTF8(text, "\uFFFD"), "\x00", "")
}

// records runs a query for recordColumns, given from its WHERE clause on.
func (s *session) records(where string, args ...any) ([]*Record, error) {
	return s.allRecords(where, [][]any{args})
}

// allRecords runs such a query for each element of args, and joins the results.
func (s *session) allRecords(where string, args [][]any) (records []*Record, err error) {
	err = s.each(`SELECT `+recordColumns+` FROM messages m WHERE `+where, args, func(_ int, row scanner) error {
		r, err := scanRecord(row)
		records = append(records, r)
		return err
	})
	return records, err
}

// recordEach finds one record for each element of args, and leaves nil where there is none.
func (s *session) recordEach(where string, args [][]any) ([]*Record, error) {
	records := make([]*Record, len(args))
	err := s.each(`SELECT `+recordColumns+` FROM messages m WHERE `+where, args, func(i int, row scanner) (err error) {
		records[i], err = scanRecord(row)
		return err
	})
	return records, err
}
