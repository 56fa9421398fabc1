package networks

import (
	"context"
	"encoding/json"
	"sync/atomic"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/holiman/uint256"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/faultproxy"
	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/internal/servetest"
	"github.com/transferrelay/transferrelay/internal/testenv"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/api/client"
)

var (
	shop      = relaytest.Address("shop")
	unknownID = common.Hash{1}.Hex()
)

func TestAMonthOldRunIsFoundInFewRequests(t *testing.T) {
	for _, variant := range testenv.Size([]*relay.Variant{relay.Bitmap}, relay.Variants()) {
		t.Run(variant.String(), func(t *testing.T) {
			s := newSite(t, variant, month, faultproxy.Stack("Alchemy")...)
			payer, payroll := s.machine(), s.payroll(testenv.Size(150, 1500))
			payroll.pay(payer)
			s.age(month)

			assert.LessOrEqual(t, s.requests(func() { require.True(t, payroll.rerun(payer)) }), 60)
			assert.Zero(t, s.proxy.Counts()["eth_getLogs"])
			assert.LessOrEqual(t, s.requests(func() { require.True(t, payroll.rerun(s.machine())) }), 150)
		})
	}
}

func TestStatusOfAnUnknownIDGivesUp(t *testing.T) {
	s := newSite(t, relay.Bitmap, 0, faultproxy.Stack("Alchemy")...)
	var report relay.Report
	assert.LessOrEqual(t, s.requests(func() { report = s.machine().Run(1, "status", unknownID, "--json").Report() }), 300)
	assert.Equal(t, relay.Unknown, report.Status)
	for _, part := range []string{"budget of 250 queries", "such as its file, would show", "transferrelay doctor"} {
		assert.Contains(t, report.Reason, part)
	}
}

func TestALongSearchShowsItsProgress(t *testing.T) {
	testenv.FullOnly(t, "waits for the first notice")
	slow := faultproxy.Profile{Wrap: func(next faultproxy.Handler) faultproxy.Handler {
		time.Sleep(20 * time.Millisecond)
		return next
	}}
	s := newSite(t, relay.Bitmap, 0, append(faultproxy.Stack("Alchemy"), slow)...)
	assert.Regexp(t, `now at block \d+: query \d+ of at most 250`, s.machine().Run(1, "status", unknownID).Stderr())
}

func TestASearchEndsAtTheDeployment(t *testing.T) {
	s := newSite(t, relay.Bitmap, 0, faultproxy.Stack("Alchemy")...)
	deploy, _ := relay.Deploy(relay.Sliding.CreationCode())
	s.Send(s.Submitter, deploy)
	s.age(100 * blockTime)

	report := s.machine().Run(1, "status", unknownID, "--json", "--relay", "sliding").Report()
	assert.Contains(t, report.Reason, "not in this node's logs")
	assert.Less(t, s.proxy.Counts()["eth_getLogs"], 40)
}

// With no old state, 250 queries of 10,000 blocks would not reach back six months.
func TestASearchBeginsAtTheMessagesOwnTime(t *testing.T) {
	s := newSite(t, relay.Bitmap, 6*month, faultproxy.Stack("Infura + bor")...)
	message := s.Signed(s.Payers[1], 0, relaytest.Pay(shop, 1))
	s.execute(message)
	s.age(6 * month)

	m := s.machine()
	var report relay.Report
	assert.LessOrEqual(t, s.requests(func() { report = m.Run(0, "status", s.file(m, message), "--json").Report() }), 100)
	s.requireTrue(report)
}

func TestASearchNarrowsAQueryWithTooManyResults(t *testing.T) {
	s := newSite(t, relay.Bitmap, 0, faultproxy.FewLogs(2))
	messages, _ := s.transfers(5, 0)
	for _, message := range messages {
		s.execute(message)
	}
	s.requireTrue(s.machine().Run(0, "status", messages[0].ID().Hex(), "--json").Report())
	assert.Greater(t, s.proxy.Counts()["eth_getLogs"], 2)
}

func TestEachCauseIsFoundWithoutLogs(t *testing.T) {
	noLogs := faultproxy.Profile{Wrap: func(next faultproxy.Handler) faultproxy.Handler {
		return func(ctx context.Context, c faultproxy.Call) (json.RawMessage, error) {
			if c.Method == "eth_getLogs" || c.Method == "eth_getTransactionByHash" {
				return nil, &faultproxy.Error{Code: -32601, Message: "no such method"}
			}
			return next(ctx, c)
		}
	}}
	s := newSite(t, relay.Sliding, 3*time.Hour, noLogs)
	payer := s.Payers[1]
	sign := func(seq, amount uint64) *relay.Signed { return s.Signed(payer, seq, relaytest.Pay(shop, amount)) }
	executed, cancelled, superseded, evicted := sign(0, 1), sign(1, 1), sign(2, 1), sign(3, 1)
	s.execute(executed)
	s.cancel(payer, cancelled)
	s.age(time.Hour)
	rival := sign(2, 2)
	s.execute(rival)
	s.age(time.Hour)
	s.execute(sign(200, 1))
	s.age(time.Hour)

	m := s.machine()
	reports := m.Run(0, "status", s.file(m, executed, cancelled, superseded, evicted), "--json").Reports()
	s.requireTrue(reports[0])
	assert.Equal(t, relay.Cancelled, reports[1].Status)
	assert.Contains(t, reports[2].Reason, rival.ID().Hex())
	assert.Equal(t, "window_moved", reports[3].ReasonCode)
}

func (s *site) cancel(payer *relay.Key, message *relay.Signed) {
	s.Send(payer, s.Client.Cancel(relay.NewCancellations(s.Client.Domain(), message.From, []uint256.Int{message.Nonce}, message.ValidBefore)[0]))
}

func TestAnAnonymousCallerCannotSendTheNodeIntoHistory(t *testing.T) {
	var oldest atomic.Uint64
	watch := faultproxy.Profile{Wrap: func(next faultproxy.Handler) faultproxy.Handler {
		return func(ctx context.Context, c faultproxy.Call) (json.RawMessage, error) {
			var filter struct{ FromBlock hexutil.Uint64 }
			if c.Method == "eth_getLogs" && json.Unmarshal(c.Params[0], &filter) == nil {
				oldest.Store(min(oldest.Load(), uint64(filter.FromBlock)))
			}
			return next(ctx, c)
		}
	}}
	oldest.Store(head)
	s := newSite(t, relay.Bitmap, month, watch)
	operator := relaytest.Address("operator")
	unsigned := s.Message(s.Payers[1], 0, relaytest.Pay(shop, 1), relaytest.Pay(operator, 100e6))
	unsigned.ValidBefore.AddUint64(&unsigned.ValidBefore, uint64(month.Seconds()))
	message := s.Sign(s.Payers[1], unsigned)
	s.cancel(s.Payers[1], message)
	s.age(month)
	service := servetest.New(t, s.World, s.proxy.URL, s.machine().DB, "--fee", "1", "--fee-recipient", operator.Hex(), "--poll", "1h").Start()
	anonymous, err := client.New(service.URL, "")
	require.NoError(t, err)
	post := func() {
		reports, err := anonymous.Post(t.Context(), "", message)
		require.NoError(t, err)
		require.Equal(t, relay.Unknown, reports[0].Status, "%+v", reports[0])
	}

	post()
	s.use(append(faultproxy.Stack("Alchemy"), watch)...)
	for range 2 { // it learns the node's limit
		post()
	}
	assert.LessOrEqual(t, s.requests(post), 12)
	assert.Greater(t, oldest.Load(), uint64(head-10_000))
}
