package doctor

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/rpc"

	"github.com/transferrelay/transferrelay/internal/chain"
	"github.com/transferrelay/transferrelay/internal/show"
)

// The depths and ranges that are tried, in blocks. They go upwards, since some gateways hang on a wide range.
var (
	depths = []uint64{1, 64, 1000, 50_000, 1_000_000, 10_000_000}
	ranges = []uint64{1, 10, 100, 1000, 5000, 10_000, 100_000}
)

const olderPayments = "Keep your journal. Without it, an older payment may show as unknown until you ask an archive node."

// upTo returns the steps that are less than a limit, and the limit.
func upTo(steps []uint64, limit uint64) []uint64 {
	i, _ := slices.BinarySearch(steps, limit)
	return append(steps[:i:i], limit)
}

// historyDepth finds for how many of the newest blocks a read works, and whether it works all the way back to block 1.
func (n *node) historyDepth(read func(block *big.Int) error) (blocks limit, all bool, err error) {
	blocks, err = findLimit(upTo(depths, max(n.head.Number, 1)), func(depth uint64) error { return read(n.atDepth(depth)) })
	if chain.RefusedQuery(err) || errors.Is(err, ethereum.NotFound) {
		return blocks, false, nil
	}
	return blocks, err == nil, err
}

// atDepth returns the number of the block at a depth, where the head has depth 1.
func (n *node) atDepth(depth uint64) *big.Int {
	return new(big.Int).SetUint64(n.head.Number + 1 - depth)
}

// lastBlocks says where history ends.
func lastBlocks(kept limit) string {
	return fmt.Sprintf("the last %s, and not the last %d", show.Count(int(kept.works), "block"), kept.fails)
}

func (n *node) checkLogs(ctx context.Context) Finding {
	const check = "logs"
	query := func(first, last *big.Int) error {
		_, err := n.FilterLogs(ctx, ethereum.FilterQuery{FromBlock: first, ToBlock: last, Addresses: []common.Address{nobody}})
		return err
	}
	kept, all, err := n.historyDepth(func(block *big.Int) error { return query(block, block) })
	if err != nil {
		return Failure(check, err)
	}
	if kept.works == 0 {
		return Found(check, Limited, "it serves no logs").Advise("Payments are sent and settled from receipts. " + olderPayments)
	}
	steps := upTo(ranges, min(kept.works, slices.Max(ranges)))
	widest, err := findLimit(steps, func(blocks uint64) error { return query(n.atDepth(blocks), n.atDepth(1)) })
	switch {
	case err != nil && !chain.RefusedQuery(err):
		return Failure(check, err)
	case !all:
		return Found(check, Limited, "it serves logs for %s, in ranges of %d", lastBlocks(kept), widest.works).Advise(olderPayments)
	case err != nil:
		works := show.Count(int(widest.works), "block")
		return Found(check, Limited, "it serves logs in ranges of %s, and not of %d", works, widest.fails).
			Advise("Searches take more requests, and may stop at their budget. Give status a message's file, not only its id.")
	}
	return Found(check, OK, "it serves logs back to the first block, in ranges of %d", widest.works)
}

func (n *node) checkOldState(ctx context.Context) Finding {
	return n.checkHistory("old state", "state", func(block *big.Int) error {
		_, err := n.CallContract(ctx, ethereum.CallMsg{To: &nobody}, block)
		return err
	})
}

func (n *node) checkOldBlocks(ctx context.Context) Finding {
	return n.checkHistory("old blocks", "headers", func(block *big.Int) error {
		_, err := chain.Read(ctx, n, rpc.BlockNumber(block.Int64()))
		return err
	})
}

func (n *node) checkHistory(check, what string, read func(block *big.Int) error) Finding {
	kept, all, err := n.historyDepth(read)
	switch {
	case err != nil:
		return Failure(check, err)
	case !all:
		return Found(check, Limited, "it serves %s for %s", what, lastBlocks(kept)).Advise(olderPayments)
	}
	return Found(check, OK, "it serves %s back to the first block", what)
}
