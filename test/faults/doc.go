// Package faults tests that payments are made once and reported truthfully when things go wrong:
// edited runs, lost journals, nodes that prune or lag, keys that cannot send.
//
// The tests use only the built command, its HTTP API and the chain, so they hold for any design of
// the engine. To run them against another build, name it in TRANSFERRELAY_TEST_BINARY.
package faults
