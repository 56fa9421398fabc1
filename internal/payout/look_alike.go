package payout

import (
	"cmp"

	"github.com/ethereum/go-ethereum/common"
	"github.com/samber/lo"
)

// never stands for the index of the earlier payout that last paid a recipient, if none has.
const never = -1

// lookAlike is an earlier recipient whom a new one resembles.
type lookAlike struct {
	address common.Address
	paidIn  *earlierPayout
}

// findLookAlikes maps each recipient who was never paid to an earlier recipient with a similar address, if there is
// one.
func findLookAlikes(lastPaid map[common.Address]int, earlier []*earlierPayout) map[common.Address]lookAlike {
	unpaidByPart := map[addressPart][]common.Address{}
	found := map[common.Address]lookAlike{}
	for to := range lo.PickByValues(lastPaid, []int{never}) {
		for _, part := range comparedParts(to) {
			unpaidByPart[part] = append(unpaidByPart[part], to)
		}
	}
	for _, e := range earlier {
		for h := range e.amount {
			for _, part := range comparedParts(h.to) {
				for _, to := range unpaidByPart[part] {
					found[to] = cmp.Or(found[to], lookAlike{h.to, e})
				}
				delete(unpaidByPart, part)
			}
		}
	}
	return found
}

// addressPart is an address with some of its bytes set to zero.
type addressPart common.Address

// comparedParts returns the parts by which addresses count as similar. An address that is made to look like another
// has the same two ends, which are all that wallets show. An address with a typo has one half unchanged.
func comparedParts(address common.Address) []addressPart {
	const end, half = 2, common.AddressLength / 2
	ends, front, back := addressPart(address), addressPart(address), addressPart(address)
	clear(ends[end : common.AddressLength-end])
	clear(front[half:])
	clear(back[:half])
	return lo.Compact([]addressPart{ends, front, back})
}
