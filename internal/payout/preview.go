package payout

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"github.com/transferrelay/transferrelay/bindings"
	"github.com/transferrelay/transferrelay/internal/cost"
	"github.com/transferrelay/transferrelay/internal/permit"
	"github.com/transferrelay/transferrelay/internal/reasoncode"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/sheet"
)

// Preview is what paying a run would do, found with nothing signed.
type Preview struct {
	Rows  int
	Total uint256.Int
	// Repeated lists the recipients of more than one row. Each of those rows is paid.
	Repeated []RepeatedRecipient
	// SameRows lists runs of the same rows under other ids, with the one that last paid them.
	SameRows []Summary
	// Unsearched says that the node refused logs of the last three days, so that SameRows may
	// lack a run from another machine.
	Unsearched bool

	// The part that is not yet paid. Each of its messages takes one signature.
	DueRows, Messages int
	Due               uint256.Int

	Funds relay.Funds
	// PermitValue is the allowance that a permit sets: what is due, and the payer's other queued messages.
	PermitValue uint256.Int
	// PayerIsContract says that the payer, such as a Safe, has no key with which to sign a permit.
	PayerIsContract bool
	// NoPermit says that the allowance is short and the token has no EIP-2612 permit.
	NoPermit bool
	// Gas is an estimate for the rows that are due, or 0 if the balance is too low to try them.
	Gas      uint64
	GasPrice *big.Int
	// Surcharge is what a rollup charges on top of that gas, in wei.
	Surcharge *big.Int
	// Refused lists the rows that the token would not pay.
	Refused sheet.Problems
	// Untried is how many rows could not be simulated, because the node takes no state overrides.
	Untried int

	firstPermit bool           // the payer has never used a permit of this token
	messageGas  map[int]uint64 // the gas of the rows of each due message, if they were simulated
}

// RepeatedRecipient is a recipient and the lines that pay them.
type RepeatedRecipient struct {
	To    common.Address
	Lines []int
}

// Cost returns the estimated fee in wei.
func (p *Preview) Cost() *big.Int {
	fee := new(big.Int).Mul(p.GasPrice, new(big.Int).SetUint64(p.Gas))
	return fee.Add(fee, p.Surcharge)
}

// Preview reads the payer's funds and simulates every row that is due. If the allowance is short, it
// simulates them as if it had been given.
func (r *Run) Preview(ctx context.Context) (*Preview, error) { return r.preview(ctx, false) }

// preview is [Run.Preview]. If sharesTx is set, it leaves out the gas of the first transaction, which the preview of
// another run has counted.
func (r *Run) preview(ctx context.Context, sharesTx bool) (*Preview, error) {
	due := r.due()
	p := &Preview{Rows: len(r.rows), Repeated: r.repeated(), Unsearched: r.unsearched, Messages: len(due), Surcharge: new(big.Int)}
	for _, duplicate := range r.duplicates {
		p.SameRows = append(p.SameRows, r.summarise(duplicate))
	}
	var payments []relay.Payment
	for _, message := range due {
		payments = append(payments, r.paymentsOf(message)...)
	}
	p.DueRows = len(payments)
	p.Total, _ = relay.Sum(r.payments) // Open has ruled out an overflow
	p.Due, _ = relay.Sum(payments)

	p.PayerIsContract = r.payerIsContract
	if err := r.readFunds(ctx, p); err != nil {
		return nil, err
	}
	queued, err := r.config.Journal.OwedBesides(ctx, store.Holding{Payer: r.config.Payer, Token: r.config.Token.Address}, r.claims())
	if err != nil {
		return nil, err
	}
	p.PermitValue = permit.Covering(p.Due, queued)
	if p.Funds.Allowance.Lt(&p.PermitValue) {
		if err := r.checkPermit(ctx, p); err != nil {
			return nil, err
		}
	}
	if p.GasPrice, err = r.config.Node.SuggestGasPrice(ctx); err != nil {
		return nil, fmt.Errorf("read the gas price: %w", err)
	}
	if len(due) == 0 || p.Funds.Balance.Lt(&p.Due) {
		return p, nil
	}
	if err := r.simulate(ctx, p, due, payments); err != nil {
		return nil, fmt.Errorf("simulate the payments: %w", err)
	}
	return p, r.addOverhead(ctx, p, sharesTx)
}

