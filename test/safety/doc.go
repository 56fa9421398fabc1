// Package safety holds the tests that put the contracts and the Go library under stress together:
// random histories against a model, damaged calldata, awkward tokens and wallets, and tight gas.
package safety
