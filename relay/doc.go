// Package relay builds, signs and checks TransferRelay messages, and talks to a relay contract.
//
// It links no node and no database, so a program that only signs stays small. Package batch turns
// signed messages into transactions, and package relayer sends them and sees them through.
package relay
