package intent

import (
	"math/big"
	"time"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"

	"github.com/transferrelay/transferrelay/bindings"
	"github.com/transferrelay/transferrelay/internal/deployment"
	"github.com/transferrelay/transferrelay/internal/faultproxy"
	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/devnet"
)

const (
	finalityDepth = 3
	day           = 24 * time.Hour
	unit          = 1e6 // of the token. The user's amounts are whole units
)

// network is the chain, and the node through which commands reach it.
type network struct {
	chain  *devnet.Chain
	proxy  *faultproxy.Proxy
	token  common.Address
	relays []*relay.Variant // the usual one, and another
	// late holds transactions that were broadcast or reorganised away. The node does not have them,
	// and they may yet reach a block.
	late     []*types.Transaction
	lastRead *ledger
}

func (s *sequence) startNetwork() {
	all := relay.Variants()
	for _, i := range s.rand.Perm(len(all))[:2] {
		s.relays = append(s.relays, all[i])
	}
	world := relaytest.New(s.t, relaytest.Config{
		Chain: devnet.Config{Listen: true, FinalityDepth: finalityDepth}, Variant: s.relays[0], Others: s.relays[1:],
	})
	s.chain, s.token, s.proxy = world.Chain, world.Token, faultproxy.New(s.t, world.Chain.URL())
	s.finalise()
}

func (s *sequence) head() *types.Header {
	head, err := s.chain.Client().HeaderByNumber(s.t.Context(), nil)
	s.must(err)
	return head
}

// finalise makes every present block final.
func (s *sequence) finalise() {
	for range finalityDepth {
		_, err := s.chain.Commit()
		s.must(err)
	}
	s.logf("# all blocks up to %d are final", s.head().Number.Uint64()-finalityDepth)
}

func (s *sequence) passTime(*machine) {
	by := pick(s, time.Hour, 13*time.Hour, 2*day, 2*day, 8*day)
	s.must(s.chain.AdjustTime(by))
	s.logf("# %s pass", by)
	if !s.oneIn(3) {
		s.finalise()
	}
}

// reorganise replaces the newest blocks with empty ones, and makes their transactions late.
func (s *sequence) reorganise(*machine) {
	head, depth := s.head().Number.Uint64(), 1+s.rand.Uint64N(finalityDepth)
	for number := head - depth + 1; number <= head; number++ {
		block, err := s.chain.Client().BlockByNumber(s.t.Context(), new(big.Int).SetUint64(number))
		s.must(err)
		s.late = append(s.late, block.Transactions()...)
	}
	s.must(s.chain.Reorg(depth))
	s.chain.DropPending()
	s.logf("# blocks %d to %d are replaced by empty ones; %d transactions are late", head-depth+1, head, len(s.late))
}

// deliverLate lets the late transactions reach the chain, or loses them for good.
func (s *sequence) deliverLate(*machine) {
	if len(s.late) == 0 {
		return
	}
	if s.oneIn(3) {
		s.late = nil
		s.logf("# the late transactions are lost")
		return
	}
	s.sendLate()
	s.logf("# the late transactions arrive; the head is block %d", s.head().Number)
}

func (s *sequence) sendLate() {
	for _, tx := range s.late {
		_ = s.chain.Client().SendTransaction(s.t.Context(), tx) // refused if its account nonce has been used
	}
	s.late = nil
	s.chain.DropPending()
}

// ledger is what the chain shows, read from its logs by none of the code under test.
type ledger struct {
	head     *types.Header
	received map[common.Address]uint64
	moved    map[transfer]uint64
	executed map[common.Hash]types.Log // by message id
}

// transfer is all that one transaction paid one recipient.
type transfer struct {
	tx common.Hash
	to common.Address
}

func (s *sequence) ledger() *ledger {
	head := s.head()
	if s.lastRead != nil && s.lastRead.head.Hash() == head.Hash() {
		return s.lastRead
	}
	l := &ledger{head: head, received: map[common.Address]uint64{}, moved: map[transfer]uint64{}, executed: map[common.Hash]types.Log{}}
	logs, err := s.chain.Client().FilterLogs(s.t.Context(), ethereum.FilterQuery{FromBlock: common.Big0})
	s.must(err)
	for _, log := range logs {
		if log.Address == s.token {
			if event, err := tokenABI.UnpackTransferEvent(&log); err == nil {
				l.received[event.To] += event.Value.Uint64() / unit
				l.moved[transfer{log.TxHash, event.To}] += event.Value.Uint64() / unit
			}
		} else if one, err := relayABI.UnpackExecutedEvent(&log); err == nil {
			l.executed[one.Id] = log
		} else if many, err := relayABI.UnpackExecutedManyEvent(&log); err == nil {
			for _, id := range many.Ids {
				l.executed[id] = log
			}
		}
	}
	s.lastRead = l
	return l
}

var (
	tokenABI = bindings.NewFaucetToken()
	relayABI = bindings.NewBitmapTransferRelay()
)

func (l *ledger) has(id common.Hash) bool {
	_, ok := l.executed[id]
	return ok
}

func (l *ledger) isFinal(block uint64) bool { return block+finalityDepth <= l.head.Number.Uint64() }

// client returns a client of the relay at an address, on the chain itself.
func (s *sequence) client(address common.Address) *relay.Client {
	client, err := relay.NewClient(s.t.Context(), s.chain.Client(), address)
	s.must(err)
	return client
}

func addressOf(variant *relay.Variant) common.Address { return deployment.Relay(variant).Address() }

// isSpent reports whether a message's nonce is closed, by whatever.
func (s *sequence) isSpent(message *relay.Signed) bool {
	spent, err := s.client(message.Domain.Relay).Spent(s.t.Context(), []relay.Claim{message.Claim()}, nil)
	s.must(err)
	return spent[0]
}
