package service_test

import (
	"encoding/json"
	"fmt"
	"io"
	"math/big"
	"net/http"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/params"
	"github.com/samber/lo"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/faultproxy"
	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/internal/servetest"
	"github.com/transferrelay/transferrelay/internal/testenv"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/api/client"
	"github.com/transferrelay/transferrelay/relay/api/wire"
)

// mustRun runs a command that must succeed, and returns its output.
func mustRun(t *testing.T, r *servetest.Relayer, args ...string) string {
	t.Helper()
	status, stdout, stderr := run(t, r, nil, args...)
	require.Zero(t, status, stderr)
	return stdout
}

// keyHolder is a caller with a named API key, which does not repeat a call.
type keyHolder struct {
	*client.Client
	secret string
}

func createKey(t *testing.T, r *servetest.Relayer, args ...string) keyHolder {
	t.Helper()
	return holderOf(t, r, strings.TrimSpace(mustRun(t, r, append([]string{"apikey", "create"}, args...)...)))
}

func holderOf(t *testing.T, r *servetest.Relayer, secret string) keyHolder {
	c, err := client.New(r.URL, secret)
	require.NoError(t, err)
	c.Patience = time.Nanosecond
	return keyHolder{c, secret}
}

func requireRefusal(t *testing.T, err error, status int) {
	t.Helper()
	var refusal *client.Error
	require.ErrorAs(t, err, &refusal)
	require.Equal(t, status, refusal.Status, refusal.Detail)
}

func wei(t require.TestingT, n wire.Number) int64 {
	value, ok := new(big.Int).SetString(string(n), 10)
	require.True(t, ok, "%q", n)
	return value.Int64()
}

// onBothDatabases runs a test on SQLite, and in a full run on PostgreSQL too.
func onBothDatabases(t *testing.T, test func(t *testing.T, rig *relaytest.Rig, db string)) {
	t.Parallel()
	t.Run("sqlite", func(t *testing.T) { test(t, newRig(t, relaytest.Config{}), sqlite(t)) })
	t.Run("postgres", func(t *testing.T) {
		testenv.FullOnly(t, "it starts a database server")
		test(t, newRig(t, relaytest.Config{}), testenv.StartPostgres(t).URL())
	})
}

