package soak

import (
	"maps"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/holiman/uint256"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/relay"
)

const payers = 40

// payment is a message, with recipients of its own, and the statuses that it may end in.
type payment struct {
	message *relay.Signed
	fates   []relay.Status
}

func (p payment) valid() bool { return p.fates[0] == relay.Executed }

// workload is transfers and payouts, of which one in 25 must not execute.
func (s *soak) workload(count int) []payment {
	variant, payments := s.Client.Variant(), make([]payment, count)
	var signedBy [payers]uint64
	for i := range payments {
		payer := s.random.IntN(payers)
		lines := make([]relay.Payment, max(1, s.random.IntN(20)-16))
		for line := range lines {
			lines[line] = relaytest.Pay(relaytest.Address("recipient ", i, " ", line), 1+s.random.Uint64N(1e6))
		}
		m, signer := s.Message(s.Payers[payer], 0, lines...), s.Payers[payer]
		// Waves overtake each other, so a lane holds no more than a window, as the chooser's do.
		seq := signedBy[payer]
		signedBy[payer]++
		if m.Nonce = variant.Nonce(m.From, *uint256.NewInt(seq / 128), seq%128); variant.Issued() {
			m.Nonce = variant.Nonce(s.Submitter.Address(), uint256.Int{}, uint64(i))
		}
		p := &payments[i]
		switch p.fates = []relay.Status{relay.Executed}; s.random.IntN(75) {
		case 0:
			m.ValidBefore.SetUint64(1e9)
			p.fates = []relay.Status{relay.Expired}
		case 1:
			m.Payments[0].Amount.SetUint64(2 * relaytest.Balance)
			p.fates = []relay.Status{relay.Queued, relay.Rejected} // a service does not admit it
		case 2:
			p.fates = []relay.Status{relay.Rejected}
			m.From = s.Payers[(payer+1)%payers].Address()
			p.message = &relay.Signed{Message: m, Signature: s.Signed(signer, 0, lines...).Signature}
			continue
		}
		p.message = s.Sign(signer, m)
	}
	return payments
}

// audit checks the subject's reports and the token's balances, and returns how many messages executed.
func (s *soak) audit(payments []payment) (executed int) {
	reports := map[common.Hash][]relay.Report{}
	for _, report := range s.subject.Reports() {
		reports[report.ID] = append(reports[report.ID], report)
	}
	want := map[common.Address]uint64{}
	for _, payer := range s.Payers {
		want[payer.Address()] = relaytest.Balance
	}
	receipts := map[common.Hash]*types.Receipt{}
	for _, p := range payments {
		s.auditReports(p, reports[p.message.ID()], receipts)
		for _, line := range p.message.Payments {
			if want[line.To] = 0; p.valid() {
				want[line.To] = line.Amount.Uint64()
				want[p.message.From] -= line.Amount.Uint64()
			}
		}
		if p.valid() {
			executed++
		}
	}
	accounts := slices.Collect(maps.Keys(want))
	funds, err := s.Client.Funds(s.t.Context(), s.Token, accounts)
	require.NoError(s.t, err)
	for i, account := range accounts {
		require.Equal(s.t, want[account], funds[i].Balance.Uint64(), "the balance of %s", account)
	}
	return executed
}

func (s *soak) auditReports(p payment, reports []relay.Report, receipts map[common.Hash]*types.Receipt) {
	require.NotEmpty(s.t, reports, "message %s is lost", p.message.ID())
	last := reports[len(reports)-1]
	require.Contains(s.t, p.fates, last.Status, "%+v", reports)
	for _, report := range reports {
		pending := report.Status == relay.Queued || report.Status == relay.Submitted && p.valid()
		require.True(s.t, pending || slices.Contains(p.fates, report.Status), "misreported on the way: %+v", reports)
		if report.Final {
			require.Equal(s.t, last, report, "a final report changed")
		}
	}
	if !p.valid() {
		return
	}
	if receipts[last.TxHash] == nil {
		receipt, err := s.Node.TransactionReceipt(s.t.Context(), last.TxHash)
		require.NoError(s.t, err, "%+v", last)
		receipts[last.TxHash] = receipt
	}
	require.True(s.t, last.Final, "%+v", last)
	require.Equal(s.t, receipts[last.TxHash].BlockNumber.Uint64(), last.BlockNumber)
	require.True(s.t, slices.Contains(s.Client.Outcome(receipts[last.TxHash]).Executed, last.ID), "not in its transaction: %+v", last)
}
