// Package gas tests what the relays cost: against the protocol's prices, against the project's
// targets, and against a committed snapshot.
//
// After a change that moves the gas, "go test ./test/gas -update" rewrites the snapshot, and the
// tables and the charts of docs/gas.md.
package gas