func TestCustomersSeeOnlyTheirOwn(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, rig *relaytest.Rig, db string) {
		rig.AutoMine(poll)
		// The three orders go in one transaction.
		r, ctx := servetest.New(t, rig.World, rig.Proxy.URL, db, brisk...).Start("--max-wait", "1h", "--batch-size", "3"), t.Context()
		baker, florist := createKey(t, r, "baker"), createKey(t, r, "florist", "--scope", "admin")
		holders, names := []keyHolder{baker, florist, holderOf(t, r, servetest.APIKey)}, []string{"baker", "florist", ""}
		anonymous, started := holderOf(t, r, ""), time.Now()

		orderOf := func(i int) wire.Order {
			return wire.Order{Payer: rig.Payers[i].Address().Hex(), Token: rig.Token.Hex(), Reference: "1001", Payments: []wire.Payment{{To: shop.Hex(), Amount: "1"}}}
		}
		var messages []*relay.Signed
		for i, holder := range holders {
			prepared, err := holder.Prepare(ctx, orderOf(i))
			require.NoError(t, err, "each has a reference 1001 of its own")
			m, err := prepared.Message()
			require.NoError(t, err)
			messages = append(messages, rig.Sign(rig.Payers[i], m))
		}
		// An order stays its customer's, whoever posts it.
		_, err := anonymous.Post(ctx, "", messages[0])
		require.NoError(t, err)
		_, err = baker.Post(ctx, "mine", messages[1:]...)
		require.NoError(t, err)
		awaitExecuted(t, r, messages)

		for i, holder := range holders {
			for _, query := range []wire.Query{{}, {Reference: "1001"}, {Recipient: shop.Hex()}, {Status: "executed"}, {Since: started, Until: time.Now().Add(time.Minute)}} {
				page, err := holder.List(ctx, query)
				require.NoError(t, err)
				require.Len(t, page.Items, 1, "%+v", query)
				assert.Equal(t, []any{messages[i].ID(), "1001", names[i]}, []any{page.Items[0].ID, page.Items[0].Reference, page.Items[0].Customer})
				changes, err := holder.Changes(ctx, query)
				require.NoError(t, err)
				assert.Equal(t, []common.Hash{messages[i].ID()}, lo.UniqMap(changes.Items, func(c wire.Change, _ int) common.Hash { return c.ID }))
				assert.Equal(t, "1001", changes.Items[0].Reference)
			}
			for _, query := range []wire.Query{{Until: started}, {Since: time.Now().Add(time.Minute), Recipient: shop.Hex()}} {
				page, err := holder.List(ctx, query)
				require.NoError(t, err)
				changes, err := holder.Changes(ctx, query)
				require.NoError(t, err)
				assert.Zero(t, len(page.Items)+len(changes.Items))
			}
			other, err := holder.Message(ctx, messages[(i+1)%3].ID())
			require.NoError(t, err)
			assert.Empty(t, other.Reference)
			assert.Equal(t, i > 0, other.Gas != nil, "only an admin sees what another's message cost")
		}

		paid, err := baker.Message(ctx, messages[0].ID())
		require.NoError(t, err)
		receipt, err := rig.Node.TransactionReceipt(ctx, paid.TxHash)
		require.NoError(t, err)
		fee := int64(receipt.GasUsed) * receipt.EffectiveGasPrice.Int64()
		assert.InDelta(t, receipt.GasUsed/3, paid.Gas.Used, 1)
		assert.InEpsilon(t, fee/3, wei(t, paid.Gas.Cost), 1e-8)
		assert.IsNonDecreasing(t, []time.Time{started.Truncate(time.Millisecond), paid.AdmittedAt, paid.SentAt, paid.SettledAt, time.Now()})

		// Once the cost is final, nothing more is set aside.
		rig.Mine(relaytest.FinalityDepth)
		var usage *wire.Usage
		servetest.Eventually(t, func(c *assert.CollectT) {
			usage, err = baker.Usage(ctx)
			require.NoError(c, err)
			require.Equal(c, wire.Usage{Customer: "baker", Budget: "1000000000000000000", Messages: 1, Spent: usage.Spent, SetAside: "0"}, *usage)
		})
		assert.InDelta(t, fee/3, wei(t, usage.Spent), 2*params.GWei)

		// A new key takes over from a revoked one, and the order stays paid, also after pruning.
		reader, next := createKey(t, r, "books", "--customer", "baker", "--scope", "read"), createKey(t, r, "baker-2", "--customer", "baker")
		mustRun(t, r, "apikey", "revoke", "baker")
		_, err = baker.List(ctx, wire.Query{})
		requireRefusal(t, err, http.StatusUnauthorized)
		page, err := reader.List(ctx, wire.Query{})
		require.NoError(t, err)
		assert.Len(t, page.Items, 1)
		_, err = reader.Post(ctx, "", messages[0])
		requireRefusal(t, err, http.StatusForbidden)
		_, err = reader.Prepare(ctx, orderOf(0))
		requireRefusal(t, err, http.StatusForbidden)
		for holder, want := range map[keyHolder]int{reader: http.StatusForbidden, next: http.StatusForbidden, florist: http.StatusOK} {
			status, _ := get(r.URL+"/metrics", "Authorization", "Bearer "+holder.secret)
			assert.Equal(t, want, status)
		}
		listed := mustRun(t, r, "apikey", "list", "--json")
		assert.Contains(t, listed, `"revoked":true,"budget":"1000000000000000000","chainId":"1337","messages":1,"spent":"`+usage.Spent)
		assert.NotContains(t, listed+r.Log(), next.secret)

		mustRun(t, r, "prune", "--older-than", "0s")
		again, err := next.Prepare(ctx, orderOf(0))
		require.NoError(t, err)
		assert.Equal(t, []any{messages[0].ID(), relay.Executed}, []any{again.ID, again.Status})
	})
}

