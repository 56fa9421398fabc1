package doctor

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/ethereum/go-ethereum/ethclient"
	"github.com/ethereum/go-ethereum/rpc"

	"github.com/transferrelay/transferrelay/internal/chain"
	"github.com/transferrelay/transferrelay/internal/ethcall"
	"github.com/transferrelay/transferrelay/internal/failover"
	"github.com/transferrelay/transferrelay/internal/show"
	"github.com/transferrelay/transferrelay/internal/txmgr"
)

// checkTimeout bounds the checks of one node. Those of a node that works take a few seconds.
const checkTimeout = 30 * time.Second

// nobody is an account with no code, no logs and no known key.
var nobody = common.BytesToAddress(crypto.Keccak256([]byte("TransferRelay doctor")))

// node is the node at one URL that is being checked.
type node struct {
	*ethclient.Client
	url     string
	chain   show.Chain
	head    *chain.Block
	bidding txmgr.Config
}

// Node checks one URL on its own, since failover would hide its limits. It reports whether the node answers at all.
func Node(ctx context.Context, url string, bidding txmgr.Config) (findings []Finding, answers bool) {
	ctx, cancel := context.WithTimeout(ctx, checkTimeout)
	defer cancel()
	n, err := connect(ctx, url, bidding)
	if err != nil {
		return []Finding{Failure("chain", err).Advise("Check the URL, and its API key if it has one.")}, false
	}
	defer n.Close()
	checks := []func(context.Context) Finding{
		n.checkHead, n.checkFinality, n.checkLogs, n.checkOldState, n.checkOldBlocks,
		n.checkCalls, n.checkOverrides, n.checkGasPrice, n.checkDataCost,
	}
	findings = make([]Finding, len(checks))
	var checking sync.WaitGroup
	for i, check := range checks {
		checking.Go(func() { findings[i] = check(ctx) })
	}
	checking.Wait()
	return append(findings, n.checkBurst(ctx)), true // last, since it may use up a rate limit
}

func connect(ctx context.Context, url string, bidding txmgr.Config) (*node, error) {
	client, err := failover.Dialer{}.Dial(ctx, url)
	if err != nil {
		return nil, err
	}
	id, err := client.ChainID(ctx)
	if err != nil {
		return nil, fmt.Errorf("reading the chain id: %w", err)
	}
	head, err := chain.Read(ctx, client, rpc.LatestBlockNumber)
	return &node{Client: client, url: url, chain: show.Chain(id.Uint64()), head: head, bidding: bidding}, err
}

func (n *node) checkHead(context.Context) Finding {
	const stale = 10 * time.Minute
	if age := time.Since(time.Unix(int64(n.head.Time), 0)); age > stale {
		return Found("chain", Limited, "%s, at block %d, which is %s old", n.chain, n.head.Number, age.Round(time.Minute)).
			Advise("Unless the chain makes blocks only on demand, the node is not in sync. Use another.")
	}
	return Found("chain", OK, "%s, at block %d", n.chain, n.head.Number)
}

func (n *node) checkFinality(ctx context.Context) Finding {
	const check = "finality"
	final, err := chain.Read(ctx, n, rpc.FinalizedBlockNumber)
	switch {
	case chain.RefusedQuery(err) || errors.Is(err, ethereum.NotFound):
		return Found(check, Limited, "it names no finalized block").
			Advise(fmt.Sprintf("A payment counts as final once it is %d blocks deep and an hour old.", chain.FinalDepth))
	case err != nil:
		return Failure(check, err)
	}
	return Found(check, OK, "block %d is final", final.Number)
}

