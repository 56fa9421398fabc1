// Package x402 tests and measures the built command as an x402 facilitator, with Circle's token and with x402's own
// TypeScript packages.
package x402
