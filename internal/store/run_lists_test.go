package store

import (
	"errors"
	"fmt"
	"iter"
	"math/big"
	"path/filepath"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/relay"
)

func numbered(n int) common.Address { return common.BigToAddress(big.NewInt(int64(n + 1))) }

// addPaidRuns stores runs of one message. Run n is in token n%2, and at time 1000+n/2 pays recipient n and alice.
func addPaidRuns(t testing.TB, j *Journal, count int) {
	require.NoError(t, j.db.write(t.Context(), func(s *session) error {
		for n := range count {
			token, at := numbered(n%2), 1000+n/2
			if err := s.exec(`INSERT INTO runs (relay, token, payer, id, digest, valid_before, ended, replaced, ordinal, chain, dated, watched)
				VALUES ($1, $2, $3, $4, $5, 0, 0, FALSE, $6, $7, $8, FALSE)`, j.id, token, bob, fmt.Append(nil, n), common.Hash{}, n, j.chain.id, at); err != nil {
				return err
			}
			if err := j.chain.replacePaid(s, int64(n), 0, token, &PaidMessage{
				Time: uint64(at), TxHash: common.BytesToHash(numbered(n).Bytes()), Fee: *uint256.NewInt(7), Payments: []relay.Payment{{To: numbered(n)}, {To: alice}, {To: alice}},
			}); err != nil {
				return err
			}
		}
		return nil
	}))
}

// numbersOf returns the run numbers of up to limit items.
func numbersOf[T ListedRun | PaidMessage](t testing.TB, items iter.Seq2[T, error], limit int) (numbers []int64) {
	for item, err := range items {
		require.NoError(t, err)
		switch item := any(item).(type) {
		case ListedRun:
			numbers = append(numbers, item.Number)
		case PaidMessage:
			numbers = append(numbers, item.Run)
		}
		if len(numbers) == limit {
			break
		}
	}
	return numbers
}

func TestPaidRuns(t *testing.T) {
	onBothDatabases(t, map[string]func(*testing.T, string){"are listed in pages, and follow a reorg": func(t *testing.T, location string) {
		ctx, j := t.Context(), openJournal(t, location)
		c, all := j.Chain(), 2*listPage+1
		addPaidRuns(t, j, all)
		paid := func(period Period, by PaidIndex) []int64 { return numbersOf(t, c.PaidIn(ctx, period, by), -1) }
		assert.Len(t, paid(Period{}, PaidIndex{Recipient: alice}), all)
		assert.Len(t, numbersOf(t, c.RunsIn(ctx, Period{}, common.Address{}), -1), all)
		assert.Equal(t, []int64{5, 4, 3, 2}, paid(Period{1001, 1003}, PaidIndex{}))
		assert.Equal(t, []int64{5, 3}, paid(Period{1001, 1003}, PaidIndex{Token: numbered(1)}))
		assert.Equal(t, []int64{4, 2}, numbersOf(t, c.RunsIn(ctx, Period{1001, 1003}, numbered(0)), -1))
		assert.Equal(t, []int64{9}, paid(Period{}, PaidIndex{TxHash: common.BytesToHash(numbered(9).Bytes())}))
		count, err := c.PaymentsIn(ctx, common.BytesToHash(numbered(9).Bytes()))
		require.NoError(t, err)
		assert.Equal(t, 3, count)

		rows := []RunRow{{Payment: relay.Payment{To: alice}, Line: 2, Name: "A\x00"}}
		require.NoError(t, c.SaveRunFile(ctx, 9, []byte("{}"), func(yield func(int, []RunRow) bool) { yield(0, rows) }))
		require.NoError(t, c.SaveProgress(ctx, 9, RunProgress{Token: relay.Token{Symbol: "X", Decimals: 6}, Paid: map[int]*PaidMessage{0: nil}, Watched: true}))
		assert.Empty(t, paid(Period{}, PaidIndex{Recipient: numbered(9)}))
		stored, err := c.RunRows(ctx, 9, 0, 0)
		require.NoError(t, err)
		assert.Equal(t, rows, stored)
		watched, err := c.WatchedRuns(ctx)
		require.NoError(t, err)
		named, err := c.RunsNamed(ctx, "9", "+")
		require.NoError(t, err)
		assert.Equal(t, watched, named)
		assert.Equal(t, []any{"9", "X", uint8(6), "{}"}, []any{named[0].ID, named[0].Symbol, *named[0].Decimals, string(named[0].Layout)})
	}})
}

// BenchmarkHistory makes each of history's queries once, for the oldest runs of journals of two sizes.
func BenchmarkHistory(b *testing.B) {
	for _, runs := range []int{1000, 100_000} {
		j := openJournal(b, filepath.Join(b.TempDir(), "journal.db"))
		addPaidRuns(b, j, runs)
		b.Run(fmt.Sprint(runs, " runs"), func(b *testing.B) {
			ctx := b.Context()
			c := j.Chain()
			early := Period{Until: 1100}
			tx := common.BytesToHash(numbered(3).Bytes())
			for b.Loop() {
				for _, period := range []Period{{}, early} {
					for _, by := range []PaidIndex{{}, {Recipient: alice}, {Recipient: numbered(3)}, {Token: numbered(1)}, {Token: numbered(2)}, {TxHash: tx}} {
						numbersOf(b, c.PaidIn(ctx, period, by), 20)
						numbersOf(b, c.RunsIn(ctx, period, by.Token), 20)
					}
				}
				_, err1 := c.RunsNamed(ctx, "3", "+")
				_, err2 := c.WatchedRuns(ctx)
				_, err3 := c.PaymentsIn(ctx, tx)
				require.NoError(b, errors.Join(err1, err2, err3))
			}
		})
	}
}
