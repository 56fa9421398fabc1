package evidence

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/holiman/uint256"

	"github.com/transferrelay/transferrelay/bindings"
	"github.com/transferrelay/transferrelay/internal/chain"
	"github.com/transferrelay/transferrelay/internal/lane"
	"github.com/transferrelay/transferrelay/internal/safe"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/relay"
)

// A Safe batch pays a run's message with plain transfers, and cancels its nonce. If we took that for a real
// cancellation, the rows would be paid again. So this file turns it into a closure by a stand-in message, whose
// payments are the transfers that were logged. Those may differ from the file's rows: the owners may have edited
// the calls, and a token may have returned false.

var (
	relayEvents = bindings.NewBitmapTransferRelay()
	tokenEvents = bindings.NewFaucetToken()
)

// IsBatch reports whether a closure stands for a Safe batch. Its stand-in message has a ValidBefore of zero, which no
// executed message can have. The stand-in's nonce is in the batch's [lane.Sealed], unless the owners removed that call.
func IsBatch(c *relay.Closure) bool {
	return c != nil && c.Cause == relay.ByMessage && c.Message.ValidBefore.IsZero()
}

// HasCancellation reports whether a closure is a cancellation, and so could be a Safe batch.
func HasCancellation(closures []*relay.Closure) bool {
	return slices.ContainsFunc(closures, func(c *relay.Closure) bool { return c != nil && c.Cause == relay.ByCancellation })
}

// RunClosures is [Finder.ClosuresIn], followed by [Finder.FindBatches] if a nonce is cancelled.
func (f *Finder) RunClosures(
	ctx context.Context, token common.Address, claims []relay.Claim, view relay.View,
) ([]*relay.Closure, error) {
	closures, err := f.ClosuresIn(ctx, claims, view)
	if err != nil || !HasCancellation(closures) {
		return closures, err
	}
	return closures, f.FindBatches(ctx, token, claims, closures, view)
}

// FindBatches corrects the closures of a run's claims wherever a Safe batch has paid in a message's
// place. If a marker is closed and the node cannot show the transaction, the closure is [relay.Untraced].
func (f *Finder) FindBatches(
	ctx context.Context, token common.Address, claims []relay.Claim, closures []*relay.Closure, view relay.View,
) error {
	markers := make([]relay.Claim, len(claims))
	for i, claim := range claims {
		marker, isRun := f.markerOf(claim)
		if !isRun {
			return nil
		}
		markers[i] = marker
	}
	marks, err := f.ClosuresIn(ctx, markers, view)
	if err != nil {
		return err
	}
	read := map[common.Hash]map[position]*relay.Message{}
	for i, mark := range marks {
		// An owner may have removed either cancellation from the batch, so one of the two is enough to read its transaction.
		closure := cmp.Or(mark, closures[i])
		switch {
		case closure == nil, closures[i] != nil && closures[i].Cause == relay.ByMessage:
		case closure.Cause != relay.ByCancellation:
			closures[i] = closure
		default:
			if _, done := read[closure.TxHash]; !done {
				if read[closure.TxHash], err = f.readBatch(ctx, token, claims, closure); err != nil {
					return err
				}
			}
			at, _ := f.positionOf(claims[i].Nonce)
			if message := read[closure.TxHash][at]; message != nil {
				closures[i] = new(*closure)
				closures[i].Cause, closures[i].Message = relay.ByMessage, message
			} else if mark != nil || closure.Final && closure.BlockNumber > view.Head.Number {
				// The second case is a node that is behind, which would show no marker even for a batch.
				closures[i] = &relay.Closure{Cause: relay.Untraced}
			}
		}
	}
	return f.keepBatches(ctx, markers, closures)
}

