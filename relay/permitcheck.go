package relay

import (
	"context"
	"errors"
)

// PermitHolds reports whether the token would accept a message's permit in a block with this time.
// One that someone has already presented no longer holds.
func (c *Client) PermitHolds(ctx context.Context, s *Signed, blockTime uint64) (bool, error) {
	request, err := c.PreparePermit(ctx, s.Token, s.From, s.Permit.Value, s.Permit.Deadline)
	if errors.Is(err, ErrNoPermit) {
		return false, nil
	}
	if err != nil {
		return false, err
	}
	_, signed := canonicalECDSA(s.From, request.ID(), s.Permit.Signature)
	return signed && s.Permit.Deadline.GtUint64(blockTime), nil
}
