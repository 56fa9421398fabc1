package cli

import "runtime"

// minHeap is how much a service allocates, at least, between two runs of the garbage collector.
const minHeap = 32 << 20

// spaceOutCollections keeps the collector from running many times a second while the heap is small, until release
// is called. It holds a block that is never touched, and so takes no memory. Raising GOGC would multiply a large heap too.
func spaceOutCollections() (release func()) {
	block := make([]byte, minHeap)
	return func() { runtime.KeepAlive(block) }
}
