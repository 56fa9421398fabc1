package networks

import (
	"encoding/json"
	"fmt"
	"math/big"
	"strings"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/accounts/abi"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/rpc"
	"github.com/samber/lo"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/bindings"
	"github.com/transferrelay/transferrelay/internal/faultproxy"
	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/internal/servetest"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/devnet"
	"github.com/transferrelay/transferrelay/relay/endpoint"
)

const (
	head      = 20_000_000
	blockTime = 2 * time.Second
	month     = 30 * 24 * time.Hour
)

// user runs the commands. The Arbitrum profile can take gas only from the devnet's accounts.
var user = devnet.Accounts()[2]

// site is a local chain that looks long, behind some profiles.
type site struct {
	*relaytest.World
	t     *testing.T
	proxy *faultproxy.Proxy
	long  *faultproxy.LongChain
}

// newSite returns a site whose head will be at block 20,000,000 or a little past it, once it has aged this much.
func newSite(t *testing.T, variant *relay.Variant, willAge time.Duration, profiles ...faultproxy.Profile) *site {
	if testing.Short() {
		t.Skip("runs the built command")
	}
	t.Parallel()
	w := relaytest.New(t, relaytest.Config{Variant: variant, Payers: 10, Chain: devnet.Config{Listen: true}})
	s := &site{World: w, t: t, proxy: faultproxy.New(t, w.Chain.URL()), long: new(faultproxy.LongChain)}
	s.long.Skip(0, head-uint64(willAge/blockTime))
	s.use(profiles...)
	token := bindings.NewFaucetToken()
	w.Send(w.Payers[0], relay.Call{To: &w.Token, Data: token.PackTransfer(user.Address, big.NewInt(relaytest.Balance))})
	w.Send(relay.NewKey(user.Key), relay.Call{To: &w.Token, Data: token.PackApprove(w.Client.Domain().Relay, abi.MaxUint256)})
	return s
}

func (s *site) use(profiles ...faultproxy.Profile) {
	s.proxy.Use(append(profiles, s.long.Profile())...)
}

func (s *site) actualHead() uint64 {
	number, err := s.Chain.Client().BlockNumber(s.t.Context())
	require.NoError(s.t, err)
	return number
}

// age lets time pass, with a block every two seconds.
func (s *site) age(by time.Duration) {
	s.long.Skip(s.actualHead(), uint64(by/blockTime))
	require.NoError(s.t, s.Chain.AdjustTime(by))
	for range 2 { // for a replica that is two blocks behind
		_, err := s.Chain.Commit()
		require.NoError(s.t, err)
	}
}

// machine returns a computer with a new journal, and the user's key.
func (s *site) machine() *servetest.Machine {
	m := servetest.NewMachine(s.t, s.World, s.proxy.URL, user.Key)
	m.Patience = 5 * time.Minute
	return m
}

// requests returns how many calls the node gets from a function.
func (s *site) requests(do func()) int {
	s.proxy.ResetCounts()
	do()
	s.t.Log(s.proxy.Total(), s.proxy.Counts())
	return s.proxy.Total()
}

// payroll is a file that pays one token to each of its rows.
type payroll struct {
	*site
	recipients []common.Address
}

func (s *site) payroll(rows int) payroll {
	p := payroll{site: s}
	for i := range rows {
		p.recipients = append(p.recipients, relaytest.Address("employee ", i))
	}
	return p
}

func (p payroll) start(m *servetest.Machine) *servetest.Process {
	text := []string{"to,amount"}
	for _, to := range p.recipients {
		text = append(text, to.Hex()+",1")
	}
	return m.Start("pay", m.Write("payroll.csv", strings.Join(text, "\n")), "--token", p.Token.Hex(), "--id", "march", "--yes")
}