func (r *Run) simulate(ctx context.Context, p *Preview, due []int, payments []relay.Payment) error {
	allowance := new(big.Int)
	if p.NeedsAllowance() {
		// Approve one unit more than is due. On Amsterdam, emptying the allowance refunds gas, which would hide
		// the last row's cost.
		allowance.Add(p.Due.ToBig(), common.Big1)
	}
	// Only a run's last message can be short, so a payment's position gives its message.
	lineOf := func(i int) int { return r.rows[r.order[due[i/RowsPerMessage]*RowsPerMessage+i%RowsPerMessage]].Line }
	gas := make([]uint64, len(due))
	err := simulate(ctx, r.config, allowance, payments, func(i int, outcome bindings.PayoutSimulatorOutcome) {
		gas[i/RowsPerMessage] += cost.RunRowGas + outcome.GasUsed.Uint64()
		if !outcome.Paid {
			p.Refused = append(p.Refused, sheet.Problem{Line: lineOf(i), Err: r.refusal(payments[i], outcome.Reason)})
		}
	})
	if errors.Is(err, ErrNoOverrides) {
		gas, err = nil, r.tryDirectly(ctx, p, payments, lineOf)
	}
	p.messageGas = map[int]uint64{}
	for i, used := range gas {
		p.messageGas[due[i]] = used
		p.Gas += used
		if used > cost.MaxRunMessageGas {
			p.Refused = append(p.Refused, sheet.Problem{Line: lineOf(i * RowsPerMessage), Err: fmt.Errorf(
				"%w: with this token, the rows in its message need %d gas, and a transaction has room for %d; pay them in files of fewer than %d rows",
				relay.ErrOutOfGas, used, cost.MaxRunMessageGas, uint64(len(r.paymentsOf(due[i])))*cost.MaxRunMessageGas/used)})
		}
	}
	slices.SortFunc(p.Refused, func(a, b sheet.Problem) int { return cmp.Compare(a.Line, b.Line) })
	return err
}

// ErrShortDelivery means that a token keeps part of a transfer.
var ErrShortDelivery = reasoncode.New("short_delivery", "the token would deliver less than is sent")

// refusal explains why a simulated payment failed.
func (r *Run) refusal(payment relay.Payment, reason []byte) error {
	if arguments, ok := bytes.CutPrefix(reason, bindings.PayoutSimulatorShortDeliveryErrorID().Bytes()[:4]); ok {
		token, received := r.config.Token, new(uint256.Int).SetBytes(arguments)
		return fmt.Errorf("%w: of %s, %s would receive %s", ErrShortDelivery, token.Format(payment.Amount), payment.To, token.Format(*received))
	}
	return relay.DecodeRevert(reason)
}

func (r *Run) repeated() (repeats []RepeatedRecipient) {
	for start, end := 0, 0; start < len(r.payments); start = end {
		for end < len(r.payments) && r.payments[end].To == r.payments[start].To {
			end++
		}
		if end-start == 1 {
			continue
		}
		repeat := RepeatedRecipient{To: r.payments[start].To}
		for _, row := range r.order[start:end] {
			repeat.Lines = append(repeat.Lines, r.rows[row].Line)
		}
		slices.Sort(repeat.Lines)
		repeats = append(repeats, repeat)
	}
	slices.SortFunc(repeats, func(a, b RepeatedRecipient) int { return cmp.Compare(a.Lines[0], b.Lines[0]) })
	return repeats
}
