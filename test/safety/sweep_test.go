package safety

import (
	"slices"
	"sort"
	"testing"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/params"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/devnet"
	"github.com/transferrelay/transferrelay/test/fixtures"
)

// sweepSteps is how many gas limits are mined between a batch's intrinsic gas and the least that is enough.
const sweepSteps = 16

func TestABatchRevertsOrExecutesEveryValidMessageAtAnyGasLimit(t *testing.T) {
	t.Parallel()
	for _, fork := range devnet.Forks() {
		t.Run(string(fork), func(t *testing.T) {
			eachWorld(t, fork, func(t *testing.T, w world) {
				s := &sweep{world: w, burner: w.deploy(creation(&fixtures.GasBurningTokenMetaData))}
				w.fund(s.burner, w.Payers[0])
				w.Send(w.Submitter, s.next(false).call) // from here on, the shop and the cafe hold the token
				for _, newRecipients := range []bool{false, true} {
					s.run(t, newRecipients)
				}
			})
		})
	}
}

type sweep struct {
	world
	burner common.Address
	seq    uint64
}

type sweptBatch struct {
	call  relay.Call
	valid []common.Hash
}

func (s *sweep) run(t *testing.T, newRecipients bool) {
	// A transaction that reverts changes nothing, so one batch serves for every limit that is too low.
	b := s.next(newRecipients)
	least, intrinsic := s.leastGas(b), params.TxGas+64*uint64(len(b.call.Data))
	for step := range uint64(sweepSteps) {
		gas := intrinsic + (least-1-intrinsic)*(step+1)/sweepSteps
		require.Equal(t, types.ReceiptStatusFailed, s.SendWithGas(b.call, gas).Status, "at %d gas", gas)
	}
	s.requireAllExecute(t, b, least)

	for _, spare := range []uint64{1, 1000, 100_000} {
		b = s.next(newRecipients)
		s.requireAllExecute(t, b, s.leastGas(b)+spare)
	}
	b = s.next(newRecipients)
	estimate, err := s.Chain.Client().EstimateGas(t.Context(), s.message(b, 0))
	require.NoError(t, err)
	s.requireAllExecute(t, b, estimate)
}

// next returns a batch with the caps that a plan gives, and in its middle a frame that burns its whole cap.
func (s *sweep) next(newRecipients bool) (b sweptBatch) {
	s.seq += 3
	one, other := shop, cafe
	if newRecipients {
		one, other = relaytest.Address("one", s.seq), relaytest.Address("other", s.seq)
	}
	tx := s.plan(
		s.Signed(s.Payers[0], s.seq, pay(shop, 1)), s.Signed(s.Payers[0], s.seq+1, pay(cafe, 1)),
		s.Signed(s.Payers[1], s.seq, pay(one, 1)),
		s.Signed(s.Payers[2], s.seq, pay(shop, 1), pay(other, 1)),
	)
	for _, message := range tx.Messages {
		b.valid = append(b.valid, message.ID())
	}
	burning := relay.Frame{Messages: []*relay.Signed{s.in(s.burner, s.Payers[0], s.seq+2, pay(shop, 1))}, GasCap: 300_000}
	var err error
	b.call, err = s.Client.ExecuteBatch(relay.Batch{Frames: slices.Insert(tx.Frames, 1, burning)})
	require.NoError(s.t, err)
	return b
}

// leastGas finds the lowest limit at which a batch does not revert, which is where starvation would show.
func (s *sweep) leastGas(b sweptBatch) uint64 {
	return 1 + uint64(sort.Search(1<<21, func(gas int) bool {
		_, err := s.Chain.Client().CallContract(s.t.Context(), s.message(b, uint64(gas+1)), nil)
		return err == nil
	}))
}

func (s *sweep) message(b sweptBatch, gas uint64) ethereum.CallMsg {
	return ethereum.CallMsg{From: s.Submitter.Address(), To: b.call.To, Data: b.call.Data, Gas: gas}
}

func (s *sweep) requireAllExecute(t *testing.T, b sweptBatch, gas uint64) {
	outcome := s.Client.Outcome(s.SendWithGas(b.call, gas))
	require.Equal(t, b.valid, outcome.Executed, "at %d gas", gas)
	require.Len(t, outcome.Failed, 1)
}
