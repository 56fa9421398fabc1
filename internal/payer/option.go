package payer

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/internal/amount"
	"github.com/transferrelay/transferrelay/internal/parse"
	"github.com/transferrelay/transferrelay/internal/x402"
)

// maxOptions bounds the ways to pay that are tried, each of which may cost requests to the node.
const maxOptions = 4

// option is a way to pay that is within the user's limits.
type option struct {
	x402.Requirements
	price amount.Amount
	payTo common.Address

	// For a tab.
	relay  common.Address
	credit x402.Credit
}

func (o *option) givesCredit() bool { return !o.price.Above(o.credit.PerPayer) }

// rank orders options of one price, the lowest first. It puts a tab with credit first, since that waits for no block.
// Without credit, exact needs less gas and no allowance.
func (o *option) rank() int {
	switch {
	case o.givesCredit():
		return 0
	case o.Scheme == x402.SchemeExact:
		return 1
	}
	return 2
}

// readOptions returns the ways to pay that the user allows, the best first.
func (t *Transport) readOptions(accepts []x402.Requirements) (options []*option, err error) {
	network := x402.Network(t.chainID)
	for _, required := range accepts {
		method, _ := required.Extra["assetTransferMethod"].(string)
		known := required.Scheme == x402.SchemeTab || required.Scheme == x402.SchemeExact && (method == "" || method == "eip3009")
		if !known || required.Network != network || !strings.EqualFold(required.Asset, t.config.Token.Address.Hex()) {
			continue
		}
		if o, refusal := t.readOption(required); refusal == nil {
			options = append(options, o)
		} else {
			err = cmp.Or(err, refusal)
		}
	}
	if len(options) == 0 {
		first := accepts[0]
		return nil, cmp.Or(err, fmt.Errorf("the seller takes no payment in %s on %s that this client can make: it asks for %.50q on %.40q, in the scheme %.40q",
			t.config.Token.Address, network, first.Asset, first.Network, first.Scheme))
	}
	slices.SortStableFunc(options, func(a, b *option) int { return cmp.Or(a.price.Compare(b.price), a.rank()-b.rank()) })
	return options[:min(len(options), maxOptions)], nil
}

func (t *Transport) readOption(required x402.Requirements) (*option, error) {
	o := &option{Requirements: required}
	var errs [4]error
	if o.Scheme == x402.SchemeTab {
		named, _ := o.Extra[x402.ExtraRelay].(string)
		o.relay, errs[0] = parse.Address(named)
		o.credit, errs[1] = o.Credit()
	}
	o.price, errs[2] = amount.Parse(o.Amount)
	o.payTo, errs[3] = parse.Recipient(o.PayTo, t.config.Token.Address, o.relay)
	switch err := cmp.Or(errs[:]...); {
	case err != nil:
		return nil, fmt.Errorf("the seller's requirements: %w", err)
	case o.price == amount.Zero:
		return nil, errors.New("the seller's requirements have no amount")
	case o.price.Above(t.config.MaxPrice):
		return nil, fmt.Errorf("%w: the price is %s, and the most for one request is %s", ErrOverLimit, t.format(o.price), t.format(t.config.MaxPrice))
	}
	return o, nil
}

func (t *Transport) format(a amount.Amount) string { return t.config.Token.Format(a.Int()) }
