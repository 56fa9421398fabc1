package upgrade

import (
	"encoding/json"
	"math/big"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/bindings"
	"github.com/transferrelay/transferrelay/internal/servetest"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/api/wire"
)

// outcomes has each message on the bitmap relay: its status in the stored journal, and in the end.
var outcomes = map[string]struct{ stored, last relay.Status }{
	"ready":        {relay.Queued, relay.Executed},
	"anonymous":    {relay.Queued, relay.Executed},
	"permit":       {relay.Queued, relay.Executed},
	"scheduled":    {relay.Queued, relay.Executed},
	"postponed":    {relay.Queued, relay.Executed},
	"taken":        {relay.Queued, relay.Executed},
	"cancellation": {relay.Queued, relay.Cancelled},
	"submitted":    {relay.Submitted, relay.Executed},
	"executed":     {relay.Executed, relay.Executed},
	"payroll":      {relay.Executed, relay.Executed},
	"final":        {relay.Executed, relay.Executed},
	"cancelled":    {relay.Cancelled, relay.Cancelled},
	"superseded":   {relay.Superseded, relay.Superseded},
	"expired":      {relay.Expired, relay.Expired},
	"rejected":     {relay.Rejected, relay.Expired},
	"unknown":      {relay.Unknown, relay.Executed},
}

func TestAJournalOfTheFirstReleaseIsCarriedThrough(t *testing.T) {
	if testing.Short() {
		t.Skip("runs the built command")
	}
	for database := range journalFile {
		t.Run(database, func(t *testing.T) {
			t.Parallel()
			u := restore(t, database)
			start := u.head().Number.Uint64()
			u.checkStatuses()

			service := u.service(relay.Bitmap)
			webhooks := servetest.NewReceiver(t, service)
			require.Equal(t, u.Lists, u.lists(&u.fixture, service.Start()))
			u.checkOrders(service)
			u.checkReservedNonces(service)

			u.autoMine()
			u.drainQueue(service)
			u.checkWebhooks(webhooks)
			service.Kill()
			u.drainOtherRelays()
			u.resumeRun()
			u.sendWhatWaited(service.Start())

			u.checkFinalStatuses(service)
			u.checkBalances()
			u.checkNothingWasSentTwice(start)
		})
	}
}

// upgraded is a site with the stored journal and chain.
type upgraded struct {
	*site
	fixture
}

func restore(t *testing.T, database string) *upgraded {
	t.Helper()
	var saved savedChain
	require.NoError(t, json.Unmarshal(readData(t, database, chainFile), &saved))
	u := &upgraded{site: newSite(t, database, saved)}
	require.NoError(t, json.Unmarshal(readData(t, database, fixtureFile), &u.fixture))
	if journal := readData(t, database, journalFile[database]); database == postgres {
		u.tool(journal, "psql", "--no-psqlrc", "--single-transaction", "--set=ON_ERROR_STOP=1", "--file=-", u.db)
	} else {
		require.NoError(t, os.WriteFile(u.db, journal, 0o600))
	}
	return u
}

func (u *upgraded) checkStatuses() {
	require.Equal(u.t, u.Statuses, u.statuses(&u.fixture))
	require.Len(u.t, u.Statuses, len(outcomes))
	for name, outcome := range outcomes {
		require.Equal(u.t, outcome.stored, u.Statuses[name].Status, name)
	}
}

// checkOrders checks that each reference still gives its message.
func (u *upgraded) checkOrders(service *servetest.Relayer) {
	for name, want := range map[string]wire.Report{
		"final":     {ID: u.Messages["final"].ID(), Status: relay.Executed},
		"executed":  {ID: u.Messages["executed"].ID(), Status: relay.Executed},
		"submitted": {ID: u.Messages["submitted"].ID(), Status: relay.Submitted},
		"prepared":  {ID: u.Unsent["prepared"].ID(), Status: relay.Open},
	} {
		prepared, err := service.Client.Prepare(u.t.Context(), order(name, "order-"+name))
		require.NoError(u.t, err)
		require.Equal(u.t, want, wire.Report{ID: prepared.ID, Status: prepared.Status}, name)
	}
}

// checkReservedNonces checks that new messages get the nonces after those handed out before.
func (u *upgraded) checkReservedNonces(service *servetest.Relayer) {
	signed := u.read(u.machine(relay.Bitmap, payerKey).Run(0, "sign", "--token", token.Hex(), "--to", recipient("new").Hex(), "--amount", "2"))[0]
	prepared := u.prepare(service.Client, "new", "")

	last := u.Unsent["signed"].Nonce.Uint64()
	require.Equal(u.t, []uint64{last + 1, last + 2}, []uint64{signed.Nonce.Uint64(), prepared.Nonce.Uint64()})
}

func (u *upgraded) drainQueue(service *servetest.Relayer) {
	inFlight := service.Await(u.Messages["submitted"].ID(), relay.Executed)
	require.Equal(u.t, u.Statuses["submitted"].TxHash, inFlight.TxHash)
	for _, name := range []string{"ready", "anonymous", "permit", "taken", "cancellation"} {
		service.Await(u.Messages[name].ID(), outcomes[name].last)
	}

	// It was prepared with the API key, so it needs no fee from whoever posts it.
	_, err := u.anonymous(service).Post(u.t.Context(), "", u.Unsent["prepared"])
	require.NoError(u.t, err)
	require.Equal(u.t, "order-prepared", service.Await(u.Unsent["prepared"].ID(), relay.Executed).Reference)
}

