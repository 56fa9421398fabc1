// Package demo walks through TransferRelay's features on an embedded chain. Its output comes from real transactions.
package demo

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"
	"golang.org/x/sync/errgroup"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/transferrelay/transferrelay/internal/gasbench"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/batch"
	"github.com/transferrelay/transferrelay/relay/devnet"
)

// Run runs the demo, and prints each step as it happens.
func Run(ctx context.Context, out io.Writer) error {
	// The gas table has chains of its own, so it is measured concurrently with the other steps.
	var report *gasbench.Report
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() (err error) {
		report, err = gasbench.Measure(ctx, gasbench.Options{Sections: []gasbench.Section{gasbench.Workloads}, Forks: []devnet.Fork{devnet.Osaka}})
		return err
	})
	s := &story{out: out, printer: message.NewPrinter(language.English)}
	group.Go(func() error { return s.tell(ctx) })
	if err := group.Wait(); err != nil {
		return err
	}
	s.chapter("What it costs, measured just now")
	s.printf("%s\n\n", report.Text())
	s.say("single   one message in a transaction      fanout  one payer, many recipients")
	s.say("crowd    many payers, one message each     stream  one payer, one recipient")
	s.say("first    a crowd of first-time payers      payout  many recipients, one signature")
	s.say("Bare calls are the token transfers alone, with no signature and no nonce.")
	s.printf("\nNext: 'transferrelay gas' shows where the gas goes, and 'transferrelay devnet' starts a chain for you to use.\n")
	return s.writeErr
}

// person is a named account in the demo.
type person struct {
	name string
	*relay.Key
}

// story is the state of the demo, which prints its steps as numbered chapters.
type story struct {
	out      io.Writer
	printer  *message.Printer
	writeErr error // the first failure to write to out
	chapters int

	chain                      *devnet.Chain
	contracts                  *devnet.Contracts
	token                      relay.Token
	relayer, alice, bob, carol person
}

func (s *story) printf(format string, args ...any) {
	if s.writeErr == nil {
		_, s.writeErr = s.printer.Fprintf(s.out, format, args...)
	}
}

func (s *story) chapter(title string) {
	s.chapters++
	if s.chapters > 1 {
		s.printf("\n")
	}
	s.printf("%d. %s\n", s.chapters, title)
}

func (s *story) say(format string, args ...any) { s.printf("   "+format+"\n", args...) }

func (s *story) tell(ctx context.Context) (err error) {
	if s.chain, err = devnet.New(devnet.Config{Listen: true}); err != nil {
		return err
	}
	defer s.chain.Close()
	if err := s.deploy(ctx); err != nil {
		return err
	}
	messages, err := s.sign(ctx)
	if err != nil {
		return err
	}
	if err := s.execute(ctx, messages); err != nil {
		return err
	}
	if err := s.replay(ctx, messages); err != nil {
		return err
	}
	return s.runTab(ctx)
}

func (s *story) deploy(ctx context.Context) (err error) {
	s.chapter("An embedded chain starts, with a token and a relay for each way of remembering nonces")
	if s.contracts, err = s.chain.Install(ctx); err != nil {
		return err
	}
	for _, variant := range relay.Variants() {
		s.say("%-8s %s", variant, s.contracts.Relays[variant].Domain().Relay)
	}
	people := []*person{&s.relayer, &s.alice, &s.bob, &s.carol}
	for i, name := range []string{"the relayer", "Alice", "Bob", "Carol"} {
		*people[i] = person{name, relay.NewKey(devnet.Accounts()[i].Key)}
	}
	s.token, err = s.contracts.Relays[relay.Bitmap].Token(ctx, s.contracts.Token)
	return err
}

// purchase is a payment to Carol.
type purchase struct {
	payer  *person
	amount uint64
}

// purchases returns the demo's payments. Each one's index is its nonce.
func (s *story) purchases() []purchase {
	return []purchase{{&s.alice, 1_500_000}, {&s.bob, 20_000_000}, {&s.alice, 250_000}, {&s.bob, 3_000_000}, {&s.alice, 7_250_000}}
}

// signedSet holds the purchases, signed for each relay.
type signedSet map[*relay.Variant][]*relay.Signed

