package payer

import (
	"context"
	"fmt"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/bindings"
	"github.com/transferrelay/transferrelay/internal/ethcall"
	"github.com/transferrelay/transferrelay/internal/printable"
	"github.com/transferrelay/transferrelay/relay"
)

// ReadToken is [relay.Client.Token] for a chain that may have no relay, which the scheme exact does without.
func ReadToken(ctx context.Context, node relay.Backend, address common.Address) (relay.Token, error) {
	erc20 := bindings.NewFaucetToken()
	answers, err := ethcall.Probe(ctx, node, address, erc20.PackDecimals(), erc20.PackSymbol())
	if err != nil {
		return relay.Token{}, fmt.Errorf("read token %s: %w", address, err)
	}
	decimals, err := erc20.UnpackDecimals(answers[0])
	if err != nil {
		return relay.Token{}, fmt.Errorf("%s does not answer decimals() on this chain: %w", address, relay.ErrNotToken)
	}
	symbol, _ := erc20.UnpackSymbol(answers[1]) // it is only for show
	return relay.Token{Address: address, Symbol: fmt.Sprintf("%.32s", printable.Text(symbol)), Decimals: decimals}, nil
}
