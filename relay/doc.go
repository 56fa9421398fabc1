// Package relay builds, signs and checks TransferRelay messages, and talks to a relay contract.
//
// A payer approves the relay once, with [Client.Approve] or a [Permit], and then signs a [Message] for
// each payment with [Sign]. Anyone can submit the resulting [Signed] message and pay its gas. The relay
// executes it at most once, because executing it spends its nonce. [Client.Status] reports what became
// of a message, and a [Cancellation] withdraws one that has not executed.
//
// A nonce is open until a message spends it or it is closed in some other way. Programs that only pay
// can ignore [Claim], [Closure] and [View], which are the evidence behind a status.
//
// This package links no node and no database, so a program that only signs stays small. Package batch
// turns signed messages into transactions, and package relayer sends them and tracks them until they are final.
package relay
