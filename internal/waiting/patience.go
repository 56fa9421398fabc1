package waiting

import "time"

// How long a relay.Submitter keeps trying by default before it returns an error.
const (
	KeyPatience  = 20 * time.Second // while its key has no ether, or fees are above the ceiling
	NodePatience = 2 * time.Minute  // while a node or a remote relayer does not answer
)
