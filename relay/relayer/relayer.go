// Package relayer is the one path from a signed message to the chain. It verifies messages, keeps
// them in a journal, sends them in batches, and follows them until their fate is final.
//
// The short way in is [Open] and [Relayer.Pay]. [Relayer.Submit] sees a list of signed messages
// through and returns. A service calls [Relayer.Admit] for what
// arrives, and leaves [Relayer.Run] to send it. All state is in the journal, so a process may die
// at any point, and any number of them may share one.
package relayer

import (
	"cmp"
	"context"
	"log/slog"
	"math/big"
	"sync/atomic"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/internal/chain"
	"github.com/transferrelay/transferrelay/internal/clock"
	"github.com/transferrelay/transferrelay/internal/eip3009"
	"github.com/transferrelay/transferrelay/internal/evidence"
	"github.com/transferrelay/transferrelay/internal/group"
	"github.com/transferrelay/transferrelay/internal/policy"
	"github.com/transferrelay/transferrelay/internal/sigbatch"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/internal/txmgr"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/journal"
	"github.com/transferrelay/transferrelay/relay/sender"
)

// Config tunes a Relayer.
type Config struct {
	Keys          []sender.Signer // they send and pay for gas; [Relayer.Status] needs none
	Sender        sender.Config   // fees and bumps; its Confirmations is not used
	Confirmations uint64          // blocks, its own counted, before a message is executed; 1 by default
	NoMerge       bool            // give every payment a token transfer of its own
	Poll          time.Duration   // the longest pause between looks at the chain; a second by default

	// The rest concerns Admit and Run only.
	BatchSize    int           // the number of waiting payments that closes a batch; 500 by default
	MaxWait      time.Duration // the wait that closes a smaller one; a second by default
	MaxQueued    int           // the most messages that may be queued or submitted; a million by default
	DrainTimeout time.Duration // how long Run waits for transactions in flight once told to stop; 20 seconds by default

	// GasAllowance, if set, may lower the gas that an anonymous message can use. Zero lowers nothing.
	GasAllowance func(*relay.Signed) uint64
	// CheckFees, if set, is asked just before anonymous messages are sent at a price of gas, in wei. It gives each a
	// reason to wait, or nil.
	CheckFees func(ctx context.Context, messages []*relay.Signed, gasPrice *big.Int) ([]error, error)
	// FeeValue, if set, says how many wei of gas an anonymous message's fee pays for, or nil if that is not known.
	// A transaction is given up, and its messages queued again, when a bump would cost more than their fees.
	FeeValue func(*relay.Signed) *big.Int

	// Budgets in wei for any 24 hours, on all of the chain's relays in the journal; nil means no limit.
	SpendingCap      *big.Int // for all gas, of which anonymous messages may use half
	AnonymousLossCap *big.Int // for gas spent on anonymous messages without executing them

	Clock    clock.Clock  // for tests; the system's by default
	Logger   *slog.Logger // silent by default
	Observer func(Event)  // must be quick, and safe for concurrent use
}

func (c Config) withDefaults() Config {
	c.Confirmations = cmp.Or(c.Confirmations, 1)
	c.Poll = cmp.Or(c.Poll, policy.DefaultPoll)
	c.BatchSize = cmp.Or(c.BatchSize, policy.DefaultBatchSize)
	c.MaxWait = cmp.Or(c.MaxWait, policy.DefaultMaxWait)
	c.MaxQueued = cmp.Or(c.MaxQueued, policy.DefaultMaxQueued)
	c.DrainTimeout = cmp.Or(c.DrainTimeout, policy.DefaultDrainTimeout)
	c.Logger = cmp.Or(c.Logger, slog.New(slog.DiscardHandler))
	c.Clock = cmp.Or(c.Clock, clock.System)
	c.Sender.Now = c.Clock.Now
	c.Sender.Logger = cmp.Or(c.Sender.Logger, c.Logger)
	c.Sender.BumpAfter = cmp.Or(c.Sender.BumpAfter, txmgr.DefaultBumpAfter)
	// A transaction that only waits for confirmations must not take up room among those in flight.
	c.Sender.Confirmations = 1
	return c
}

// Relayer relays the messages of one relay. It is safe for concurrent use.
type Relayer struct {
	backend sender.Backend
	client  *relay.Client
	journal *store.Journal
	config  Config
	keys    []common.Address // of config.Keys

	node     *chain.Node
	evidence *evidence.Finder
	kind     kind
	budgets  *policy.Budgets

	signatures *sigbatch.Verifier
	admitting  group.Runner[*candidate, struct{}]
	stalls     atomic.Pointer[stallCache]
	behind     atomic.Bool // its node trails that of another instance of the service
	news       signal      // fires when there may be something new to send

	paying group.Runner[*payCall, struct{}]

	open     context.Context // ends when Close is called
	stop     context.CancelFunc
	closeAll func() error // closes what Open has opened
}

// New returns a Relayer for the client's relay, whose journal it must be given. It makes no request.
func New(backend sender.Backend, client *relay.Client, stored *journal.Journal, config Config) *Relayer {
	j := (*store.Journal)(stored)
	config = config.withDefaults()
	finder := evidence.New(client, j)
	open, stop := context.WithCancel(context.Background())
	return &Relayer{
		backend:  backend,
		client:   client,
		journal:  j,
		config:   config,
		keys:     txmgr.Addresses(config.Keys),
		node:     chain.NewNode(backend, config.Clock.Now),
		evidence: finder,
		kind: kinds{
			relayed:    relayMessages{client: client, evidence: finder},
			authorized: authorizations{client: client, evidence: &eip3009.Finder{Client: client, Node: backend, Journal: j}},
		},
		signatures: sigbatch.New(),
		open:       open,
		stop:       stop,
		closeAll:   func() error { return nil },
		budgets: &policy.Budgets{
			Limits: policy.NewLimits(config.SpendingCap, config.AnonymousLossCap), Journal: j,
			Gauge: txmgr.NewGauge(backend, j.Chain(), config.Sender, config.Poll),
		},
	}
}
