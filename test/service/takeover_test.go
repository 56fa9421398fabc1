//go:build unix

package service_test

import (
	"context"
	"flag"
	"net"
	"net/http"
	"net/url"
	"slices"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/samber/lo"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/faultproxy"
	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/internal/servetest"
	"github.com/transferrelay/transferrelay/internal/testenv"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/api/wire"
)

// The times of a takeover scale with --poll, so these tests also run with -default-poll to measure them.
var defaultPoll = flag.Bool("default-poll", false, "run the takeover tests with serve's default flags")

// holderAndPartner starts two instances on PostgreSQL, of which the first holds the key and has a message in flight.
func holderAndPartner(t *testing.T, rig *relaytest.Rig, inFlight *relay.Signed) (holder, partner *servetest.Relayer) {
	db, flags := testenv.StartPostgres(t).URL(), lo.Ternary(*defaultPoll, nil, brisk)
	holder = servetest.New(t, rig.World, rig.Proxy.URL, db, flags...).Start()
	post(t, holder, []*relay.Signed{inFlight})
	require.Eventually(t, func() bool { return rig.Pending() > 0 }, hang, poll)
	return holder, servetest.New(t, rig.World, rig.Chain.URL(), db, flags...).Start()
}

func TestAFrozenInstanceLosesItsKey(t *testing.T) {
	rig := newRig(t, relaytest.Config{})
	messages := stream(rig.World, 30)
	holder, partner := holderAndPartner(t, rig, messages[0])

	// It freezes with a batch planned and not yet saved.
	var frozen atomic.Bool
	rig.Proxy.Set(faultproxy.Faults{DropReply: func(method string) bool {
		if method == "eth_call" && frozen.CompareAndSwap(false, true) {
			assert.NoError(t, syscall.Kill(holder.Pid(), syscall.SIGSTOP))
		}
		return false
	}})
	post(t, partner, messages[1:10])
	require.Eventually(t, frozen.Load, hang, poll)
	since := time.Now()
	rig.AutoMine(poll)
	post(t, partner, messages[10:20])
	awaitExecuted(t, partner, messages[:20])
	t.Log("taken over after", time.Since(since))
	transactions := rig.Transactions(rig.Submitter.Address())

	require.NoError(t, syscall.Kill(holder.Pid(), syscall.SIGCONT))
	post(t, holder, messages[20:])
	awaitExecuted(t, holder, messages)
	awaitStatus(t, holder.URL+"/readyz", http.StatusOK)
	assert.EqualValues(t, len(messages), rig.BalanceOf(shop))
	assert.Equal(t, transactions+1, rig.Transactions(rig.Submitter.Address()), "its old batch is not sent")
}

func TestAnInstanceWhoseNodeStopsSyncingLosesItsKey(t *testing.T) {
	rig := newRig(t, relaytest.Config{})
	messages := stream(rig.World, 3)
	holder, partner := holderAndPartner(t, rig, messages[0])

	// It stays at the genesis block, and passes no transaction on.
	rig.Proxy.Set(faultproxy.Faults{Lag: 1 << 30, Swallow: true})
	since := time.Now()
	rig.AutoMine(poll)
	post(t, partner, messages[1:2])
	awaitExecuted(t, partner, messages[:2])
	t.Log("taken over after", time.Since(since))
	servetest.Eventually(t, func(c *assert.CollectT) {
		status, body := get(holder.URL + "/readyz")
		assert.Equal(c, http.StatusServiceUnavailable, status)
		assert.Contains(c, body, "node_behind")
	})

	rig.Proxy.Set(faultproxy.Faults{})
	partner.Kill()
	awaitStatus(t, holder.URL+"/readyz", http.StatusOK)
	post(t, holder, messages[2:])
	awaitExecuted(t, holder, messages)
	assert.EqualValues(t, len(messages), rig.BalanceOf(shop))
}

