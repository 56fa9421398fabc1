package store

import (
	"context"

	"github.com/ethereum/go-ethereum/common"
)

// Unmined is a transaction that is in no block.
type Unmined struct {
	Nonce    uint64
	TxHash   common.Hash `db:"tx_hash"` // of its latest attempt
	Attempts int
	Created  int64 // in Unix seconds
	Messages int   // of this relay
	CostGwei int64 `db:"cost_gwei"` // at most
}

// Unmined returns a key's transactions that are in no block, by account nonce.
func (j *Journal) Unmined(ctx context.Context, key common.Address) ([]Unmined, error) {
	// Only unsettled transactions have attempts, so the query starts from that small table.
	return list[Unmined](j.db.reader(ctx), `SELECT t.nonce, t.created, t.cost_gwei, a.attempts,
			(SELECT hash FROM attempts WHERE chain = $1 AND account = $2 AND nonce = t.nonce ORDER BY attempt DESC LIMIT 1) AS tx_hash,
			(SELECT CAST(COALESCE(SUM(last_seq - first_seq + 1), 0) AS BIGINT) FROM progress
				WHERE relay = $3 AND state = 'submitted' AND account = $2 AND account_nonce = t.nonce) AS messages
		FROM (SELECT nonce, COUNT(*) AS attempts FROM attempts WHERE chain = $1 AND account = $2 GROUP BY nonce) a
		CROSS JOIN transactions t
		WHERE t.chain = $1 AND t.account = $2 AND t.nonce = a.nonce AND t.block_number = 0 ORDER BY t.nonce`, j.chain.id, key, j.id)
}

// Waiting is the queued messages that have one reason code.
type Waiting struct {
	ReasonCode string `db:"reason_code"`
	Messages   int
	Oldest     int64 // the Seq of the first
}

// Waiting counts the queued messages by their reason codes, the most common first. Its work grows with the queue.
func (j *Journal) Waiting(ctx context.Context) ([]Waiting, error) {
	return list[Waiting](j.db.reader(ctx), `
		SELECT reason_code, CAST(SUM(last_seq - first_seq + 1) AS BIGINT) AS messages, MIN(first_seq) AS oldest
		FROM progress WHERE status = 'queued' AND relay + 0 = $1 GROUP BY reason_code ORDER BY 2 DESC, 1`, j.id)
}