func TestAKeysBudgetIsABound(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, rig *relaytest.Rig, db string) {
		rig.AutoMine(poll)
		r, ctx := servetest.New(t, rig.World, rig.Proxy.URL, db, brisk...).Start("--bump-after", "300ms"), t.Context()
		const budget = params.Ether / 1000
		thrifty := createKey(t, r, "thrifty", "--budget", "0.001")
		withinBudget := func() *wire.Usage {
			usage, err := thrifty.Usage(ctx)
			require.NoError(t, err)
			require.LessOrEqual(t, wei(t, usage.Spent)+wei(t, usage.SetAside), int64(budget))
			return usage
		}
		messages := stream(rig.World, 303)
		caught, others, many := messages[0], messages[1:3], messages[3:]

		// Gas rises so far, with a message in flight, that a bid which could get it in would pass the budget.
		rig.Proxy.Set(faultproxy.Faults{Swallow: true})
		_, err := thrifty.Post(ctx, "", caught)
		require.NoError(t, err)
		r.Await(caught.ID(), relay.Submitted)
		rig.Proxy.Set(faultproxy.Faults{BaseFee: big.NewInt(100 * params.GWei)})
		post(t, r, others[:1])
		r.Await(caught.ID(), relay.Queued, "key_budget")
		r.Await(others[0].ID(), relay.Executed)
		assert.Equal(t, wire.Number("0"), withinBudget().Spent)
		rig.Proxy.Set(faultproxy.Faults{})
		r.Await(caught.ID(), relay.Executed)
		assert.EqualValues(t, 1, withinBudget().Messages, "though it was sent twice")

		// Of more than the budget can pay for, some go, the rest wait, and nobody else does.
		_, err = thrifty.Post(ctx, "", many...)
		require.NoError(t, err)
		post(t, r, others[1:])
		r.Await(many[0].ID(), relay.Executed)
		r.Await(many[len(many)-1].ID(), relay.Queued, "key_budget")
		r.Await(others[1].ID(), relay.Executed)
		withinBudget()

		mustRun(t, r, "apikey", "budget", "thrifty", "0")
		refused, err := thrifty.Post(ctx, "", rig.Signed(rig.Payers[0], 999, relaytest.Pay(shop, 1)))
		require.NoError(t, err)
		assert.Equal(t, []any{relay.Rejected, "key_budget"}, []any{refused[0].Status, refused[0].ReasonCode})
		mustRun(t, r, "apikey", "budget", "thrifty", "1")
		awaitExecuted(t, r, messages)
		assert.EqualValues(t, len(messages), rig.BalanceOf(shop))
	})
}

func TestNoCustomerFillsTheQueue(t *testing.T) {
	rig := newRig(t, relaytest.Config{})
	r, messages := servetest.New(t, rig.World, rig.Proxy.URL, sqlite(t), "--max-queued", "8").Start(), stream(rig.World, 17)
	for i, want := range []int{4, 2} {
		reports, err := createKey(t, r, fmt.Sprint("shop", i)).Post(t.Context(), "", messages[8*i:8*i+8]...)
		require.NoError(t, err)
		assert.Equal(t, 8-want, lo.CountBy(reports, func(r relay.Report) bool { return r.ReasonCode == "queue_full" }))
	}
	post(t, r, messages[16:])
}

