package service_test

import (
	"math/big"
	"testing"

	"github.com/ethereum/go-ethereum/params"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/faultproxy"
	"github.com/transferrelay/transferrelay/internal/relaytest"
)

func TestAFeeCoversARollupsDataFee(t *testing.T) {
	const coinPrice = 3000e6 // in the token's smallest units
	p := newPublic(t, newRig(t, relaytest.Config{}), sqlite(t))
	p.Proxy.Set(faultproxy.Faults{L1Fee: big.NewInt(params.Ether / 1000)}) // ten times the gas
	p.Start("--coin-price", "3000")
	p.awaitFee(1)
	_, fee := p.prepared(0)
	require.Greater(t, fee, int64(coinPrice/1000))
}
