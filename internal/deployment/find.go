package deployment

import (
	"context"
	"errors"
	"fmt"

	"github.com/ethereum/go-ethereum/params"

	"github.com/transferrelay/transferrelay/relay"
)

// ErrNoFactory is added to [relay.ErrNotRelay] on a chain where relays have no standard address.
var ErrNoFactory = errors.New("this chain has no CREATE2 factory, so a relay on it has no standard address")

// Find returns a client for a variant's relay: the one at its standard address or else, if a folder
// has the record of a plain deployment on this chain, that one.
func Find(ctx context.Context, backend relay.Backend, variant *relay.Variant, folder string) (*relay.Client, error) {
	contract := Relay(variant)
	client, missing := relay.NewClient(ctx, backend, contract.Address())
	if !errors.Is(missing, relay.ErrNotRelay) {
		return client, missing
	}
	chainID, err := backend.ChainID(ctx)
	if err != nil {
		return nil, fmt.Errorf("reading the chain id: %w", err)
	}
	record, err := FilesIn(folder, chainID.Uint64(), contract).Load()
	if err != nil {
		return nil, err
	}
	if record != nil {
		// A restarted local chain may have nothing, or something else, at the recorded address.
		client, err := relay.NewClient(ctx, backend, record.Address)
		switch {
		case err == nil && client.Known() && client.Variant() == variant:
			return client, nil
		case err != nil && !errors.Is(err, relay.ErrNotRelay):
			return nil, err
		}
	}
	if factory, err := backend.CodeAt(ctx, params.DeterministicFactoryAddress, nil); err == nil && len(factory) == 0 {
		return nil, fmt.Errorf("%w: %w", missing, ErrNoFactory)
	}
	return nil, missing
}
