package store

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/rpc"

	"github.com/transferrelay/transferrelay/internal/chain"
)

// Chain is the journal's part for one chain. A local chain that is restarted counts as another. It is a txmgr.Store.
type Chain struct {
	db      *DB // for its own rows
	shared  *DB // for the tables of chains, relays and runs, which number their rows across chains
	id      int64
	chainID uint64
	node    chain.HeaderReader
	empty   atomic.Bool // it had no block 1 yet, which Record looks for again
}

// chainRow is a row of the chains table. Its blocks are given by their [chain.Fingerprint], or zero.
type chainRow struct {
	ID          int64
	FirstBlock  common.Hash `db:"first_block"`
	FinalBlock  common.Hash `db:"final_block"`
	FinalNumber uint64      `db:"final_number"`
	FinalTime   uint64      `db:"final_time"`
}

// Chain finds the chain that the node is on, or with a nil node the one last seen under that id.
//
// A restarted local chain has the old one's id and addresses, and perhaps its genesis hash. It is
// told apart by its block 1, or by a final block that the journal remembers, and starts with a
// blank record. The old rows stay, and are found again if the old chain comes back.
func (db *DB) Chain(ctx context.Context, chainID uint64, node chain.HeaderReader) (*Chain, error) {
	c := &Chain{db: db.forChain(chainID), shared: db, chainID: chainID, node: node}
	if err := c.recognise(ctx); err != nil {
		return nil, fmt.Errorf("find chain %d in the journal: %w", chainID, err)
	}
	return c, nil
}

func (c *Chain) recognise(ctx context.Context) error {
	firstBlock, empty, err := c.firstBlock(ctx)
	if err != nil {
		return err
	}
	c.empty.Store(empty)
	// The node is asked outside the write, and the write looks again for a row made meanwhile.
	candidates, err := c.candidates(c.db.reader(ctx), firstBlock)
	if err != nil {
		return err
	}
	ruledOut := map[int64]bool{}
	for _, candidate := range candidates {
		contradicted, err := c.contradicts(ctx, candidate)
		if err != nil {
			return err
		}
		if !contradicted {
			break
		}
		ruledOut[candidate.ID] = true
	}
	return c.shared.write(ctx, func(s *session) error {
		candidates, err := c.candidates(s, firstBlock)
		if err != nil {
			return err
		}
		i := slices.IndexFunc(candidates, func(row chainRow) bool { return !ruledOut[row.ID] })
		if i < 0 {
			c.id, err = value[int64](s, `INSERT INTO chains (id, chain_id, first_block, final_number, final_block, final_time, seen_ms)
				VALUES ((SELECT COALESCE(MAX(id), 0) + 1 FROM chains), $1, $2, 0, $3, 0, $4) RETURNING id AS value`,
				strconv.FormatUint(c.chainID, 10), firstBlock, common.Hash{}, time.Now().UnixMilli())
			return err
		}
		c.id = candidates[i].ID
		if c.node == nil {
			return nil
		}
		return s.exec(`UPDATE chains SET first_block = $2, seen_ms = $3 WHERE id = $1`,
			c.id, cmp.Or(firstBlock, candidates[i].FirstBlock), time.Now().UnixMilli())
	})
}

// firstBlock identifies a chain across restarts of a devnet. It is zero when there is no node, when
// the node has pruned block 1, and when the chain is empty.
func (c *Chain) firstBlock(ctx context.Context) (fingerprint common.Hash, empty bool, err error) {
	if c.node == nil {
		return fingerprint, false, nil
	}
	// Block 1 may arrive between the two requests, so it is asked for twice before it counts as pruned.
	for range 2 {
		fingerprint, err = chain.FingerprintAt(ctx, c.node, 1)
		if err != nil || fingerprint != (common.Hash{}) {
			break
		}
		head, err := chain.Read(ctx, c.node, rpc.LatestBlockNumber)
		if err != nil || head.Number == 0 {
			return fingerprint, true, err
		}
		if head.Number > chain.FinalDepth {
			break
		}
	}
	return fingerprint, false, err
}

// candidates returns the rows that block 1 does not rule out, the likeliest first.
func (c *Chain) candidates(s *session, firstBlock common.Hash) ([]chainRow, error) {
	var unknown common.Hash
	found, err := list[chainRow](s, `SELECT id, first_block, final_number, final_block, final_time FROM chains WHERE chain_id = $1
		ORDER BY CASE WHEN first_block = $2 AND first_block <> $3 THEN final_number ELSE -1 END DESC, seen_ms DESC, id DESC`,
		strconv.FormatUint(c.chainID, 10), firstBlock, unknown)
	return slices.DeleteFunc(found, func(row chainRow) bool {
		return row.FirstBlock != unknown && row.FirstBlock != firstBlock && (firstBlock != unknown || c.empty.Load())
	}), err
}

// contradicts reports whether the node contradicts the final block that a row remembers.
func (c *Chain) contradicts(ctx context.Context, row chainRow) (bool, error) {
	if c.node == nil || row.FinalNumber == 0 {
		return false, nil
	}
	fingerprint, err := chain.FingerprintAt(ctx, c.node, row.FinalNumber)
	if err != nil || fingerprint != (common.Hash{}) {
		return fingerprint != row.FinalBlock, err
	}
	head, err := c.node.HeaderByNumber(ctx, nil)
	if err != nil {
		return false, err
	}
	// A node that merely lags is at an ancestor of that block, and an ancestor cannot be younger.
	return head.Number.Uint64() < row.FinalNumber && head.Time > row.FinalTime, nil
}

// noteFirstBlock records block 1 of a chain that was first seen without it.
func (c *Chain) noteFirstBlock(ctx context.Context) error {
	if !c.empty.Load() {
		return nil
	}
	firstBlock, empty, err := c.firstBlock(ctx)
	if err == nil {
		err = c.db.exec(ctx, `UPDATE chains SET first_block = $2 WHERE id = $1 AND first_block = $3`,
			c.id, firstBlock, common.Hash{})
	}
	c.empty.Store(empty || err != nil)
	return err
}

// Remember stores a final block, which lets [DB.Chain] tell this chain from a restart of it.
func (c *Chain) Remember(ctx context.Context, final *chain.Block) error {
	return c.db.exec(ctx, `UPDATE chains SET final_number = $2, final_block = $3, final_time = $4 WHERE id = $1 AND final_number < $2`,
		c.id, int64(final.Number), final.Fingerprint(), int64(final.Time))
}
