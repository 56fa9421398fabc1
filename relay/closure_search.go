package relay

import (
	"context"
	"math"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/chain"
	"github.com/transferrelay/transferrelay/internal/unixtime"
)

// bisectCost is about how many queries it takes to find a block by bisection.
const bisectCost = 24

// closureSearch looks for the evidence of what closed some nonces. It reads the relay's logs, newest first,
// if a few queries cover them. Otherwise it bisects old state to find the blocks. On a node that serves
// no old state either, it reads on in the logs for as long as its budget lasts.
type closureSearch struct {
	client *Client
	meter  *chain.Meter
	head   Block
	since  uint64 // the first block that may have closed a nonce
	known  map[common.Hash]*Message
	// wanted holds the closures still to be found, by [Variant.ConflictKey] and then by payer.
	wanted map[Claim]map[common.Address]*Closure
	// laneUses holds the spent and cancelled nonces that findClosedByWindow has not checked yet, keyed by the first
	// nonce of their lane. Any of them may have moved the lane's window.
	laneUses map[Claim][]nonceUse
	// decoded tells, for each block whose transactions were read, whether all their messages were found.
	decoded map[uint64]bool

	// The most recently fetched transaction, cached because its logs are adjacent.
	lastTx       common.Hash
	lastMessages map[common.Hash]*Message
}

// nonceUse is a log that spent or cancelled the nonce at position seq of a lane.
type nonceUse struct {
	seq uint64
	log *types.Log
}

func newClosureSearch(ctx context.Context, client *Client, search Search) *closureSearch {
	meter := chain.NewMeter(ctx)
	head := search.View.Head
	return &closureSearch{
		client:   client,
		meter:    meter,
		head:     head,
		since:    max(min(search.Since, head.Number), meter.Oldest(head.Number)),
		known:    lo.KeyBy(search.Known, (*Message).ID),
		wanted:   map[Claim]map[common.Address]*Closure{},
		laneUses: map[Claim][]nonceUse{},
		decoded:  map[uint64]bool{},
	}
}

// want adds a claim to the search, and returns the closure that the search will fill in.
func (s *closureSearch) want(claim Claim) *Closure {
	key := s.client.variant.ConflictKey(claim)
	if s.wanted[key] == nil {
		s.wanted[key] = map[common.Address]*Closure{}
	}
	if s.wanted[key][claim.Payer] == nil {
		s.wanted[key][claim.Payer] = &Closure{}
	}
	return s.wanted[key][claim.Payer]
}

// run fills in the wanted closures. It returns [chain.ErrBudget] if the query budget runs out first.
func (s *closureSearch) run(ctx context.Context) error {
	recent := s.walk(s.since, s.head.Number, s.payers())
	if err := s.scan(ctx, recent, bisectCost); err != nil {
		return err
	}
	if recent.Done() && s.client.variant.Issued() {
		// Another payer's message may have spent the shared nonce.
		if err := s.scan(ctx, s.walk(s.since, s.head.Number, nil), bisectCost); err != nil {
			return err
		}
	}
	unlocated, err := s.bisect(ctx)
	if err != nil {
		return err
	}
	if len(unlocated) == 0 || recent.Done() || recent.Refused() {
		return nil
	}
	return s.scanOlder(ctx, unlocated, recent.Next())
}

// claims returns the claims whose closures have not been found yet.
func (s *closureSearch) claims() (claims []Claim) {
	for key, closures := range s.wanted {
		for payer := range closures {
			claims = append(claims, Claim{payer, key.Nonce})
		}
	}
	return claims
}

func (s *closureSearch) wants(claim Claim) bool {
	return s.wanted[s.client.variant.ConflictKey(claim)][claim.Payer] != nil
}

// payers returns the payers of the wanted claims, as log topics.
func (s *closureSearch) payers() []common.Hash {
	return lo.UniqMap(s.claims(), func(claim Claim, _ int) common.Hash { return addressWord(claim.Payer) })
}

// spenders returns the log topics of everyone who can have closed a wanted nonce. Where nonces are issued that is
// anyone, so it returns nil, which matches every log.
func (s *closureSearch) spenders() []common.Hash {
	if s.client.variant.Issued() {
		return nil
	}
	return s.payers()
}

func (s *closureSearch) walk(first, last uint64, payers []common.Hash) *chain.LogWalk {
	return s.client.walkLogs(s.meter, payers, first, last)
}

// scan reads a walk's logs until nothing is wanted, or until more than maxLeft queries would remain.
func (s *closureSearch) scan(ctx context.Context, walk *chain.LogWalk, maxLeft uint64) error {
	if len(s.wanted) == 0 {
		return nil
	}
	for logs, err := range walk.Logs(ctx) {
		if err == nil {
			err = s.read(ctx, logs)
		}
		if err != nil || len(s.wanted) == 0 || walk.QueriesLeft() > maxLeft {
			return err
		}
	}
	return nil
}

