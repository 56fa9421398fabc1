package cli

import (
	"context"
	"encoding/json"

	"github.com/holiman/uint256"

	"github.com/transferrelay/transferrelay/internal/payout"
	"github.com/transferrelay/transferrelay/internal/printable"
	"github.com/transferrelay/transferrelay/internal/show"
	"github.com/transferrelay/transferrelay/internal/unixtime"
	"github.com/transferrelay/transferrelay/relay"
)

func (p *payJob) writeUnsigned(ctx context.Context) error {
	messages, err := p.payout.Prepare(ctx, payout.UnsignedLifetime)
	if p.nothingToSign() {
		return p.finish()
	}
	if err != nil {
		return err
	}
	typed := make([]typedJSON, len(messages))
	for i := range messages {
		typed[i].Message = &messages[i]
	}
	return printMessages(p, typed, messages[0].ValidBefore)
}

// typedJSON builds a message's typed data only while it is written, which saves memory in a long run.
type typedJSON struct{ *relay.Message }

func (t typedJSON) MarshalJSON() ([]byte, error) { return json.Marshal(t.TypedData()) }

// printMessages prints messages that someone else is to sign or submit.
func printMessages[T any](p *payJob, messages []T, validBefore uint256.Int) error {
	for _, message := range messages {
		if err := p.printJSON(message); err != nil {
			return err
		}
	}
	next := "Anyone can execute them with 'transferrelay submit FILE'"
	if p.unsigned {
		next = "Sign each line, then run 'transferrelay submit FILE --signatures SIGNATURES'"
	}
	p.notef("Wrote %s, valid until %s. This command has sent none of them.\n%s.\nRun this command again afterwards for the receipt.",
		show.Count(len(messages), "message"), unixtime.Format(validBefore), next)
	return p.writeReceiptSoFar()
}

// writeReceiptSoFar writes a receipt if some rows are paid.
func (p *payJob) writeReceiptSoFar() error {
	if !p.payout.HasPaidRows() {
		return nil
	}
	path, err := p.writeReceipt()
	if err == nil {
		p.notef("Receipt so far: %s", printable.Text(path))
	}
	return err
}
