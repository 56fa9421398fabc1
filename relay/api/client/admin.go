package client

import (
	"context"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/relay/api/wire"
)

// noBody makes a request a POST.
var noBody = struct{}{}

// Status returns the state of the whole service. It needs an admin key, or one of the operator's own.
func (c *Client) Status(ctx context.Context) (*wire.Status, error) {
	return call[*wire.Status](ctx, c, "status", nil, nil)
}

// Pause stops every instance from sending new transactions, until [Client.Resume]. It needs an admin key.
func (c *Client) Pause(ctx context.Context) (*wire.Status, error) {
	return call[*wire.Status](ctx, c, "pause", nil, noBody)
}

// Resume ends a pause, and restarts webhooks that a 410 has disabled. It needs an admin key.
func (c *Client) Resume(ctx context.Context) (*wire.Status, error) {
	return call[*wire.Status](ctx, c, "resume", nil, noBody)
}

// Stop makes the relayer give up on a queued message, until [Client.Retry]. Anyone else who has the message
// can still execute it. It needs an admin key.
func (c *Client) Stop(ctx context.Context, id common.Hash) (*wire.Message, error) {
	return call[*wire.Message](ctx, c, "messages/"+id.Hex()+"/stop", nil, noBody)
}

// Retry makes the relayer try a queued or rejected message now. It needs an admin key.
func (c *Client) Retry(ctx context.Context, id common.Hash) (*wire.Message, error) {
	return call[*wire.Message](ctx, c, "messages/"+id.Hex()+"/retry", nil, noBody)
}
