package policy

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"time"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/transferrelay/transferrelay/internal/chain"
	"github.com/transferrelay/transferrelay/internal/reasoncode"
)

var (
	errPriceStale = reasoncode.Temporary("price_stale",
		"the relayer's price feed is out of date, so it serves only callers with an API key")
	errNotFeed = errors.New("it does not answer as a price feed with Chainlink's AggregatorV3 interface does")
)

// readFeed returns the answer of a feed with Chainlink's AggregatorV3 interface, if it was updated since a time.
func readFeed(ctx context.Context, node ethereum.ContractCaller, feed common.Address, since time.Time) (*big.Rat, error) {
	decimals, err := callFeed(ctx, node, feed, "decimals()", 1)
	if err != nil {
		return nil, err
	}
	round, err := callFeed(ctx, node, feed, "latestRoundData()", 5)
	if err != nil {
		return nil, err
	}
	answer, updatedAt := round[1], round[3]
	negative := answer.Bit(255) == 1
	switch {
	case decimals[0].BitLen() > 8:
		return nil, fmt.Errorf("%w: %w", errPriceStale, errNotFeed)
	case negative || answer.Sign() == 0:
		return nil, fmt.Errorf("%w: its price is not above zero", errPriceStale)
	case updatedAt.Cmp(big.NewInt(since.Unix())) < 0:
		updated := time.Unix(updatedAt.Int64(), 0).UTC()
		return nil, fmt.Errorf("%w: it was last updated at %s", errPriceStale, updated.Format(time.RFC3339))
	}
	return new(big.Rat).SetFrac(answer, pow10(uint8(decimals[0].Uint64()))), nil
}

// callFeed calls a function that takes nothing and returns some words.
func callFeed(ctx context.Context, node ethereum.ContractCaller, feed common.Address, function string, words int) ([]*big.Int, error) {
	output, err := node.CallContract(ctx, ethereum.CallMsg{To: &feed, Data: crypto.Keccak256([]byte(function))[:4]}, nil)
	if err != nil && !chain.Refused(err) {
		return nil, fmt.Errorf("read the price feed %s: %w", feed, err)
	}
	if len(output) < words*common.HashLength {
		return nil, fmt.Errorf("%w: %w", errPriceStale, errNotFeed)
	}
	results := make([]*big.Int, words)
	for i := range results {
		results[i] = new(big.Int).SetBytes(output[i*common.HashLength:][:common.HashLength])
	}
	return results, nil
}

func pow10(exponent uint8) *big.Int {
	return new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(exponent)), nil)
}
