package relay

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/holiman/uint256"

	"github.com/transferrelay/transferrelay/internal/chain"
	"github.com/transferrelay/transferrelay/internal/ethcall"
)

// closureSearch goes through a relay's logs, newest first, until it has the evidence for each claim.
type closureSearch struct {
	client *Client
	known  map[common.Hash]*Message
	// wanted holds the closures still to be found, by [Variant.ConflictKey] and then by payer.
	wanted map[Claim]map[common.Address]*Closure
	// laneUses holds the spent and cancelled nonces seen so far, keyed by the first nonce of their lane. Any of
	// them may have moved the lane's window.
	laneUses map[Claim][]nonceUse
	// undecoded holds the payers who have an executed message that could not be decoded from its transaction.
	undecoded map[common.Address]bool

	// The most recently fetched transaction, cached because its logs are adjacent.
	lastTx       common.Hash
	lastMessages map[common.Hash]*Message
}

// nonceUse is a log that spent or cancelled the nonce at position seq of a lane.
type nonceUse struct {
	seq uint64
	log *types.Log
}

func newClosureSearch(client *Client, messages []*Message) *closureSearch {
	known := make(map[common.Hash]*Message, len(messages))
	for _, message := range messages {
		known[message.ID()] = message
	}
	return &closureSearch{
		client: client, known: known,
		wanted: map[Claim]map[common.Address]*Closure{}, laneUses: map[Claim][]nonceUse{}, undecoded: map[common.Address]bool{},
	}
}

// want adds a claim to the search, and returns the closure that the search will fill in.
func (s *closureSearch) want(claim Claim) *Closure {
	record := s.client.variant.ConflictKey(claim)
	if s.wanted[record] == nil {
		s.wanted[record] = map[common.Address]*Closure{}
	}
	if s.wanted[record][claim.Payer] == nil {
		s.wanted[record][claim.Payer] = &Closure{}
	}
	return s.wanted[record][claim.Payer]
}

func (s *closureSearch) run(ctx context.Context, since, head uint64) error {
	payers := map[common.Hash]bool{}
	for _, closures := range s.wanted {
		for payer := range closures {
			payers[addressWord(payer)] = true
		}
	}
	err := s.scan(ctx, slices.Collect(maps.Keys(payers)), since, head)
	if err == nil && len(s.wanted) > 0 && s.client.variant.Issued() {
		err = s.scan(ctx, nil, since, head) // another payer's message may have spent the shared nonce
	}
	if err == nil {
		err = s.findClosedByWindow(ctx)
	}
	if errors.Is(err, errLogsRefused) {
		return nil // the rest stay untraced
	}
	return err
}

func (s *closureSearch) scan(ctx context.Context, payers []common.Hash, since, head uint64) error {
	for logs, err := range s.client.logsBackwards(ctx, payers, since, head) {
		if err != nil {
			return err
		}
		// Read all the logs first. They often answer everything, and then no transaction is fetched.
		for i := range logs {
			s.readLog(&logs[i])
		}
		for i := len(logs) - 1; i >= 0 && len(s.wanted) > 0; i-- {
			if err := s.readTransaction(ctx, &logs[i]); err != nil {
				return err
			}
		}
		if len(s.wanted) == 0 {
			break
		}
	}
	return nil
}

func (s *closureSearch) readLog(log *types.Log) {
	_, ids := executedIDs(log)
	for _, id := range ids {
		if message := s.known[id]; message != nil {
			s.executed(message, log)
		}
	}
	if event, err := relayABI.UnpackCancelledEvent(log); err == nil {
		closed := Cancellation{Word: *uint256.MustFromBig(event.Word), Mask: *uint256.MustFromBig(event.Mask)}
		for _, nonce := range closed.Nonces() {
			s.cancelled(Claim{event.From, nonce}, log)
			s.noteUse(Claim{event.From, nonce}, log)
		}
	}
	if event, err := relayABI.UnpackWindowMovedEvent(log); err == nil {
		start := uint256.MustFromBig(event.Start)
		for i := range uint16(event.End.Uint64() - start.Uint64()) { // a move is shorter than 10,000
			if event.ClosedBefore.Bit(int(i)) == 0 {
				s.cancelled(Claim{event.From, *new(uint256.Int).AddUint64(start, uint64(i))}, log)
			}
		}
	}
}

