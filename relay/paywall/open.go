package paywall

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/ethereum/go-ethereum/ethclient"

	"github.com/transferrelay/transferrelay/internal/deployment"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/api"
	"github.com/transferrelay/transferrelay/relay/endpoint"
	"github.com/transferrelay/transferrelay/relay/journal"
	"github.com/transferrelay/transferrelay/relay/relayer"
	"github.com/transferrelay/transferrelay/relay/sender"
)

// Open returns a Paywall with a relayer of its own, which pays for gas with the key. The relayer runs until
// [Paywall.Close] is called.
func Open(ctx context.Context, rpcURL string, key sender.Signer, options relayer.Options, config Config) (_ *Paywall, err error) {
	node, db, closeBoth, err := dial(ctx, rpcURL, options.Journal)
	if err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			err = errors.Join(err, closeBoth())
		}
	}()
	options.Config.Keys = append([]sender.Signer{key}, options.Config.Keys...)
	options.Config.Logger = cmp.Or(options.Config.Logger, config.Logger)
	server, err := newServer(ctx, node, db, &options, &config)
	if err != nil {
		return nil, err
	}
	p, err := New(ctx, server, config)
	if err != nil {
		return nil, err
	}
	running, stop := context.WithCancel(context.WithoutCancel(ctx))
	stopped := make(chan error, 1)
	go func() { stopped <- server.Run(running) }()
	p.close = sync.OnceValue(func() error {
		stop()
		return errors.Join(<-stopped, closeBoth())
	})
	return p, nil
}

// dial connects to the node and opens the journal. The function that it returns closes both.
func dial(ctx context.Context, rpcURL, location string) (*ethclient.Client, *journal.DB, func() error, error) {
	node, err := endpoint.Dial(ctx, rpcURL)
	if err != nil {
		return nil, nil, nil, fmt.Errorf("connect to the node: %w", err)
	}
	db, err := journal.Open(ctx, location)
	if err != nil {
		node.Close()
		return nil, nil, nil, err
	}
	return node, db, func() error { node.Close(); return db.Close() }, nil
}

func newServer(ctx context.Context, node *ethclient.Client, db *journal.DB, options *relayer.Options, config *Config) (*api.Server, error) {
	client, err := relay.NewClient(ctx, node, cmp.Or(options.Relay, deployment.Relay(relay.Bitmap).Address()))
	if err != nil {
		return nil, fmt.Errorf("open the relay: %w", err)
	}
	if !client.Known() {
		return nil, fmt.Errorf("the code at %s is not that of a relay that this release knows, so no payer would sign for it", client.Domain().Relay)
	}
	token, err := client.Token(ctx, config.Token)
	if err != nil {
		return nil, err
	}
	j, err := db.Journal(ctx, client.Domain(), node)
	if err != nil {
		return nil, err
	}
	return api.New(ctx, node, client, j, api.Config{Relayer: options.Config, Tokens: []api.Token{{Token: token}}})
}
