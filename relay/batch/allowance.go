package batch

import "github.com/transferrelay/transferrelay/relay"

// DefaultGasAllowance is what [Options.GasAllowance] gives unless it is set.
func DefaultGasAllowance(message *relay.Signed) uint64 { return defaultAllowance(message) }