func TestWeakAndWrongKeys(t *testing.T) {
	rig := newRig(t, relaytest.Config{})
	r := servetest.New(t, rig.World, rig.Proxy.URL, sqlite(t), "--client-ip-header", "X-Real-Ip")
	status, _, stderr := run(t, r, []string{"TRANSFERRELAY_API_KEY=fifteen-letters"}, "serve", "--token", rig.Token.Hex())
	assert.Equal(t, 2, status)
	assert.Contains(t, stderr, "fewer than 16 characters")

	named := createKey(t, r.Start(), "shop")
	for args, cause := range map[string]string{
		"create shop": "there is or was a key", "create Shop": "lower-case", "create till --scope root": "not read, sponsor or admin",
		"create till --customer shoq": `no customer is named "shoq"`, "revoke till": `no key is named "till"`,
	} {
		status, _, stderr := run(t, r, nil, strings.Fields("apikey "+args)...)
		assert.Equal(t, 2, status, args)
		assert.Contains(t, stderr, cause)
	}

	from := func(address, key string) int {
		status, _ := request(t, http.MethodGet, r.URL+"/v1/usage", nil, "X-Real-Ip", address, "Authorization", "Bearer "+key)
		return status
	}
	require.Equal(t, http.StatusOK, from("192.0.2.2", named.secret))
	for range 10 {
		require.Equal(t, http.StatusUnauthorized, from("192.0.2.1", "a guess"))
	}
	require.Eventually(t, func() bool { return from("192.0.2.1", "a guess") == http.StatusTooManyRequests }, hang, poll)
	assert.Equal(t, http.StatusTooManyRequests, from("192.0.2.1", servetest.APIKey), "a lucky guess shows nothing")
	assert.Equal(t, http.StatusOK, from("192.0.2.1", named.secret), "a customer behind the same proxy is served")
}

func TestAPostSaysWhetherAMessageIsNew(t *testing.T) {
	rig := newRig(t, relaytest.Config{})
	r, messages := servetest.New(t, rig.World, rig.Proxy.URL, sqlite(t)).Start(), stream(rig.World, 2)
	areNew := func(elements ...any) []bool {
		_, body := request(t, http.MethodPost, r.URL+"/v1/messages", elements, "Authorization", "Bearer "+servetest.APIKey)
		var answers []wire.Posted
		require.NoError(t, json.Unmarshal([]byte(body), &answers), body)
		return lo.Map(answers, func(p wire.Posted, _ int) bool { return p.New })
	}
	assert.Equal(t, []bool{true, false, false}, areNew(messages[0], messages[0], "not a message"))
	assert.Equal(t, []bool{false, true}, areNew(messages[0], messages[1]))
}

// request sends a value as JSON, unless it is nil. The headers are names and values in turn.
func request(t *testing.T, method, url string, value any, headers ...string) (status int, body string) {
	t.Helper()
	var payload io.Reader
	if value != nil {
		payload = strings.NewReader(string(lo.Must(json.Marshal(value))))
	}
	r, err := http.NewRequestWithContext(t.Context(), method, url, payload)
	require.NoError(t, err)
	for i := 0; i < len(headers); i += 2 {
		r.Header.Set(headers[i], headers[i+1])
	}
	response, err := http.DefaultClient.Do(r)
	require.NoError(t, err)
	defer response.Body.Close()
	return response.StatusCode, string(lo.Must(io.ReadAll(response.Body)))
}

func TestARestoreRevivesNoRevokedKey(t *testing.T) {
	rig, backup := newRig(t, relaytest.Config{}), filepath.Join(t.TempDir(), "backup.db")
	original := servetest.New(t, rig.World, rig.Proxy.URL, sqlite(t))
	good, leaked := mustRun(t, original, "apikey", "create", "good"), mustRun(t, original, "apikey", "create", "leaked")
	mustRun(t, original, "backup", backup)
	mustRun(t, original, "apikey", "revoke", "leaked")

	r := servetest.New(t, rig.World, rig.Proxy.URL, backup).Start()
	use := func(secret string) error {
		_, err := holderOf(t, r, strings.TrimSpace(secret)).Usage(t.Context())
		return err
	}
	assert.ErrorContains(t, use(good), "apikey resume")
	mustRun(t, r, "apikey", "resume", "good")
	assert.NoError(t, use(good))
	requireRefusal(t, use(leaked), http.StatusServiceUnavailable)
	assert.Regexp(t, `good +sponsor.*\nleaked +leaked +suspended`, mustRun(t, r, "apikey", "list"))
}
