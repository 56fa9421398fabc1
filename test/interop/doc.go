// Package interop tests the built command and the Go module with other people's tools. Each
// *.test.ts file here gets an anvil of its own.
package interop
