package testenv

import (
	"os"
	"runtime/debug"
)

// Tests keep little in memory and make much garbage: go-ethereum's blob pool alone allocates tens of
// megabytes for each chain that starts. Collecting less often saves up to a third of their CPU.
func init() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(400)
	}
}