// scanOlder reads the logs from block last backwards. It begins with the blocks in which the claims'
// own messages were valid, since that is where they most likely are.
func (s *closureSearch) scanOlder(ctx context.Context, claims []Claim, last uint64) error {
	from, until := s.lifetime(claims)
	slack := s.client.logRange.Blocks()
	_, end, err := chain.BlocksAround(ctx, s.client.backend, s.meter, s.head.Number, s.head.Time, until, slack)
	if err != nil {
		return err
	}
	start, _, err := chain.BlocksAround(ctx, s.client.backend, s.meter, s.head.Number, s.head.Time, from, slack)
	if err != nil {
		return err
	}
	end = max(min(end, last), s.since)
	start = min(max(start, s.since), end)
	for _, blocks := range [][2]uint64{{start, end}, {end + 1, last}, {s.since, max(start, 1) - 1}} {
		if err := s.scan(ctx, s.walk(blocks[0], blocks[1], s.spenders()), math.MaxUint64); err != nil {
			return err
		}
	}
	return nil
}

// lifetime returns the Unix times between which the claims' messages were valid, or all time if any claim has no
// known message.
func (s *closureSearch) lifetime(claims []Claim) (from, until uint64) {
	known := lo.GroupBy(lo.Values(s.known), (*Message).Claim)
	from = math.MaxUint64
	for _, claim := range claims {
		if len(known[claim]) == 0 {
			return 0, math.MaxUint64
		}
		for _, m := range known[claim] {
			from = min(from, uint64(unixtime.Seconds(m.ValidAfter)))
			until = max(until, uint64(unixtime.Seconds(m.ValidBefore)))
		}
	}
	return from, until
}

// read takes the evidence from the logs of a range of blocks.
func (s *closureSearch) read(ctx context.Context, logs []types.Log) error {
	// Read all the logs first. They often answer everything, and then no transaction is fetched.
	for i := range logs {
		s.readLog(&logs[i])
	}
	byBlock := lo.PartitionBy(logs, func(log types.Log) uint64 { return log.BlockNumber })
	for _, block := range slices.Backward(byBlock) {
		decoded := true
		for i := len(block) - 1; i >= 0 && len(s.wanted) > 0; i-- {
			all, err := s.readTransaction(ctx, &block[i])
			if err != nil {
				return err
			}
			decoded = decoded && all
		}
		s.decoded[block[0].BlockNumber] = decoded
	}
	return s.findClosedByWindow(ctx)
}

// readLog records the closures that a log shows without its transaction: cancellations, and executions of known
// messages.
func (s *closureSearch) readLog(log *types.Log) {
	ids := executedIDs(log)
	for _, id := range ids {
		if message := s.known[id]; message != nil {
			s.executed(message, log)
		}
	}
	for _, claim := range cancelledByMask(log) {
		s.found(claim, closedIn(log, ByCancellation, nil))
		s.noteUse(claim, log)
	}
	for _, claim := range cancelledByMove(log) {
		s.found(claim, closedIn(log, ByCancellation, nil))
	}
}

// readTransaction looks in a log's transaction for the executed messages that are not known, and records the
// closures that they show. It reports whether it found every message that the log names.
func (s *closureSearch) readTransaction(ctx context.Context, log *types.Log) (all bool, err error) {
	ids := executedIDs(log)
	all = true
	for _, id := range ids {
		if s.known[id] != nil {
			continue
		}
		if s.lastTx != log.TxHash {
			if !s.meter.Transaction() {
				return false, nil // no more transactions may be fetched, but bisection may still find the right block
			}
			if s.lastMessages, err = s.client.messagesOf(ctx, log); err != nil {
				return false, err
			}
			s.lastTx = log.TxHash
		}
		if message := s.lastMessages[id]; message != nil {
			s.executed(message, log)
		} else {
			all = false
		}
	}
	return all, nil
}

// executed records a message as the cause for every wanted claim that competes for its nonce.
func (s *closureSearch) executed(message *Message, log *types.Log) {
	key := s.client.variant.ConflictKey(message.Claim())
	for payer := range s.wanted[key] {
		s.found(Claim{payer, key.Nonce}, closedIn(log, ByMessage, message))
	}
	s.noteUse(message.Claim(), log)
}

// found records a claim's closure, if it is wanted.
func (s *closureSearch) found(claim Claim, closure Closure) {
	if !s.wants(claim) {
		return
	}
	key := s.client.variant.ConflictKey(claim)
	*s.wanted[key][claim.Payer] = closure
	delete(s.wanted[key], claim.Payer)
	if len(s.wanted[key]) == 0 {
		delete(s.wanted, key)
	}
	s.meter.Renew()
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
		if log := s.firstMovePast(claim); log != nil && s.decoded[log.BlockNumber] {
			passed[log] = append(passed[log], claim)
		}
	}
	clear(s.laneUses)
	for log, claims := range passed {
		open, _, _, err := s.stateAt(ctx, claims, log.BlockNumber-1)
		if err != nil {
			return err
		}
		for _, claim := range open {
			s.found(claim, closedIn(log, ByWindow, nil))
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

// messagesOf returns, by their ids, the messages in the calldata of a log's transaction.
func (c *Client) messagesOf(ctx context.Context, log *types.Log) (map[common.Hash]*Message, error) {
	calldata, err := chain.Calldata(ctx, c.backend, log)
	messages := map[common.Hash]*Message{}
	for message := range DecodeCalls(c.domain, calldata) {
		messages[message.ID()] = message
	}
	return messages, err
}
