package journal

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/transferrelay/transferrelay/relay/internal/rpcerr"
)

// Node is what the journal asks of a chain in order to recognise it.
type Node interface {
	HeaderByNumber(ctx context.Context, number *big.Int) (*types.Header, error)
}

// Chain is the journal's part for one life of one chain. It is a sender.Store.
type Chain struct {
	db      *DB
	id      int64
	chainID uint64
	node    Node
	unborn  atomic.Bool // it had no block 1 yet, which Record looks for again
}

// life is a row of the chains table.
type life struct {
	id                     int64
	birth, finalMark       common.Hash
	finalNumber, finalTime uint64
}

// Chain finds the chain that the node is on, or with a nil node the one last seen under that id.
//
// A restarted local chain has the old one's id and addresses, and perhaps its genesis hash. It is
// told apart by its block 1, or by a final block that the journal remembers, and starts with a
// blank record. The old rows stay, and are found again if the old chain comes back.
func (db *DB) Chain(ctx context.Context, chainID uint64, node Node) (*Chain, error) {
	c := &Chain{db: db, chainID: chainID, node: node}
	if err := c.recognise(ctx); err != nil {
		return nil, fmt.Errorf("find chain %d in the journal: %w", chainID, err)
	}
	return c, nil
}

func (c *Chain) recognise(ctx context.Context) error {
	birth, unborn, err := c.birth(ctx)
	if err != nil {
		return err
	}
	c.unborn.Store(unborn)
	// The node is asked outside the write, and the write looks again for a row made meanwhile.
	var candidates []life
	if err := c.db.read(ctx, func(s *session) (err error) {
		candidates, err = c.lives(s, birth)
		return err
	}); err != nil {
		return err
	}
	ended := map[int64]bool{}
	for _, candidate := range candidates {
		if ended[candidate.id], err = c.hasEnded(ctx, candidate); err != nil {
			return err
		}
		if !ended[candidate.id] {
			break
		}
	}
	return c.db.write(ctx, func(s *session) error {
		lives, err := c.lives(s, birth)
		if err != nil {
			return err
		}
		i := slices.IndexFunc(lives, func(l life) bool { return !ended[l.id] })
		if i < 0 {
			return s.row(`INSERT INTO chains VALUES ((SELECT COALESCE(MAX(id), 0) + 1 FROM chains), $1, $2, 0, $3, 0, $4) RETURNING id`,
				strconv.FormatUint(c.chainID, 10), birth, unseen, time.Now().UnixMilli()).Scan(&c.id)
		}
		if c.id = lives[i].id; c.node == nil {
			return nil
		}
		return s.exec(`UPDATE chains SET birth = $2, seen_ms = $3 WHERE id = $1`, c.id, cmp.Or(birth, lives[i].birth), time.Now().UnixMilli())
	})
}

// unseen is the mark of a block that the journal has not been shown.
var unseen common.Hash

// mark identifies a block by what the node said of it. [types.Header.Hash] is computed here, from
// the fields that this release knows, so on some chains it would change with an upgrade.
func mark(header *types.Header) common.Hash {
	return crypto.Keccak256Hash(header.ParentHash[:], header.Root[:], header.TxHash[:], header.MixDigest[:], binary.BigEndian.AppendUint64(nil, header.Time))
}

// birth returns the mark of block 1, which is unseen offline, on a node that has pruned it, and on
// a chain that is unborn.
func (c *Chain) birth(ctx context.Context) (birth common.Hash, unborn bool, err error) {
	if c.node == nil {
		return unseen, false, nil
	}
	// Block 1 may arrive between the two requests, so it is asked for twice before it counts as pruned.
	for range 2 {
		first, err := c.header(ctx, 1)
		if err != nil {
			return unseen, false, err
		}
		if first != nil {
			return mark(first), false, nil
		}
		if head, err := c.node.HeaderByNumber(ctx, nil); err != nil || head.Number.Sign() == 0 {
			return unseen, true, err
		}
	}
	return unseen, false, nil
}

// lives returns the rows that block 1 does not rule out, the likeliest first.
func (c *Chain) lives(s *session, birth common.Hash) (lives []life, err error) {
	err = s.query(`SELECT id, birth, final_number, final_mark, final_time FROM chains WHERE chain_id = $1
		ORDER BY CASE WHEN birth = $2 AND birth <> $3 THEN final_number ELSE -1 END DESC, seen_ms DESC, id DESC`,
		[]any{strconv.FormatUint(c.chainID, 10), birth, unseen}, func(row scanner) error {
			var l life
			err := row.Scan(&l.id, &l.birth, &l.finalNumber, &l.finalMark, &l.finalTime)
			if l.birth == unseen || l.birth == birth || birth == unseen && !c.unborn.Load() {
				lives = append(lives, l)
			}
			return err
		})
	return lives, err
}

// hasEnded reports whether the node contradicts the final block remembered for a life.
func (c *Chain) hasEnded(ctx context.Context, l life) (bool, error) {
	if c.node == nil || l.finalNumber == 0 {
		return false, nil
	}
	header, err := c.header(ctx, l.finalNumber)
	if err != nil {
		return false, err
	}
	if header != nil {
		return mark(header) != l.finalMark, nil
	}
	head, err := c.node.HeaderByNumber(ctx, nil)
	if err != nil {
		return false, err
	}
	// A node that merely lags is at an ancestor of that block, and an ancestor cannot be younger.
	return head.Number.Uint64() < l.finalNumber && head.Time > l.finalTime, nil
}

// historyPruned is the JSON-RPC error code for blocks that a node has dropped (EIP-4444).
const historyPruned = 4444

// header returns nil for a block that the node does not have.
func (c *Chain) header(ctx context.Context, number uint64) (*types.Header, error) {
	header, err := c.node.HeaderByNumber(ctx, new(big.Int).SetUint64(number))
	if errors.Is(err, ethereum.NotFound) || rpcerr.HasCode(err, historyPruned) {
		return nil, nil
	}
	if err != nil {
		return nil, fmt.Errorf("read block %d: %w", number, err)
	}
	return header, nil
}

// noteBirth records block 1 of a chain that was first seen without it.
func (c *Chain) noteBirth(ctx context.Context) error {
	if !c.unborn.Load() {
		return nil
	}
	birth, unborn, err := c.birth(ctx)
	if err != nil {
		return err
	}
	err = c.db.write(ctx, func(s *session) error {
		return s.exec(`UPDATE chains SET birth = $2 WHERE id = $1 AND birth = $3`, c.id, birth, unseen)
	})
	c.unborn.Store(unborn || err != nil)
	return err
}

// Remember keeps a final block, by which [DB.Chain] knows this chain from a later life of it.
func (c *Chain) Remember(ctx context.Context, final *types.Header) error {
	return c.db.write(ctx, func(s *session) error {
		return s.exec(`UPDATE chains SET final_number = $2, final_mark = $3, final_time = $4 WHERE id = $1 AND final_number < $2`,
			c.id, final.Number.Int64(), mark(final), final.Time)
	})
}
