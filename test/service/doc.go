// Package service tests and measures `transferrelay serve` as an operator runs it: the built
// command, a node behind JSON-RPC, and a real database.
package service