func (s *closureSearch) readTransaction(ctx context.Context, log *types.Log) (err error) {
	payer, ids := executedIDs(log)
	for _, id := range ids {
		if s.known[id] != nil {
			continue
		}
		if s.lastTx != log.TxHash {
			if s.lastMessages, err = s.client.messagesOf(ctx, log.TxHash); err != nil {
				return err
			}
			s.lastTx = log.TxHash
		}
		if message := s.lastMessages[id]; message != nil {
			s.executed(message, log)
		} else {
			s.undecoded[payer] = true
		}
	}
	return nil
}

func (s *closureSearch) executed(message *Message, log *types.Log) {
	record := s.client.variant.ConflictKey(message.Claim())
	for _, closure := range s.wanted[record] {
		*closure = closedIn(log, ByMessage, message)
	}
	delete(s.wanted, record)
	s.noteUse(message.Claim(), log)
}

func (s *closureSearch) cancelled(claim Claim, log *types.Log) {
	record := s.client.variant.ConflictKey(claim)
	if closure := s.wanted[record][claim.Payer]; closure != nil {
		*closure = closedIn(log, ByCancellation, nil)
		if delete(s.wanted[record], claim.Payer); len(s.wanted[record]) == 0 {
			delete(s.wanted, record)
		}
	}
}

func (s *closureSearch) noteUse(claim Claim, log *types.Log) {
	if s.client.variant.Window() != 0 {
		lane, seq := s.laneOf(claim)
		s.laneUses[lane] = append(s.laneUses[lane], nonceUse{seq, log})
	}
}

func (s *closureSearch) laneOf(claim Claim) (first Claim, seq uint64) {
	lane, seq := s.client.variant.Position(claim.Nonce)
	return Claim{claim.Payer, s.client.variant.Nonce(claim.Payer, lane, 0)}, seq
}

func closedIn(log *types.Log, cause Cause, message *Message) Closure {
	return Closure{Cause: cause, Message: message, TxHash: log.TxHash, BlockNumber: log.BlockNumber, BlockHash: log.BlockHash}
}

// findClosedByWindow finds the nonces that were closed because their lane's window moved past them. The window
// also moves past spent nonces, and the node may have lost the log that spent one. So it counts as the cause only
// if the chain's state shows the nonce still open in the block before the move.
func (s *closureSearch) findClosedByWindow(ctx context.Context) error {
	passed := map[*types.Log][]Claim{}
	for claim := range s.wanted {
		if log := s.firstMovePast(claim); log != nil && !s.undecoded[claim.Payer] {
			passed[log] = append(passed[log], claim)
		}
	}
	for log, claims := range passed {
		spent, err := s.client.Spent(ctx, claims, new(big.Int).SetUint64(log.BlockNumber-1))
		if err != nil && !chain.RefusedQuery(err) && !errors.Is(err, ethcall.ErrNoAnswer) { // those two mean that the node has pruned the state
			return err
		}
		for i := range spent {
			if !spent[i] {
				*s.wanted[claims[i]][claims[i].Payer] = closedIn(log, ByWindow, nil)
			}
		}
	}
	return nil
}

// firstMovePast returns the earliest log seen that moved a window past a claim's nonce, or nil.
func (s *closureSearch) firstMovePast(claim Claim) (earliest *types.Log) {
	lane, seq := s.laneOf(claim)
	for _, later := range s.laneUses[lane] {
		passes := later.seq > seq && later.seq-seq >= s.client.variant.Window()
		if passes && (earliest == nil || later.log.BlockNumber < earliest.BlockNumber) {
			earliest = later.log
		}
	}
	return earliest
}

// messagesOf returns the messages in a transaction's calldata by their ids.
func (c *Client) messagesOf(ctx context.Context, txHash common.Hash) (map[common.Hash]*Message, error) {
	tx, _, err := c.backend.TransactionByHash(ctx, txHash)
	if errors.Is(err, ethereum.NotFound) || errors.Is(err, types.ErrTxTypeNotSupported) {
		return nil, nil // too old for the node's index, or of a rollup's own type
	}
	if err != nil {
		return nil, fmt.Errorf("reading transaction %s: %w", txHash, err)
	}
	messages := map[common.Hash]*Message{}
	for message := range DecodeCalls(c.domain, tx.Data()) {
		messages[message.ID()] = message
	}
	return messages, nil
}