// checkWebhooks checks that the stored changes which were not delivered arrive, and no earlier ones.
func (u *upgraded) checkWebhooks(webhooks *servetest.Receiver) {
	undelivered := slices.DeleteFunc(slices.Clone(u.Lists.Changes["all"]), func(c wire.Change) bool { return c.Cursor <= u.Delivered })
	require.NotEmpty(u.t, undelivered)
	servetest.Eventually(u.t, func(t *assert.CollectT) {
		require.ElementsMatch(t, undelivered, slices.DeleteFunc(webhooks.Changes(), func(c wire.Change) bool { return c.Cursor > u.LastChange }))
	})
}

func (u *upgraded) drainOtherRelays() {
	sliding := u.service(relay.Sliding).Start()
	sliding.Await(u.Messages["sliding 1"].ID(), relay.Executed)
	sliding.Await(u.Messages["sliding 200"].ID(), relay.Executed)
	sliding.Kill()

	shared, leased := u.service(relay.Shared).Start(), u.Unsent["shared lease"]
	require.Equal(u.t, "order-shared", shared.Await(u.Messages["shared"].ID(), relay.Executed).Reference)
	require.NotEqual(u.t, leased.Nonce, u.prepare(shared.Client, "new", "").Nonce)
	_, err := u.anonymous(shared).Post(u.t.Context(), "", leased)
	require.NoError(u.t, err)
	shared.Await(leased.ID(), relay.Executed)
	shared.Kill()
}

func (u *upgraded) resumeRun() {
	m := u.machine(relay.Bitmap, payerKey)
	require.Regexp(u.t, `2100-01 +\d+ +open +100 of 101 +100 `, m.Run(0, "history").Stdout())
	m.Run(0, pay(m, "2100-01", payrollRows)...)
	require.Contains(u.t, m.Run(0, "history", "--recipient", employee(0).Hex()).Stdout(), "2100-01")
	// Only the journal knows that other rows were signed under this id.
	require.Contains(u.t, m.Run(2, pay(m, "2100-02", 3)...).Stderr(), "2100-02")
}

// sendWhatWaited gives two messages the funds and the time that they wait for.
func (u *upgraded) sendWhatWaited(service *servetest.Relayer) {
	postponed, scheduled := u.Messages["postponed"], u.Messages["scheduled"]
	service.Await(postponed.ID(), relay.Queued, "insufficient_balance")
	service.Await(scheduled.ID(), relay.Queued, "not_yet_valid")

	u.advance(2 * time.Hour)
	service.Await(scheduled.ID(), relay.Executed)
	u.send(outsideKey, relay.Call{To: &token, Data: bindings.NewFaucetToken().PackMint(postponed.From, big.NewInt(amount))})
	service.Await(postponed.ID(), relay.Executed)
}

// checkFinalStatuses lets everything expire and become final.
func (u *upgraded) checkFinalStatuses(service *servetest.Relayer) {
	u.advance(48 * time.Hour)
	u.finalize()
	servetest.Eventually(u.t, func(t *assert.CollectT) {
		for name, outcome := range outcomes {
			message, err := service.Client.Message(u.t.Context(), u.Messages[name].ID())
			require.NoError(t, err)
			require.Equal(t, outcome.last, message.Status, name)
			require.True(t, message.Final, name)
		}
	})
}

func (u *upgraded) checkBalances() {
	want := map[common.Address]uint64{}
	for name, outcome := range outcomes {
		if want[recipient(name)] = 0; outcome.last == relay.Executed && name != "payroll" {
			want[recipient(name)] = amount
		}
	}
	for _, name := range []string{"prepared", "sliding 1", "sliding 200", "shared", "shared lease"} {
		want[recipient(name)] = amount
	}
	for row := range payrollRows {
		want[employee(row)] = amount
	}
	client := u.client(relay.Bitmap)
	for account, balance := range want {
		funds, err := client.Funds(u.t.Context(), token, []common.Address{account})
		require.NoError(u.t, err)
		require.Equal(u.t, balance, funds[0].Balance.Uint64(), account)
	}
}

// checkNothingWasSentTwice counts the transactions since a block that carried each message. The
// relay would refuse a second try, so balances do not show one.
func (u *upgraded) checkNothingWasSentTwice(since uint64) {
	carried, domain := map[common.Hash]int{}, u.client(relay.Bitmap).Domain()
	for _, block := range u.blocksAfter(since) {
		for _, tx := range block.Transactions() {
			for message := range relay.DecodeCalls(domain, tx.Data()) {
				carried[message.ID()]++
			}
		}
	}
	for name, outcome := range outcomes {
		want := 0
		if (outcome.stored == relay.Queued || outcome.stored == relay.Submitted) && outcome.last == relay.Executed {
			want = 1
		}
		require.Equal(u.t, want, carried[u.Messages[name].ID()], name)
	}
}
