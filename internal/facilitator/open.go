package facilitator

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/internal/clock"
	"github.com/transferrelay/transferrelay/internal/deployment"
	"github.com/transferrelay/transferrelay/internal/eip3009"
	"github.com/transferrelay/transferrelay/internal/policy"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/internal/txmgr"
	"github.com/transferrelay/transferrelay/internal/x402"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/relayer"
)

// deployTimeout is the longest that Open waits for the batcher's deployment.
const deployTimeout = 30 * time.Second

// Config is the relayer that a facilitator settles through, and the parts that it was made from.
type Config struct {
	Backend deployment.Backend
	Client  *relay.Client
	Journal *store.Journal
	Relayer *relayer.Relayer
	Engine  relayer.Config

	Tokens []common.Address
	// Stopping, once closed, says that the relayer will send nothing more, so that no caller waits for it in vain.
	Stopping <-chan struct{}

	fundedUntil *atomic.Int64 // when checkEther next asks the node, in Unix milliseconds
}

// Open returns a Facilitator that has tabs in all of the tokens, and the scheme exact in those that have EIP-3009. If there
// are any, it deploys the batcher where that is missing. Call it before the relayer runs, since it needs one of its keys.
func Open(ctx context.Context, config Config) (*Facilitator, error) {
	config.Engine.Logger = cmp.Or(config.Engine.Logger, slog.New(slog.DiscardHandler))
	config.Engine.MaxWait = cmp.Or(config.Engine.MaxWait, policy.DefaultMaxWait)
	config.Engine.BatchSize = cmp.Or(config.Engine.BatchSize, policy.DefaultBatchSize)
	config.Engine.Poll = cmp.Or(config.Engine.Poll, policy.DefaultPoll)
	config.Engine.Clock = cmp.Or(config.Engine.Clock, clock.System)
	config.fundedUntil = new(atomic.Int64)

	f := New(config.Client.Domain().ChainID, txmgr.Addresses(config.Engine.Keys))
	f.tabs = newTabs(config)
	f.Register(x402.SchemeTab, f.tabs)
	var tokens []*eip3009.Token
	for _, address := range config.Tokens {
		token, err := eip3009.Detect(ctx, config.Client, address)
		if err != nil {
			return nil, err
		}
		if token != nil {
			tokens = append(tokens, token)
		} else {
			config.Engine.Logger.InfoContext(ctx, "the token has no EIP-3009, so x402 payments in it are only on tabs, and not in the scheme exact", "token", address.Hex())
		}
	}
	if len(tokens) == 0 {
		return f, nil
	}
	f.Register(x402.SchemeExact, newExact(config, tokens))
	if err := deployBatcher(ctx, &config); err != nil {
		config.Engine.Logger.WarnContext(ctx, "the EIP-3009 batcher is not deployed, so each x402 payment takes a transaction until it is",
			"address", deployment.Batcher().Address().Hex(), "cause", err)
	}
	return f, nil
}

// Run settles tabs as they fall due, until the context ends.
func (f *Facilitator) Run(ctx context.Context) { f.tabs.Run(ctx) }

// deployBatcher deploys the batcher if it is missing. It locks and tries each key in turn, since one may be empty or in
// use elsewhere.
func deployBatcher(ctx context.Context, config *Config) error {
	ctx, cancel := context.WithTimeout(ctx, deployTimeout)
	defer cancel()
	plan, err := deployment.Prepare(ctx, config.Backend, deployment.Batcher(), nil)
	if err != nil || plan.Deployed {
		return err
	}
	if !plan.Create2 {
		return errors.New("the chain lacks the standard CREATE2 factory")
	}
	for _, key := range config.Engine.Keys {
		hold, failure := config.Journal.Hold(ctx, key.Address(), deployTimeout)
		if failure == nil {
			failure = plan.Execute(ctx, key, config.Engine.Sender)
			hold.Release()
		}
		if failure == nil {
			config.Engine.Logger.InfoContext(ctx, "deployed the EIP-3009 batcher", "address", plan.Address.Hex(), "tx", plan.TxHash.Hex())
			return nil
		}
		err = errors.Join(err, failure)
	}
	return err
}

type customerKey struct{}

// WithCustomer returns a context under which payments are a customer's: they are in that customer's lists, and
// draw on their budget. Without it they are the operator's.
func WithCustomer(ctx context.Context, customer store.Customer) context.Context {
	return context.WithValue(ctx, customerKey{}, customer)
}

func customerOf(ctx context.Context) store.Customer {
	customer, _ := ctx.Value(customerKey{}).(store.Customer)
	return customer
}
