// Package bindings holds the abigen v2 bindings of the contracts. scripts/generate rewrites them.
package bindings

//go:generate ../scripts/generate
