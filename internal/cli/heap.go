package cli

import "runtime"

// The least that each service allocates between two runs of the garbage collector, in bytes.
const (
	serveMinHeap   = 64 << 20
	paywallMinHeap = 32 << 20
)

// holdBallast keeps the garbage collector from running many times a second, until release is called. A service's queue
// is on disk, so its live heap is tiny. The ballast counts as live heap, but is never touched, and so takes no
// physical memory. Raising GOGC instead would also multiply a heap that is already large.
func holdBallast(size int) (release func()) {
	ballast := make([]byte, size)
	return func() { runtime.KeepAlive(ballast) }
}
