package store

import (
	"math/big"
	"path/filepath"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/holiman/uint256"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/testenv"
	"github.com/transferrelay/transferrelay/relay"
)

var (
	testDomain = relay.Domain{ChainID: 1337, Relay: common.Address{0xee}}
	testToken  = common.Address{0x70}

	alice, bob, carol = common.Address{0xa1}, common.Address{0xb0}, common.Address{0xca}
	keyOne, keyTwo    = common.Address{0x01}, common.Address{0x02}
)

// onBothDatabases runs each test on a blank database of each kind.
func onBothDatabases(t *testing.T, tests map[string]func(t *testing.T, location string)) {
	t.Parallel()
	t.Run("sqlite", func(t *testing.T) {
		for name, test := range tests {
			t.Run(name, func(t *testing.T) { test(t, filepath.Join(t.TempDir(), "journal.db")) })
		}
	})
	t.Run("postgres", func(t *testing.T) {
		server := testenv.StartPostgres(t)
		for name, test := range tests {
			t.Run(name, func(t *testing.T) { test(t, server.NewDatabase(t)) })
		}
	})
}

func openDB(t testing.TB, location string) *DB {
	t.Helper()
	db, err := Open(t.Context(), location)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, db.Close()) })
	return db
}

// openJournal opens a connection of its own each time, as another process would.
func openJournal(t testing.TB, location string) *Journal {
	t.Helper()
	j, err := openDB(t, location).Journal(t.Context(), testDomain, nil)
	require.NoError(t, err)
	return j
}

var admitted = time.Now()

var tomorrow = uint64(time.Now().Add(24 * time.Hour).Unix())

func transfer(from, to common.Address, amount, nonce uint64, edits ...func(*Entry)) Entry {
	e := Entry{Origin: Sponsored, Admitted: admitted, Signed: &relay.Signed{Signature: make([]byte, 65), Message: relay.Message{
		Domain: testDomain, From: from, Token: testToken, Payments: []relay.Payment{{To: to, Amount: *uint256.NewInt(amount)}},
		ValidBefore: *uint256.NewInt(tomorrow), Nonce: *uint256.NewInt(nonce),
	}}}
	for _, edit := range edits {
		edit(&e)
	}
	e.ID = e.Signed.ID()
	return e
}

func mustAdd(t testing.TB, j *Journal, entries ...Entry) []*Record {
	t.Helper()
	results, err := j.Add(t.Context(), entries...)
	require.NoError(t, err)
	ids := make([]common.Hash, len(entries))
	for i, result := range results {
		require.NoError(t, result.Err)
		ids[i] = entries[i].ID
	}
	records, err := j.Get(t.Context(), ids...)
	require.NoError(t, err)
	return records
}

func mustSave(t testing.TB, j *Journal, records ...*Record) {
	t.Helper()
	saved, err := j.Save(t.Context(), records...)
	require.NoError(t, err)
	require.Len(t, saved, len(records))
}

func mustPick(t testing.TB, j *Journal, key common.Address, payments int) []*Record {
	t.Helper()
	picked, err := j.Next(t.Context(), Selection{Key: key, MaxPayments: payments})
	require.NoError(t, err)
	return picked
}

// mustTake sends the next messages in the key's next transaction.
func mustTake(t testing.TB, j *Journal, key common.Address, payments int) []*Record {
	t.Helper()
	return mustSend(t, j, key, mustPick(t, j, key, payments))
}

func mustSend(t testing.TB, j *Journal, key common.Address, records []*Record) []*Record {
	t.Helper()
	state, err := j.chain.Load(t.Context(), key)
	require.NoError(t, err)
	require.NoError(t, j.Send(t.Context(), key, attempt(state.Next, int64(key[0])), records, Terms{}, time.Now()))
	return records
}

func executeFinally(r *Record) {
	r.Close(relay.Report{ID: r.ID, Status: relay.Executed, TxHash: common.Hash{1}, BlockNumber: 7, Final: true}, common.Hash{})
}

func noncesOf(records []*Record) []uint64 {
	nonces := []uint64{}
	for _, r := range records {
		nonces = append(nonces, r.Signed.Nonce.Uint64())
	}
	return nonces
}

// attempt is a transaction that may cost gwei.
func attempt(nonce uint64, gwei int64) *types.Transaction {
	return types.NewTx(&types.DynamicFeeTx{Nonce: nonce, Gas: 1000, GasFeeCap: big.NewInt(gwei * 1e6)})
}