// checkCalls finds how much revert data eth_call returns. Bulk reads get their results that way.
func (n *node) checkCalls(ctx context.Context) Finding {
	const check = "calls"
	errCut := errors.New("the answer is cut short")
	size, err := findLimit([]uint64{32, 4000, 50_000, 100_000, 250_000}, func(size uint64) error {
		code := []byte{0x62, byte(size >> 16), byte(size >> 8), byte(size), 0x60, 0x00, 0xfd} // revert(0, size)
		data, err := ethcall.ForRevert(ctx, n, ethereum.CallMsg{Data: code}, nil)
		if err == nil && uint64(len(data)) != size {
			return errCut
		}
		return err
	})
	switch {
	case err == nil:
		return Found(check, OK, "eth_call returns %d bytes of revert data", size.works)
	case size.works == 0:
		return Found(check, Failed, "eth_call does not run creation code and return its revert data: %v", err).
			Advise("Balances and nonces are read that way. Use another node.")
	}
	return Found(check, Limited, "eth_call returns %d bytes, and not %d", size.works, size.fails).
		Advise("Large reads are split, and take more requests.")
}

func (n *node) checkOverrides(ctx context.Context) Finding {
	const check, returnsAWord = "overrides", "0x60206000f3"
	var answer hexutil.Bytes
	overrides := map[common.Address]map[string]string{nobody: {"code": returnsAWord}}
	err := n.Client.Client().CallContext(ctx, &answer, "eth_call", map[string]any{"to": nobody, "data": "0x"}, "latest", overrides)
	treatment := "ignores"
	switch {
	case len(answer) == common.HashLength:
		return Found(check, OK, "eth_call takes state overrides")
	case chain.RefusedQuery(err):
		treatment = "refuses"
	case err != nil:
		return Failure(check, err)
	}
	return Found(check, Limited, "eth_call %s state overrides", treatment).
		Advise("pay works, but its preview cannot try every row or see what would arrive. For that, run --dry-run on another node.")
}

// checkBurst makes some requests at once, with no retries, to see a rate limit or replicas that lag.
func (n *node) checkBurst(ctx context.Context) Finding {
	const check, callers, each = "load", 5, 5
	client, err := failover.Dialer{Rounds: 1}.DialService(ctx, n.url)
	if err != nil {
		return Failure(check, err)
	}
	defer client.Close()
	heads := make([][]hexutil.Uint64, callers)
	var calling sync.WaitGroup
	for i := range heads {
		calling.Go(func() {
			for range each {
				var head hexutil.Uint64
				if client.CallContext(ctx, &head, "eth_blockNumber") == nil {
					heads[i] = append(heads[i], head)
				}
			}
		})
	}
	calling.Wait()
	all := slices.Concat(heads...)
	wentBack := slices.ContainsFunc(heads, func(seen []hexutil.Uint64) bool { return !slices.IsSorted(seen) })
	switch {
	case len(all) < callers*each:
		return Found(check, Limited, "it refused %d of %d quick requests", callers*each-len(all), callers*each).
			Advise("Requests are retried, so commands are slower. For serve, use a plan with a higher rate limit, or add an --rpc-url.")
	case uint64(slices.Min(all)) < n.head.Number || wentBack:
		return Found(check, Limited, "some answers come from a node that is behind the others").
			Advise("Reads are retried until it catches up.")
	}
	return Found(check, OK, "it answered %d quick requests", len(all))
}

// limit is where a node stops serving something: between a size that works and one that fails. Either is 0 if none did.
type limit struct{ works, fails uint64 }

// findLimit tries each step in turn. If one fails, it narrows the gap by bisection, and returns that step's error.
func findLimit(steps []uint64, try func(uint64) error) (l limit, err error) {
	const halvings = 12
	const hanging = 5 * time.Second // some gateways hang instead of refusing, so a try this slow ends the bisection
	var slow bool
	probe := func(size uint64) error {
		start := time.Now()
		err := try(size)
		slow = time.Since(start) >= hanging
		switch {
		case err == nil:
			l.works = size
		case l.fails == 0 || !errors.Is(err, context.DeadlineExceeded):
			l.fails = size
		}
		return err
	}
	for i := 0; i < len(steps) && err == nil; i++ {
		err = probe(steps[i])
	}
	for i := 0; i < halvings && l.works > 0 && l.fails > l.works+1 && !slow; i++ {
		_ = probe((l.works + l.fails) / 2) // probe records the outcome in l
	}
	return l, err
}