func TestRelaysShareAKey(t *testing.T) {
	rig := newRig(t, relaytest.Config{Others: []*relay.Variant{relay.Sliding}})
	db, messages := sqlite(t), stream(rig.World, 40)
	first := servetest.New(t, rig.World, rig.Proxy.URL, db, brisk...).Start()
	second := servetest.New(t, rig.World, rig.Proxy.URL, db, brisk...).Start("--relay", "sliding")
	var others []*relay.Signed
	for i, m := range messages {
		other := m.Message
		_, other.Domain.Relay = relay.Deploy(relay.Sliding.CreationCode())
		others = append(others, rig.Sign(rig.Payers[i%len(rig.Payers)], other))
	}

	// The second sends while the first has a transaction in flight.
	post(t, first, messages[:1])
	first.Await(messages[0].ID(), relay.Submitted)
	post(t, second, others[:1])
	second.Await(others[0].ID(), relay.Submitted)
	rig.AutoMine(poll)
	for i := 1; i < len(messages); i++ {
		post(t, first, messages[i:i+1])
		post(t, second, others[i:i+1])
	}
	awaitExecuted(t, first, messages)
	awaitExecuted(t, second, others)
	assert.EqualValues(t, 2*len(messages), rig.BalanceOf(shop))
}

func TestPayOnAnotherRelaySharesTheServicesKey(t *testing.T) {
	rig := newRig(t, relaytest.Config{Others: []*relay.Variant{relay.Sliding}})
	m := servetest.NewMachine(t, rig.World, rig.Proxy.URL, relaytest.PrivateKey("payer 0"))
	r, message := servetest.New(t, rig.World, rig.Proxy.URL, m.DB, brisk...), rig.Signed(rig.Payers[1], 0, relaytest.Pay(shop, 1))
	r.Env = append(r.Env, servetest.KeyEnv(relaytest.PrivateKey("payer 0")))
	post(t, r.Start(), []*relay.Signed{message})
	r.Await(message.ID(), relay.Submitted)

	pay := m.Start("pay", m.Write("payroll.csv", "to,amount\n"+shop.Hex()+",0.000010\n"), "--id", "march", "--token", rig.Token.Hex(), "--relay", "sliding", "--yes")
	require.Eventually(t, func() bool { return rig.Pending() == 2 }, hang, poll)
	rig.AutoMine(poll)
	require.Zero(t, pay.Wait())
	r.Await(message.ID(), relay.Executed)
	assert.EqualValues(t, 11, rig.BalanceOf(shop))
}

// muffle relays connections to a database. Once silence is called, those that are open then stay open
// and carry nothing more, as when a firewall has forgotten them.
func muffle(t *testing.T, location string) (proxied string, silence func()) {
	address, err := url.Parse(location)
	require.NoError(t, err)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	var generation atomic.Int32
	carry := func(to, from net.Conn, born int32) {
		context.AfterFunc(t.Context(), func() { _ = to.Close() })
		for buffer := make([]byte, 32<<10); ; {
			n, err := from.Read(buffer)
			if generation.Load() != born {
				return
			}
			if _, failed := to.Write(buffer[:n]); err != nil || failed != nil {
				_ = to.Close()
				return
			}
		}
	}
	target := address.Host
	go func() {
		for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
			if server, err := net.Dial("tcp", target); err == nil {
				go carry(client, server, generation.Load())
				go carry(server, client, generation.Load())
			}
		}
	}()
	address.Host = listener.Addr().String()
	return address.String(), func() { generation.Add(1) }
}

func TestAllResumesAfterTheDatabaseFallsSilent(t *testing.T) {
	testenv.FullOnly(t, "it waits for the database's time-outs")
	rig := newRig(t, relaytest.Config{})
	rig.AutoMine(poll)
	db, silence := muffle(t, testenv.StartPostgres(t).URL())
	r, messages := servetest.New(t, rig.World, rig.Proxy.URL, db, brisk...), stream(rig.World, 2)
	hooks := servetest.NewReceiver(t, r)
	post(t, r.Start(), messages[:1])
	awaitExecuted(t, r, messages[:1])

	silence()
	since := time.Now()
	post(t, r, messages[1:])
	require.Eventually(t, func() bool {
		return slices.ContainsFunc(hooks.Changes(), func(c wire.Change) bool { return c.ID == messages[1].ID() && c.Status == relay.Executed })
	}, hang, poll)
	t.Log("paid and told after", time.Since(since))
	awaitStatus(t, r.URL+"/readyz", http.StatusOK)
}
