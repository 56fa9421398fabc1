package relayer

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/ethclient"

	"github.com/transferrelay/transferrelay/internal/deployment"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/endpoint"
	"github.com/transferrelay/transferrelay/relay/journal"
	"github.com/transferrelay/transferrelay/relay/sender"
)

// Options are the choices of [Open]. Left zero, they are those of the transferrelay command.
type Options struct {
	Relay   common.Address // the standard bitmap relay by default
	Journal string         // a file or a postgres:// URL; the command's journal by default
	Config  Config
}

// Open connects to a node, opens the journal, and returns a Relayer that pays for gas with the key.
// With a nil key it can only look messages up.
// It refuses a relay whose code this release does not know. Call [Relayer.Close] when done.
func Open(ctx context.Context, rpcURL string, key sender.Signer, options Options) (*Relayer, error) {
	node, err := endpoint.Dial(ctx, rpcURL)
	if err != nil {
		return nil, fmt.Errorf("connect to the node: %w", err)
	}
	if key != nil {
		options.Config.Keys = append([]sender.Signer{key}, options.Config.Keys...)
	}
	r, err := openOn(ctx, node, options)
	if err != nil {
		node.Close()
	}
	return r, err
}

func openOn(ctx context.Context, node *ethclient.Client, options Options) (*Relayer, error) {
	address := cmp.Or(options.Relay, deployment.Relay(relay.Bitmap).Address())
	client, err := relay.NewClient(ctx, node, address)
	if err != nil {
		return nil, fmt.Errorf("open the relay: %w", err)
	}
	if !client.Known() {
		return nil, fmt.Errorf("the code at %s is not that of a relay that this release knows, and could do anything with an allowance",
			address)
	}
	db, err := journal.Open(ctx, options.Journal)
	if err != nil {
		return nil, err
	}
	j, err := db.Journal(ctx, client.Domain(), node)
	if err == nil {
		err = (*store.Journal)(j).RememberVariant(ctx, client.Variant().String())
	}
	if err != nil {
		_ = db.Close()
		return nil, err
	}
	r := New(node, client, j, options.Config)
	r.closeAll = func() error {
		node.Close()
		return db.Close()
	}
	return r, nil
}

// ErrClosed means that [Relayer.Close] has ended a call. Making it again on another Relayer resumes it.
var ErrClosed = errors.New("the relayer is closed")

// unlessClosed replaces the errors that closing causes.
func (r *Relayer) unlessClosed(err error) error {
	if err != nil && r.open.Err() != nil {
		return ErrClosed
	}
	return err
}

// Close ends any sending that is under way, which a later Relayer can resume. It closes the connection
// and the journal that [Open] opened, and leaves those given to [New] alone.
func (r *Relayer) Close() error {
	r.stop()
	return r.closeAll()
}
