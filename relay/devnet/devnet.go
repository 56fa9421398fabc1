// Package devnet runs a local go-ethereum chain, in memory, under the rules of a real network.
package devnet

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math/big"
	"slices"
	"sync"
	"time"

	"github.com/ethereum/go-ethereum/core"
	"github.com/ethereum/go-ethereum/core/rawdb"
	"github.com/ethereum/go-ethereum/core/tracing"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/eth"
	"github.com/ethereum/go-ethereum/eth/ethconfig"
	"github.com/ethereum/go-ethereum/eth/filters"
	"github.com/ethereum/go-ethereum/eth/tracers"
	"github.com/ethereum/go-ethereum/ethclient"
	"github.com/ethereum/go-ethereum/node"
	"github.com/ethereum/go-ethereum/p2p"
	"github.com/ethereum/go-ethereum/params"
	"github.com/ethereum/go-ethereum/rpc"
)

// The chain's fixed and default parameters.
const (
	DefaultChainID = 1337
	BlockGasLimit  = 60_000_000
)

// Fork names a set of protocol rules.
type Fork string

// The rule sets that public networks run.
const (
	Osaka     Fork = "osaka"
	Amsterdam Fork = "amsterdam"
)

// Forks lists every rule set, the oldest first.
func Forks() []Fork { return []Fork{Osaka, Amsterdam} }

// Config describes a chain. The zero value is an Osaka chain with id 1337, reachable in process
// only, that makes a block for each transaction and calls it final at once.
type Config struct {
	Fork    Fork
	ChainID uint64

	Manual    bool          // make blocks only on Commit
	BlockTime time.Duration // make a block at this interval
	// FinalityDepth is how many blocks the "finalized" and "safe" tags trail the head, and so the
	// deepest possible Reorg.
	FinalityDepth uint64

	Listen bool // serve JSON-RPC over HTTP and WebSocket on 127.0.0.1
	Port   int  // 0 picks a free one

	Alloc     types.GenesisAlloc // more accounts; they override the built-in ones
	NoFactory bool               // leave out the standard CREATE2 factory
	Tracer    *tracing.Hooks     // sees each mined transaction once, and no eth_call
}

// Chain is a running chain. It is safe for concurrent use.
type Chain struct {
	config Config
	node   *node.Node
	eth    *eth.Ethereum
	client *ethclient.Client

	stop    chan struct{}
	ticking sync.WaitGroup
	close   func() error

	mu     sync.Mutex    // held while the head changes
	offset time.Duration // how far AdjustTime has moved the chain's clock
}

// New starts a chain, whose head is block 1. The caller closes it.
func New(config Config) (*Chain, error) {
	config.Fork = cmp.Or(config.Fork, Osaka)
	config.ChainID = cmp.Or(config.ChainID, DefaultChainID)
	switch {
	case !slices.Contains(Forks(), config.Fork):
		return nil, fmt.Errorf("unknown fork %q: choose %s or %s", config.Fork, Osaka, Amsterdam)
	case config.BlockTime < 0:
		return nil, fmt.Errorf("block time %s is negative", config.BlockTime)
	case config.BlockTime > 0 && config.Manual:
		return nil, errors.New("a chain with a block time cannot also be mined manually")
	}
	stack, err := node.New(config.nodeConfig())
	if err != nil {
		return nil, fmt.Errorf("create node: %w", err)
	}
	c := &Chain{config: config, node: stack, stop: make(chan struct{})}
	c.close = sync.OnceValue(c.shutDown)
	if err := c.start(); err != nil {
		return nil, errors.Join(fmt.Errorf("start local chain: %w", err), stack.Close())
	}
	return c, nil
}