func (s *story) sign(ctx context.Context) (signedSet, error) {
	s.chapter("Alice and Bob approve each relay once. From then on they pay Carol by signing, with no gas")
	for _, payer := range []person{s.alice, s.bob} {
		if err := s.approve(ctx, payer); err != nil {
			return nil, err
		}
	}
	messages := signedSet{}
	for seq, p := range s.purchases() {
		payment := relay.Payment{To: s.carol.Address(), Amount: *uint256.NewInt(p.amount)}
		for variant, client := range s.contracts.Relays {
			signed, err := relay.Sign(ctx, p.payer, relay.Message{
				Domain: client.Domain(), From: p.payer.Address(), Token: s.contracts.Token, Payments: []relay.Payment{payment},
				ValidBefore: *uint256.NewInt(uint64(time.Now().Add(relay.DefaultLifetime).Unix())),
				Nonce:       variant.Nonce(s.relayer.Address(), uint256.Int{}, uint64(seq)),
			})
			if err != nil {
				return nil, err
			}
			messages[variant] = append(messages[variant], signed)
		}
		s.say("nonce %d: %-5s signs for %s", seq, p.payer.name, s.token.Format(payment.Amount))
	}
	return messages, nil
}

func (s *story) approve(ctx context.Context, payer person) error {
	var approvals []relay.Call
	for _, client := range s.contracts.Relays {
		calls, err := client.Approve(ctx, s.contracts.Token, payer.Address(), *new(uint256.Int).SetAllOne())
		if err != nil {
			return err
		}
		approvals = append(approvals, calls...)
	}
	_, err := s.chain.Send(ctx, payer, approvals...)
	return err
}

func (s *story) execute(ctx context.Context, messages signedSet) error {
	s.chapter("A relayer submits them out of order, in two batches: nonces 3 and 4 first, then 0, 1 and 2")
	for _, variant := range relay.Variants() {
		client := s.contracts.Relays[variant]
		all := messages[variant]
		before, err := s.balance(ctx, s.carol)
		if err != nil {
			return err
		}
		late, err := s.submit(ctx, client, all[3:])
		if err != nil {
			return err
		}
		early, err := s.submit(ctx, client, all[:3])
		if err != nil {
			return err
		}
		after, err := s.balance(ctx, s.carol)
		if err != nil {
			return err
		}
		s.say("%-8s %7d gas, then %7d. Carol receives %s", variant, late, early, s.token.Format(*after.Sub(&after, &before)))
	}
	return nil
}

// submit executes messages in one transaction, and returns its gas.
func (s *story) submit(ctx context.Context, client *relay.Client, messages []*relay.Signed) (uint64, error) {
	plan, err := batch.Plan(ctx, client, messages, batch.Options{Submitter: s.relayer.Address()})
	if err != nil {
		return 0, err
	}
	if len(plan.Transactions) != 1 {
		return 0, fmt.Errorf("%d messages were planned as %d transactions", len(messages), len(plan.Transactions))
	}
	receipts, err := s.chain.Send(ctx, s.relayer, plan.Transactions[0].Call)
	if err != nil {
		return 0, err
	}
	if executed := len(client.Outcome(receipts[0]).Executed); executed != len(messages) {
		return 0, fmt.Errorf("only %d of %d messages were executed", executed, len(messages))
	}
	return receipts[0].GasUsed, nil
}

func (s *story) replay(ctx context.Context, messages signedSet) error {
	s.chapter("The relayer tries Bob's message with nonce 1 a second time")
	for _, variant := range relay.Variants() {
		call, err := s.contracts.Relays[variant].Execute(messages[variant][1])
		if err != nil {
			return err
		}
		_, err = relay.Send(ctx, s.chain.Client(), s.relayer, call)
		if err == nil {
			return fmt.Errorf("the %s relay accepted a replay", variant)
		}
		if !errors.Is(err, relay.ErrNonceSpent) {
			return err
		}
		s.say("%-8s refuses the replay: %s", variant, err)
	}
	return nil
}

func (s *story) balance(ctx context.Context, p person) (uint256.Int, error) {
	funds, err := s.contracts.Relays[relay.Bitmap].Funds(ctx, s.contracts.Token, []common.Address{p.Address()})
	if err != nil {
		return uint256.Int{}, err
	}
	return funds[0].Balance, nil
}
