package payout

import (
	"cmp"
	"encoding/json"
	"math/big"
	"os"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/transferrelay/transferrelay/internal/lane"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/sheet"
)

func payment(to, amount int) relay.Payment {
	return relay.Payment{To: common.BigToAddress(big.NewInt(int64(to))), Amount: *uint256.NewInt(uint64(amount))}
}

// The vectors were computed apart from this package, with viem, by the rules in docs/pay.md. If this
// test fails, the change would pay old runs again: undo it, and leave the vectors alone.
func TestDerivationIsFrozen(t *testing.T) {
	var vectors struct {
		Token, Payer common.Address
		Runs         []struct {
			Rows       int
			Label, ID  string
			ValidAfter lane.Seal
			Messages   []struct {
				Index, FirstAmount     int
				FirstTo                common.Address
				Nonces, Markers, Seals map[string]string
			}
		}
	}
	file, err := os.ReadFile("../../relay/payrun/testdata/derivation.json")
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(file, &vectors))
	require.Len(t, vectors.Runs, 3)

	for _, run := range vectors.Runs {
		rows := make([]sheet.Row, run.Rows)
		for i := range rows {
			rows[i].Payment = payment(i*7919%1000+1, run.Rows-i)
		}
		l := newLayout(rows)
		assert.Equal(t, run.ID, cmp.Or(run.Label, l.defaultID()))
		assert.Equal(t, run.ValidAfter, l.seal())
		for _, message := range run.Messages {
			first := l.paymentsOf(message.Index)[0]
			assert.Equal(t, message.FirstTo, first.To)
			assert.Equal(t, uint64(message.FirstAmount), first.Amount.Uint64())
			for _, variant := range relay.Variants() {
				claims := claimsOf(variant, store.RunKey{Token: vectors.Token, Payer: vectors.Payer, ID: run.ID}, l.messages())
				assert.Equal(t, message.Nonces[variant.String()], claims[message.Index].Nonce.Hex(), variant)
				inBatch := l.batchNonces(variant, claims[message.Index])
				assert.Equal(t, message.Markers[variant.String()], inBatch[1].Hex(), variant)
				assert.Equal(t, message.Seals[variant.String()], inBatch[2].Hex(), variant)
			}
		}
	}
}

func TestTheLongestRunHasDistinctNoncesOfThePayersOwn(t *testing.T) {
	key := store.RunKey{Payer: common.Address{1}, ID: "march"}
	for _, variant := range relay.Variants() {
		seen := map[uint256.Int]bool{}
		for _, claim := range claimsOf(variant, key, maxMessages) {
			number, seq := variant.Position(claim.Nonce)
			require.Equal(t, 87, number.BitLen())
			require.Less(t, seq, uint64(128))
			require.Equal(t, key.Payer, variant.Issuer(key.Payer, claim.Nonce))
			seen[claim.Nonce] = true
		}
		assert.Len(t, seen, maxMessages)
	}
}

func TestPaidPlusOwedIsTheFilePlusWhatWasOverpaid(t *testing.T) {
	payments := rapid.SliceOf(rapid.Custom(func(t *rapid.T) relay.Payment {
		return payment(rapid.IntRange(1, 4).Draw(t, "to"), rapid.IntRange(1, 5).Draw(t, "amount"))
	}))
	rapid.Check(t, func(t *rapid.T) {
		var rows []sheet.Row
		balance := map[common.Address]int{}
		for _, p := range payments.Draw(t, "file") {
			rows = append(rows, sheet.Row{Payment: p})
			balance[p.To] += int(p.Amount.Uint64())
		}
		paid := payments.Draw(t, "paid")
		for _, p := range paid {
			balance[p.To] -= int(p.Amount.Uint64())
		}
		owed := subtract(rows, paid)
		for _, row := range owed.Rows {
			require.False(t, row.Amount.IsZero())
			balance[row.To] -= int(row.Amount.Uint64())
			require.GreaterOrEqual(t, balance[row.To], 0, "paid more than the file says")
		}
		for _, p := range owed.Overpaid {
			balance[p.To] += int(p.Amount.Uint64())
		}
		for _, left := range balance {
			require.Zero(t, left)
		}
	})
}
