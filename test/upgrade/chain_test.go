package upgrade

import (
	"context"
	"sync"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core"
	"github.com/ethereum/go-ethereum/core/rawdb"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/eth"
	"github.com/ethereum/go-ethereum/eth/catalyst"
	"github.com/ethereum/go-ethereum/eth/ethconfig"
	"github.com/ethereum/go-ethereum/eth/filters"
	"github.com/ethereum/go-ethereum/ethclient"
	"github.com/ethereum/go-ethereum/node"
	"github.com/ethereum/go-ethereum/p2p"
	"github.com/ethereum/go-ethereum/rlp"
	"github.com/ethereum/go-ethereum/rpc"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/faultproxy"
	"github.com/transferrelay/transferrelay/internal/servetest"
)

// epoch is how often go-ethereum's simulated beacon makes a block final.
const epoch = 32

// savedChain is all that is needed to start a chain again.
type savedChain struct {
	Genesis *core.Genesis
	Blocks  hexutil.Bytes // RLP, from block 1
	Pending types.Transactions
}

// chain is a go-ethereum node that makes blocks when told to. Unlike a devnet, it can be saved.
type chain struct {
	*ethclient.Client
	proxy *faultproxy.Proxy

	t       *testing.T
	genesis *core.Genesis
	eth     *eth.Ethereum
	mu      sync.Mutex // held while the beacon makes a block
	beacon  *catalyst.SimulatedBeacon
}

func startChain(t *testing.T, saved savedChain) *chain {
	t.Helper()
	stack, err := node.New(&node.Config{
		HTTPHost: "127.0.0.1", HTTPModules: []string{"eth"}, HTTPTimeouts: rpc.DefaultHTTPTimeouts,
		P2P: p2p.Config{NoDiscovery: true, NoDial: true},
	})
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, stack.Close()) })

	config := ethconfig.Defaults
	config.Genesis, config.SyncMode = saved.Genesis, ethconfig.FullSync
	config.StateScheme, config.NoPruning = rawdb.HashScheme, true
	config.TrieCleanCache, config.TrieDirtyCache, config.SnapshotCache = 16, 0, 0
	config.LogNoHistory, config.TxPool.NoLocals = true, true
	service, err := eth.New(stack, &config)
	require.NoError(t, err)
	logs := filters.NewFilterAPI(filters.NewFilterSystem(service.APIBackend, filters.Config{}))
	stack.RegisterAPIs([]rpc.API{{Namespace: "eth", Service: logs}})
	require.NoError(t, stack.Start())

	c := &chain{Client: ethclient.NewClient(stack.Attach()), proxy: faultproxy.New(t, stack.HTTPEndpoint()), t: t, genesis: saved.Genesis, eth: service}
	if len(saved.Blocks) > 0 {
		c.restore(saved)
	}
	c.beacon, err = catalyst.NewSimulatedBeacon(0, common.Address{}, service)
	require.NoError(t, err)
	if len(saved.Blocks) == 0 {
		c.mine()
	}
	servetest.Eventually(t, func(t *assert.CollectT) { require.True(t, service.BlockChain().TxIndexDone()) })
	return c
}

func (c *chain) restore(saved savedChain) {
	var blocks types.Blocks
	require.NoError(c.t, rlp.DecodeBytes(saved.Blocks, &blocks))
	_, err := c.eth.BlockChain().InsertChain(blocks)
	require.NoError(c.t, err)
	final := c.eth.BlockChain().GetHeaderByNumber(c.head().Number.Uint64() / epoch * epoch)
	c.eth.BlockChain().SetFinalized(final)
	c.eth.BlockChain().SetSafe(final)
	require.NoError(c.t, c.eth.TxPool().Sync())
	for _, tx := range saved.Pending {
		require.NoError(c.t, c.SendTransaction(c.t.Context(), tx))
	}
}

func (c *chain) save() savedChain {
	blocks, err := rlp.EncodeToBytes(c.blocksAfter(0))
	require.NoError(c.t, err)
	pending, err := c.eth.APIBackend.GetPoolTransactions()
	require.NoError(c.t, err)
	return savedChain{c.genesis, blocks, pending}
}

func (c *chain) head() *types.Header { return c.eth.BlockChain().CurrentBlock() }

func (c *chain) blocksAfter(number uint64) (blocks types.Blocks) {
	for n := number + 1; n <= c.head().Number.Uint64(); n++ {
		blocks = append(blocks, c.eth.BlockChain().GetBlockByNumber(n))
	}
	return blocks
}

func (c *chain) mine() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.beacon.Commit()
}

// finalize makes blocks until all so far are final.
func (c *chain) finalize() {
	for target := c.head().Number; c.eth.BlockChain().CurrentFinalBlock().Number.Cmp(target) < 0; {
		c.mine()
	}
}

// advance makes a block that is so much later than the head. No transaction may be pending.
func (c *chain) advance(by time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	require.NoError(c.t, c.eth.TxPool().Sync())
	require.NoError(c.t, c.beacon.AdjustTime(by))
}

// autoMine makes a block whenever a transaction is pending, until stop is called or the test ends.
func (c *chain) autoMine() (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	var mining sync.WaitGroup
	mining.Go(func() {
		for ; ctx.Err() == nil; time.Sleep(20 * time.Millisecond) {
			if pending, _ := c.eth.TxPool().Stats(); pending > 0 {
				c.mine()
			}
		}
	})
	stop = func() { cancel(); mining.Wait() }
	c.t.Cleanup(stop)
	return stop
}