func (c *Chain) start() (err error) {
	if c.eth, err = newService(c.node, c.config); err != nil {
		return err
	}
	logs := filters.NewFilterAPI(filters.NewFilterSystem(c.eth.APIBackend, filters.Config{}))
	c.node.RegisterAPIs(append(c.apis(), rpc.API{Namespace: "eth", Service: logs}))
	if err := c.node.Start(); err != nil {
		return err
	}
	// Until go-ethereum has indexed a first block, it answers a lookup of an unknown transaction
	// with an error in place of null.
	if _, err := c.Commit(); err != nil {
		return err
	}
	for !c.eth.BlockChain().TxIndexDone() {
		time.Sleep(time.Millisecond)
	}
	c.client = ethclient.NewClient(c.node.Attach())
	if c.config.BlockTime > 0 {
		c.ticking.Go(c.tick)
	}
	return nil
}

// Client returns a client that reaches the chain in process. Close closes it.
func (c *Chain) Client() *ethclient.Client { return c.client }

// ChainID returns the chain's id.
func (c *Chain) ChainID() uint64 { return c.config.ChainID }

// URL returns the address of the JSON-RPC listener, or "" without Config.Listen.
func (c *Chain) URL() string {
	if !c.config.Listen {
		return ""
	}
	return c.node.HTTPEndpoint()
}

// Close stops the chain and discards it.
func (c *Chain) Close() error { return c.close() }

func (c *Chain) shutDown() error {
	c.mu.Lock()
	close(c.stop)
	c.mu.Unlock()
	c.ticking.Wait()
	c.client.Close()
	return c.node.Close()
}

func (c Config) nodeConfig() *node.Config {
	config := node.DefaultConfig
	config.DataDir = ""
	config.P2P = p2p.Config{NoDiscovery: true, NoDial: true}
	if c.Listen {
		modules := []string{"eth", "net", "web3", "txpool", "evm", "anvil"}
		config.HTTPHost, config.HTTPPort, config.HTTPModules = "127.0.0.1", c.Port, modules
		config.WSHost, config.WSPort, config.WSModules = "127.0.0.1", c.Port, modules
	}
	return &config
}

// tracerDirectory guards go-ethereum's global list of tracers, the only way to install one.
var tracerDirectory sync.Mutex

func newService(stack *node.Node, c Config) (*eth.Ethereum, error) {
	config := ethconfig.Defaults
	config.Genesis = c.genesis()
	config.SyncMode = ethconfig.FullSync
	config.StateScheme, config.NoPruning = rawdb.HashScheme, true // every block's state stays readable
	config.TrieCleanCache, config.TrieDirtyCache, config.SnapshotCache = 16, 0, 16
	config.LogNoHistory = true
	config.TxPool.NoLocals = true
	config.Miner.GasCeil = BlockGasLimit
	config.Miner.Recommit = time.Minute // a slow machine still fills its blocks
	if c.Tracer != nil {
		tracerDirectory.Lock()
		defer tracerDirectory.Unlock()
		config.VMTrace = "devnet"
		tracers.LiveDirectory.Register(config.VMTrace, func(json.RawMessage) (*tracing.Hooks, error) { return c.Tracer, nil })
	}
	service, err := eth.New(stack, &config)
	if err != nil {
		return nil, err
	}
	// With no fee history, Foundry's cast offers a tip of one wei. The pool accepts that, but by default it is never mined.
	return service, service.Miner().SetGasTip(big.NewInt(1))
}

func (c Config) genesis() *core.Genesis {
	// go-ethereum's development rules switch on a later fork without Amsterdam, which gives
	// Amsterdam's opcode prices under Osaka's transaction rules. No network runs that.
	rules := *params.AllDevChainProtocolChanges
	rules.ChainID = new(big.Int).SetUint64(c.ChainID)
	rules.BogotaTime = nil
	if c.Fork == Amsterdam {
		rules.AmsterdamTime = new(uint64)
	}
	alloc := core.SystemContractAllocs()
	if c.NoFactory {
		delete(alloc, params.DeterministicFactoryAddress)
	}
	for _, account := range Accounts() {
		alloc[account.Address] = types.Account{Balance: new(big.Int).Mul(big.NewInt(accountEther), big.NewInt(params.Ether))}
	}
	maps.Copy(alloc, c.Alloc)
	return &core.Genesis{Config: &rules, GasLimit: BlockGasLimit, Alloc: alloc, Timestamp: uint64(time.Now().Unix()) - 1}
}