// pay pays the file, and returns the preview.
func (p payroll) pay(m *servetest.Machine) string {
	p.t.Helper()
	run := p.start(m)
	require.Zero(p.t, run.Wait())
	require.Contains(p.t, run.Stdout(), fmt.Sprintf("%d rows: paid ", len(p.recipients)))
	p.requireEachHolds(p.recipients, 1e6)
	return run.Stderr()
}

// rerun reports whether the command finds the file paid. If not, it must say that it cannot tell.
func (p payroll) rerun(m *servetest.Machine) (found bool) {
	p.t.Helper()
	before, run := p.actualHead(), p.start(m)
	if found = run.Wait() == 0; found {
		require.Contains(p.t, run.Stdout(), fmt.Sprintf("%d rows: already paid", len(p.recipients)))
	} else {
		require.Contains(p.t, run.Stderr(), "cannot tell whether these rows are paid")
		require.Contains(p.t, run.Stderr(), "transferrelay doctor")
	}
	require.NotContains(p.t, run.Stdout()+run.Stderr(), "not paid")
	require.Equal(p.t, before, p.actualHead(), "nothing is sent")
	return found
}

func (s *site) requireEachHolds(accounts []common.Address, amount uint64) {
	s.t.Helper()
	funds, err := s.Client.Funds(s.t.Context(), s.Token, accounts)
	require.NoError(s.t, err)
	for i, account := range accounts {
		require.Equal(s.t, amount, funds[i].Balance.Uint64(), "the balance of %s", account)
	}
}

// audit requires that no transaction reverted and no frame failed, and returns the block of each executed message.
func (s *site) audit() (blocks map[common.Hash]uint64) {
	s.t.Helper()
	blocks = map[common.Hash]uint64{}
	for number := range s.actualHead() {
		receipts, err := s.Chain.Client().BlockReceipts(s.t.Context(), rpc.BlockNumberOrHashWithNumber(rpc.BlockNumber(number+1)))
		require.NoError(s.t, err)
		for _, receipt := range receipts {
			outcome := s.Client.Outcome(receipt)
			require.Equal(s.t, types.ReceiptStatusSuccessful, receipt.Status, "transaction %s", receipt.TxHash)
			require.Empty(s.t, outcome.Failed, "transaction %s", receipt.TxHash)
			for _, id := range outcome.Executed {
				blocks[id] = s.long.Shown(number + 1)
			}
		}
	}
	return blocks
}

// requireTrue requires that each report says executed, in the right block and transaction. It reads
// receipts through the profiles, since one of them shows transactions under other hashes.
func (s *site) requireTrue(reports ...relay.Report) {
	s.t.Helper()
	node, err := endpoint.Dial(s.t.Context(), s.proxy.URL)
	require.NoError(s.t, err)
	defer node.Close()
	blocks := s.audit()
	for hash, reports := range lo.GroupBy(reports, func(r relay.Report) common.Hash { return r.TxHash }) {
		var receipt *types.Receipt
		servetest.Eventually(s.t, func(c *assert.CollectT) {
			receipt, err = node.TransactionReceipt(s.t.Context(), hash)
			require.NoError(c, err, "%+v", reports[0])
		})
		executed := lo.Keyify(s.Client.Outcome(receipt).Executed)
		for _, report := range reports {
			require.Equal(s.t, relay.Report{ID: report.ID, Status: relay.Executed, TxHash: hash, BlockNumber: blocks[report.ID], Final: report.Final}, report)
			require.True(s.t, lo.HasKey(executed, report.ID), "not in its transaction: %+v", report)
		}
	}
}

func (s *site) file(m *servetest.Machine, messages ...*relay.Signed) string {
	var text strings.Builder
	for _, message := range messages {
		require.NoError(s.t, json.NewEncoder(&text).Encode(message))
	}
	return m.Write("messages.jsonl", text.String())
}

// execute has someone else send a message.
func (s *site) execute(message *relay.Signed) {
	call, err := s.Client.Execute(message)
	require.NoError(s.t, err)
	s.Send(s.Submitter, call)
}
