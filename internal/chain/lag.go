package chain

import "time"

// How far a node may trail the chain. No length of lag is ever taken for a reorg: only another block
// at the same height is.
const (
	// MaxLag is how long a node may lack what another has shown. After it, we turn to another node,
	// or stop waiting for this one.
	MaxLag = time.Minute
	// IndexLag is how long a node's logs may trail its own state. After it, a nonce that is spent with
	// no log to show by what makes its message unknown, until a log turns up.
	IndexLag = 8 * time.Second
)
