package evidence

import (
	"context"
	"fmt"

	"github.com/ethereum/go-ethereum/core/types"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/relay"
)

// KeepCancellations stores in the journal which nonces a transaction has cancelled, so that saying so
// later takes neither logs nor old state.
func (f *Finder) KeepCancellations(ctx context.Context, receipt *types.Receipt) error {
	closure := &relay.Closure{Cause: relay.ByCancellation, TxHash: receipt.TxHash, BlockNumber: receipt.BlockNumber.Uint64(), BlockHash: receipt.BlockHash}
	closures := lo.Associate(f.client.Outcome(receipt).Cancelled, func(claim relay.Claim) (relay.Claim, *relay.Closure) { return claim, closure })
	if err := f.journal.KeepClosures(ctx, store.Seen, closures); err != nil {
		return fmt.Errorf("record what transaction %s cancelled: %w", receipt.TxHash, err)
	}
	return nil
}
