package chain

import "time"

// How far a node may trail the chain. Lag alone, however long, is never treated as a reorg.
const (
	// MaxLag is how long a node may lack what another has shown. After it, we turn to another node,
	// or stop waiting for this one.
	MaxLag = time.Minute
	// IndexLag is how long a node's logs may trail its own state. If a nonce has been spent for longer with no log that
	// says what spent it, its message's status is unknown until a log turns up.
	IndexLag = 8 * time.Second
)
