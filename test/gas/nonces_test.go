package gas_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/gasbench"
	"github.com/transferrelay/transferrelay/relay/devnet"
)

const coldRead, warmAccess = 2_100, 100

// prices are the protocol's, for changing a cold slot: EIP-2929, and for Amsterdam EIP-8037 and EIP-8038.
var prices = map[devnet.Fork]struct{ empty, used, state, readFirst uint64 }{
	devnet.Osaka:     {empty: 22_100, used: 5_000},
	devnet.Amsterdam: {empty: 110_020, used: 12_100, state: 97_920, readFirst: warmAccess},
}

func TestTracedPricesAreTheProtocols(t *testing.T) {
	require.Equal(t, []gasbench.SlotPrice{
		{Fork: devnet.Osaka, Empty: 22_100, Used: 5_000},
		{Fork: devnet.Amsterdam, Empty: 110_020, Used: 12_100},
	}, standard(t).Prices)
}

func TestNonceGasFollowsFromThePrices(t *testing.T) {
	costs := standard(t).Nonces
	require.Len(t, costs, 2*4*11)
	for _, cost := range costs {
		price := prices[cost.Fork]
		empty, used := price.empty+price.readFirst, price.used+price.readFirst
		// A listed slot is warm, and the list is paid for with the calldata.
		const listed = coldRead - warmAccess

		want := map[gasbench.Case]uint64{
			gasbench.FirstMessage: empty, gasbench.NextNonce: used, gasbench.OutOfOrder: used, gasbench.AccessList: used - listed,
			gasbench.WindowShift: used, gasbench.WordBoundary: empty, gasbench.RandomNonce: empty, gasbench.NewPayer: empty,
			gasbench.WarmInBatch: 2 * warmAccess, gasbench.RunInBatch: (used + 99) / 100, gasbench.CrowdInBatch: used,
		}
		switch cost.Variant {
		case "naive":
			for name := range want {
				want[name] = empty
			}
			want[gasbench.AccessList] = empty - listed
		case "sliding":
			want[gasbench.WordBoundary] = used
		case "shared": // reads a second slot, for cancellations
			want[gasbench.NewPayer] = used
			for name := range want {
				want[name] += coldRead
			}
			want[gasbench.AccessList], want[gasbench.WarmInBatch] = used+coldRead-2*listed, 3*warmAccess
			want[gasbench.RunInBatch] = (used + coldRead + 99) / 100
			// This crowd's nonces lie in a used word and a new one.
			want[gasbench.CrowdInBatch] = (used + empty + 2*coldRead + 98*3*warmAccess + 99) / 100
		}
		assert.Equal(t, want[cost.Case], cost.NonceGas, "%s, %s, %s", cost.Fork, cost.Variant, cost.Case)
	}
}

func TestEachAccessIsAttributed(t *testing.T) {
	costs := standard(t).Nonces
	for fork, price := range prices {
		i := slices.IndexFunc(costs, func(c gasbench.NonceCost) bool {
			return c.Fork == fork && c.Variant == "bitmap" && c.Case == gasbench.FirstMessage
		})
		write := price.used + price.readFirst - coldRead
		tokenRead := gasbench.Access{Owner: gasbench.TokenStorage, Op: "SLOAD", Cold: true, Gas: coldRead}
		tokenWrite := gasbench.Access{Owner: gasbench.TokenStorage, Op: "SSTORE", Gas: write}
		require.Equal(t, []gasbench.Access{
			{Owner: gasbench.NonceStorage, Op: "SLOAD", Cold: true, Empty: true, Gas: coldRead},
			{Owner: gasbench.NonceStorage, Op: "SSTORE", Empty: true, Gas: price.empty + price.readFirst - coldRead, StateGas: price.state},
			tokenRead,             // the allowance
			tokenRead, tokenWrite, // the payer's balance
			tokenRead, tokenWrite, // the recipient's
		}, costs[i].Accesses, fork)
	}
}

func TestPartsAddUpToTheReceipt(t *testing.T) {
	for _, cost := range standard(t).Nonces {
		assert.Equal(t, cost.GasUsed, cost.Parts.Total(), "%s, %s, %s", cost.Fork, cost.Variant, cost.Case)
	}
	check := func(t *testing.T, figures []gasbench.Figure) {
		require.NotEmpty(t, figures)
		for _, f := range figures {
			assert.Equal(t, f.GasUsed, f.Parts.Total(), "%s, %s, %s", f.Fork, f.Contender, f.Workload)
		}
	}
	check(t, standard(t).Workloads)
	t.Run("shapes", func(t *testing.T) { check(t, shapes(t).Shapes) })
	t.Run("race", func(t *testing.T) { check(t, race(t).Race) })
}

func TestTextbookClaim(t *testing.T) {
	savings := standard(t).Savings[:4]
	require.Equal(t, gasbench.Saving{Fork: devnet.Osaka, Counted: "the write alone", Naive: 20_000, Bitmap: 2_900, Percent: 85.5}, savings[0])
	for i := 1; i < len(savings); i++ {
		require.Less(t, savings[i].Percent, savings[i-1].Percent, savings[i].Counted)
	}
}

func TestSlotsCreated(t *testing.T) {
	got := map[string]string{}
	for _, count := range standard(t).Slots {
		got[count.Variant] += fmt.Sprint(" ", count.Slots)
	}
	// One payer in sequence, one at random, and 100 payers.
	require.Equal(t, map[string]string{
		"naive": " 1000 1000 1000", "bitmap": " 4 1000 100", "sliding": " 1 1000 100", "shared": " 4 1000 4",
	}, got)
}
