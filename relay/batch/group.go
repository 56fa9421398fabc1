package batch

import (
	"cmp"
	"slices"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/internal/chain"
	"github.com/transferrelay/transferrelay/internal/cost"
	"github.com/transferrelay/transferrelay/internal/lane"
	"github.com/transferrelay/transferrelay/internal/packed"
	"github.com/transferrelay/transferrelay/relay"
)

const (
	// maxCalldata leaves room for the rest of a transaction.
	maxCalldata = chain.MaxTxBytes - 384
	// callBytes is the most that the ABI adds to a packed batch.
	callBytes = 128

	// A frame's own cost is negligible at these sizes, and small frames fill a transaction better.
	maxFrameMessages  = 256
	maxFrameTransfers = 100
)

// frame is a group of one payer's messages that share a call, with the result of simulating that call.
type frame struct {
	entries []*entry
	// extraGas raises the frame's cap past its allowance, in a simulation only.
	extraGas uint64
	frameResult
}

// maxPacked is the size of the largest packed batch.
func (p *planner) maxPacked() int { return max(p.options.MaxBytes-callBytes, 1) }

// front returns the start of the queue: at least one message, and no fewer than a transaction can hold.
func (p *planner) front() []*entry {
	var size, gas uint64
	for i, e := range p.queue {
		// The least that the message can take.
		size += uint64(66 + 21*(len(e.Payments)-1))
		gas += uint64(cost.LeastMessageGas + cost.LeastPaymentGas*(len(e.Payments)-1))
		if i == 0 || e.From != p.queue[i-1].From {
			gas += cost.LeastFrameGas
		}
		if i > 0 && (size > uint64(p.maxPacked()) || gas > p.options.MaxGas || i == p.options.MaxMessages) {
			return p.queue[:i]
		}
	}
	return p.queue
}

// destination is what payments must share in order to merge.
type destination struct{ token, to common.Address }

func destinationOf(e *entry) destination {
	return destination{e.Token, e.Payments[len(e.Payments)-1].To}
}

// group puts each payer's messages into as few frames as their limits allow.
func (p *planner) group(entries []*entry) (frames []*frame) {
	for len(entries) > 0 {
		f := &frame{entries: slices.Clone(entries[:p.frameLength(entries)])}
		if !p.options.NoMerge {
			p.groupByDestination(f.entries)
		}
		frames = append(frames, f)
		entries = entries[len(f.entries):]
	}
	return frames
}

func (p *planner) frameLength(entries []*entry) int {
	first := entries[0]
	size, transfers := common.AddressLength, 0
	destinations := map[destination]bool{}
	for i, e := range entries {
		size += p.sizeBound(e)
		transfers += len(e.Payments)
		if destinations[destinationOf(e)] && !p.options.NoMerge {
			transfers--
		}
		destinations[destinationOf(e)] = true
		full := i == maxFrameMessages || transfers > maxFrameTransfers || size > min(packed.MaxFrameBytes, p.maxPacked())
		if i > 0 && (full || e.From != first.From || first.alone || e.alone) {
			return i
		}
	}
	return len(entries)
}

// sizeBound is the most that a message can add to a frame.
func (p *planner) sizeBound(e *entry) int {
	const fixed, permit, payment = 130, 130, 52
	size := fixed + len(e.Signature) + payment*len(e.Payments)
	if e.Permit != nil || p.permits.shared[accountOf(e.Signed)] != nil {
		size += permit
	}
	return size
}

// groupByDestination moves messages up to the first one with their destination, so that they merge.
// Saving a token transfer is worth several times what it costs to break a run of consecutive nonces.
func (p *planner) groupByDestination(entries []*entry) {
	for len(entries) > 1 {
		// No message may overtake one whose nonce it would close.
		n := slices.IndexFunc(entries, func(e *entry) bool { return p.evictsAny(e, entries) })
		if n < 0 {
			n = len(entries)
		}
		rank := map[destination]int{}
		for i, e := range slices.Backward(entries[:n]) {
			rank[destinationOf(e)] = i
		}
		slices.SortStableFunc(entries[:n], func(a, b *entry) int {
			return cmp.Compare(rank[destinationOf(a)], rank[destinationOf(b)])
		})
		entries = entries[n:]
	}
}

// evictsAny reports whether executing e would move its lane's window past one of the entries, which
// must be sorted by nonce.
func (p *planner) evictsAny(e *entry, entries []*entry) bool {
	variant := p.client.Variant()
	if variant.Window() == 0 {
		return false
	}
	ownLane, _ := variant.Position(e.Nonce)
	laneStart := variant.Nonce(e.From, ownLane, 0)
	oldest, _ := slices.BinarySearchFunc(entries, e, func(other, _ *entry) int { return other.Nonce.Cmp(&laneStart) })
	return lane.Evicts(variant, e.Nonce, entries[oldest].Nonce)
}

// fitBytes returns as many of the first frames as a transaction has room for.
func (p *planner) fitBytes(frames []*frame) ([]*frame, error) {
	for {
		packed, err := p.batchOf(frames).Pack()
		if err != nil || len(packed) <= p.maxPacked() || len(frames) == 1 {
			return frames, err
		}
		frames = frames[:max(1, len(frames)*p.maxPacked()/len(packed))]
	}
}

func (p *planner) batchOf(frames []*frame) relay.Batch {
	batch := relay.Batch{Frames: make([]relay.Frame, len(frames)), NoMerge: p.options.NoMerge}
	for i, f := range frames {
		batch.Frames[i] = p.frameOf(f)
	}
	return batch
}

// frameOf gives a frame its permits, and its whole allowance as its gas cap.
func (p *planner) frameOf(f *frame) relay.Frame {
	frame := relay.Frame{Messages: p.permits.messagesOf(f), GasCap: f.extraGas}
	for i, e := range f.entries {
		givenPermit := e.Permit == nil && frame.Messages[i].Permit != nil
		frame.GasCap = min(frame.GasCap+p.options.allowance(e.Signed, givenPermit), packed.MaxFrameGas)
	}
	return frame
}
