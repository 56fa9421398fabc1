package faultproxy_test

import (
	"math/big"
	"testing"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/ethclient"
	"github.com/ethereum/go-ethereum/rpc"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/faultproxy"
	"github.com/transferrelay/transferrelay/internal/testenv"
)

func TestPrunedAndLaggingNodes(t *testing.T) {
	ctx := t.Context()
	proxy := faultproxy.New(t, testenv.Anvil(t, "--no-mining", "--slots-in-an-epoch", "1"))
	node, err := ethclient.Dial(proxy.URL)
	require.NoError(t, err)
	defer node.Close()

	// Each of blocks 1 to 6 has one transaction, with one log.
	var accounts []common.Address
	require.NoError(t, node.Client().Call(&accounts, "eth_accounts"))
	hashes := make([]common.Hash, 6)
	for i := range hashes {
		const log0 = "0x5f5fa0"
		require.NoError(t, node.Client().Call(&hashes[i], "eth_sendTransaction", map[string]any{"from": accounts[0], "data": log0}))
		require.NoError(t, node.Client().Call(nil, "evm_mine"))
	}

	type seen struct {
		head, latest, finalized, accountNonce uint64
		logs, receipts, transactions          []uint64 // the numbers of their blocks
	}
	look := func(faults faultproxy.Faults) (s seen) {
		proxy.Set(faults)
		s.head, err = node.BlockNumber(ctx)
		require.NoError(t, err)
		for tag, number := range map[rpc.BlockNumber]*uint64{rpc.LatestBlockNumber: &s.latest, rpc.FinalizedBlockNumber: &s.finalized} {
			header, err := node.HeaderByNumber(ctx, big.NewInt(tag.Int64()))
			require.NoError(t, err)
			*number = header.Number.Uint64()
		}
		_, err = node.HeaderByNumber(ctx, new(big.Int).SetUint64(s.head+1))
		require.ErrorIs(t, err, ethereum.NotFound)
		_, err = node.NonceAt(ctx, accounts[0], new(big.Int).SetUint64(s.head+1))
		require.Error(t, err)
		s.accountNonce, err = node.NonceAt(ctx, accounts[0], nil)
		require.NoError(t, err)
		logs, err := node.FilterLogs(ctx, ethereum.FilterQuery{})
		require.NoError(t, err)
		for _, log := range logs {
			s.logs = append(s.logs, log.BlockNumber)
		}
		for i, hash := range hashes {
			if _, err := node.TransactionReceipt(ctx, hash); err == nil {
				s.receipts = append(s.receipts, uint64(i+1))
			}
			if _, _, err := node.TransactionByHash(ctx, hash); err == nil {
				s.transactions = append(s.transactions, uint64(i+1))
			}
		}
		return s
	}

	all, late, early := []uint64{1, 2, 3, 4, 5, 6}, []uint64{5, 6}, []uint64{1, 2, 3}
	require.Equal(t, seen{6, 6, 4, 6, all, all, all}, look(faultproxy.Faults{}))
	require.Equal(t, seen{6, 6, 4, 6, nil, all, all}, look(faultproxy.Faults{HideLogs: true}))
	require.Equal(t, seen{6, 6, 4, 6, late, late, late}, look(faultproxy.Faults{ForgetBefore: 5}))
	require.Equal(t, seen{3, 3, 1, 3, early, early, early}, look(faultproxy.Faults{Lag: 3}))
}