// markerOf returns the nonce that a batch cancels to tell itself from a real cancellation. Batches pay only runs.
func (f *Finder) markerOf(claim relay.Claim) (marker relay.Claim, isRun bool) {
	run, seq := f.client.Variant().Position(claim.Nonce)
	if !lane.IsRun(run) {
		return marker, false
	}
	return relay.Claim{Payer: claim.Payer, Nonce: f.client.Variant().Nonce(claim.Payer, lane.Marker(run), seq)}, true
}

// explainBatches sets the reason of each cancelled message that a Safe batch has paid instead.
func (f *Finder) explainBatches(ctx context.Context, claims []relay.Claim, reports []relay.Report, view relay.View) error {
	var markers []relay.Claim
	var cancelled []*relay.Report
	for i := range reports {
		if marker, isRun := f.markerOf(claims[i]); isRun && reports[i].Status == relay.Cancelled {
			markers = append(markers, marker)
			cancelled = append(cancelled, &reports[i])
		}
	}
	if len(markers) == 0 {
		return nil
	}
	marks, err := f.ClosuresIn(ctx, markers, view)
	for i, mark := range marks {
		if mark != nil {
			cancelled[i].Reason = "a Safe batch was executed in its place, so do not pay its rows again: " +
				"'transferrelay pay' says which of them are paid"
		}
	}
	return err
}

// keepBatches stores what batches paid, so that it outlasts the node's logs. One that shows no transfer is left
// out, since the claims may be those of another token.
func (f *Finder) keepBatches(ctx context.Context, markers []relay.Claim, closures []*relay.Closure) error {
	if f.journal == nil {
		return nil
	}
	batches := map[relay.Claim]*relay.Closure{}
	for i, closure := range closures {
		if IsBatch(closure) && len(closure.Message.Payments) > 0 {
			batches[markers[i]] = closure
		}
	}
	return f.journal.KeepClosures(ctx, store.Seen, batches)
}

// BatchedWithSeal returns the nonces of the messages that a payer's Safe batches paid in a log's
// transaction. It leaves out those whose file has another seal.
func (f *Finder) BatchedWithSeal(
	ctx context.Context, log *types.Log, payer common.Address, seal lane.Seal,
) (nonces []uint256.Int, _ error) {
	logs, err := f.receiptLogs(ctx, log.TxHash, log.BlockHash)
	guards := map[position]uint256.Int{}
	for _, log := range logs {
		for _, nonce := range f.cancelledIn(log, payer) {
			at, _ := f.positionOf(nonce)
			number, _ := f.client.Variant().Position(nonce)
			found, _ := lane.ReadSealed(number)
			if lane.IsRun(number) {
				guards[at] = nonce
			} else if guard, ok := guards[at]; ok && found == seal {
				nonces = append(nonces, guard)
			}
		}
	}
	return nonces, err
}

// position is what the three nonces that a batch cancels for one message have in common.
type position struct{ family, seq uint64 }

func (f *Finder) positionOf(nonce uint256.Int) (position, bool) {
	number, seq := f.client.Variant().Position(nonce)
	family, ok := lane.Family(number)
	return position{family, seq}, ok
}

// receiptLogs returns all of a transaction's logs, or none if the node does not show it in that block.
func (f *Finder) receiptLogs(ctx context.Context, tx, block common.Hash) ([]*types.Log, error) {
	receipt, err := f.client.Backend().TransactionReceipt(ctx, tx)
	if errors.Is(err, ethereum.NotFound) || chain.Refused(err) || err == nil && receipt.BlockHash != block {
		return nil, nil
	} else if err != nil {
		return nil, fmt.Errorf("read the receipt of %s: %w", tx, err)
	}
	return receipt.Logs, nil
}

func (f *Finder) cancelledIn(log *types.Log, payer common.Address) []uint256.Int {
	if log.Address != f.client.Domain().Relay {
		return nil
	}
	event, err := relayEvents.UnpackCancelledEvent(log)
	if err != nil || event.From != payer {
		return nil
	}
	return (&relay.Cancellation{Word: *uint256.MustFromBig(event.Word), Mask: *uint256.MustFromBig(event.Mask)}).Nonces()
}

