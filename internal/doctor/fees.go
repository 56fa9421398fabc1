package doctor

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/transferrelay/transferrelay/internal/chain"
	"github.com/transferrelay/transferrelay/internal/cost"
	"github.com/transferrelay/transferrelay/internal/show"
	"github.com/transferrelay/transferrelay/internal/txmgr"
	"github.com/transferrelay/transferrelay/relay"
)

// checkGasPrice prices gas as a sender with these settings would.
func (n *node) checkGasPrice(ctx context.Context) Finding {
	const check = "gas price"
	keyless := relay.NewDigestSigner(nobody, nil) // a price needs no signature
	price, err := txmgr.New(n.Client, keyless, uint64(n.chain), new(txmgr.MemoryStore), n.bidding).GasPrice(ctx)
	if err != nil {
		return Failure(check, err)
	}
	text := show.Rough(price, show.GweiDecimals) + " gwei"
	switch {
	case price.Cmp(n.bidding.MaxFeePerGas) > 0:
		return Found(check, Failed, "%s, which is above the fee ceiling of %s", text, show.Gwei(n.bidding.MaxFeePerGas)).
			Advise("Nothing is sent until it falls. To pay that price, raise --max-fee.")
	case n.head.BaseFee == nil:
		return Found(check, OK, "%s, in legacy transactions, since blocks have no base fee", text)
	}
	tip, err := n.SuggestGasTipCap(ctx)
	switch {
	case chain.Refused(err):
		return Found(check, Limited, "%s, and it suggests no tip", text).
			Advise("The tip is worked out from eth_gasPrice. To choose it, give --tip.")
	case err != nil:
		return Failure(check, err)
	}
	return Found(check, OK, "%s, and it suggests a tip of %s", text, show.Rough(tip, show.GweiDecimals))
}

// checkDataCost finds what the chain charges beside the EVM's gas.
func (n *node) checkDataCost(ctx context.Context) Finding {
	const check, size, gas = "data cost", 1000, 100_000
	tariff, err := cost.NewMeter(n, time.Now).Tariff(ctx)
	if err != nil {
		return Failure(check, err)
	}
	var charges []string
	if extra := tariff.ExtraGas(size); extra > 0 {
		charges = append(charges, fmt.Sprintf("%d more gas", extra))
	}
	if fee := tariff.Surcharge(size, gas); fee.Sign() > 0 {
		charges = append(charges, n.chain.RoughCoins(fee)+" in data and operator fees")
	}
	if charges == nil {
		return Found(check, OK, "it charges only the EVM's gas")
	}
	return Found(check, OK, "a transaction of %d bytes costs about %s, which limits and budgets include",
		size, strings.Join(charges, " and "))
}