// readBatch returns a stand-in for each of the claims' messages that a closure's transaction paid as a batch.
func (f *Finder) readBatch(
	ctx context.Context, token common.Address, claims []relay.Claim, closure *relay.Closure,
) (map[position]*relay.Message, error) {
	logs, err := f.receiptLogs(ctx, closure.TxHash, closure.BlockHash)
	own := map[position]bool{}
	for _, claim := range claims {
		at, _ := f.positionOf(claim.Nonce)
		own[at] = true
	}
	payer := claims[0].Payer
	messages := map[position]*relay.Message{}
	for len(logs) > 0 {
		end := slices.IndexFunc(logs, func(log *types.Log) bool { return safe.EndsExecution(log, payer) })
		bySafe := end >= 0
		if !bySafe {
			end = len(logs) - 1
		}
		for _, s := range ownSections(f.sections(logs[:end+1], payer, token), own) {
			// Without a marker, only a Safe's own execution shows that the transfers belong to the cancellation.
			if s.marked || bySafe && len(s.payments) > 0 {
				messages[s.position] = f.standIn(s, payer, token)
			}
		}
		logs = logs[end+1:]
	}
	return messages, err
}

// section is the cancellations of one message's nonces in an execution, and the payer's transfers that follow them.
type section struct {
	position
	marked      bool
	sealNonce   uint256.Int
	payments    []relay.Payment // in the token that is wanted
	otherTokens bool            // there are transfers in others too
}

// sections cuts up an execution's logs. The first section holds what comes before any cancellation.
func (f *Finder) sections(logs []*types.Log, payer, token common.Address) []*section {
	current := &section{otherTokens: true}
	sections := []*section{current}
	byPosition := map[position]*section{}
	for _, log := range logs {
		for _, nonce := range f.cancelledIn(log, payer) {
			at, ok := f.positionOf(nonce)
			if !ok {
				continue
			}
			current = byPosition[at]
			if current == nil {
				current = &section{position: at}
				sections = append(sections, current)
				byPosition[at] = current
			}
			number, _ := f.client.Variant().Position(nonce)
			current.marked = current.marked || !lane.IsRun(number)
			if _, messages := lane.ReadSealed(number); messages > 0 {
				current.sealNonce = nonce
			}
		}
		if len(log.Topics) != 3 || len(log.Data) != common.HashLength {
			continue
		}
		transfer, err := tokenEvents.UnpackTransferEvent(log)
		switch {
		case err != nil || transfer.From != payer:
		case log.Address == token:
			current.payments = append(current.payments, relay.Payment{To: transfer.To, Amount: *uint256.MustFromBig(transfer.Value)})
		default:
			current.otherTokens = true
		}
	}
	return sections
}

// ownSections returns the sections of one run. Another run's section keeps its transfers if they are all in this token.
// If it mixes tokens, an owner has moved transfers into it. Those in this token are then credited to this run's first
// section, so that they are not paid again.
func ownSections(sections []*section, own map[position]bool) (kept []*section) {
	var strays []relay.Payment
	for _, s := range sections {
		if own[s.position] {
			kept = append(kept, s)
		} else if s.otherTokens {
			strays = append(strays, s.payments...)
		}
	}
	if len(kept) > 0 {
		kept[0].payments = append(kept[0].payments, strays...)
	}
	return kept
}

func (f *Finder) standIn(s *section, payer, token common.Address) *relay.Message {
	number, _ := f.client.Variant().Position(s.sealNonce)
	seal, _ := lane.ReadSealed(number)
	return &relay.Message{
		Domain: f.client.Domain(), Kind: relay.Payout, From: payer, Token: token, Payments: s.payments,
		ValidAfter: *uint256.NewInt(uint64(seal)), Nonce: s.sealNonce,
	}
}
