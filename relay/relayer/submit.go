package relayer

import (
	"context"
	"fmt"
	"slices"

	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/journal"
)

var _ relay.Submitter = (*Relayer)(nil)

// chunk is how many messages Submit reads or adds at a time.
const chunk = 8192

// Submit stores the messages and sends them, and no others, until each has an outcome with its
// confirmations or is known to be waiting. The reports line up with the messages, and in
// the progress a message that is given twice counts once.
//
// It may be interrupted at any point, and calling it again resumes: nothing is sent for a message
// that is executed or in flight. If another process holds the key, it takes turns with it. Along
// with an error it returns the reports as they then stood, or nil if nothing was sent.
func (r *Relayer) Submit(ctx context.Context, messages []*relay.Signed, options relay.SubmitOptions) ([]relay.Report, error) {
	if len(r.config.Keys) == 0 {
		return nil, errNoKey
	}
	requests := make([]Request, len(messages))
	for i, m := range messages {
		requests[i] = Request{Message: m, Origin: journal.Sponsored, Reference: options.Reference}
	}
	candidates, err := r.verify(ctx, requests)
	if err != nil {
		return nil, err
	}
	d := r.newDrive(options)
	if err := d.begin(ctx, candidates); err != nil {
		return nil, err
	}
	err = d.run(ctx)

	reports := make([]relay.Report, len(candidates))
	for i, c := range candidates {
		if reports[i] = d.reports[c.ID]; c.invalid != nil {
			reports[i] = refusal(c.ID, c.invalid) // even if a good copy has the same id
		}
	}
	return reports, err
}

// begin stores the messages that this relayer can send, and reports on the others.
func (d *drive) begin(ctx context.Context, candidates []*candidate) error {
	var entries []journal.Entry
	var foreign []*relay.Signed
	for _, c := range candidates {
		_, seen := d.reports[c.ID]
		_, ours := d.canSubmit(c.Signed)
		switch {
		case c.invalid != nil:
			d.unsent.add(len(c.Signed.Payments))
			continue
		case seen:
		case ours:
			entries = append(entries, c.Entry)
		default:
			foreign = append(foreign, c.Signed)
			d.unsent.add(len(c.Signed.Payments))
		}
		d.reports[c.ID] = relay.Report{}
	}
	if err := d.reportForeign(ctx, foreign); err != nil {
		return err
	}
	for part := range slices.Chunk(entries, chunk) {
		results, err := d.journal.Add(ctx, part...)
		if err != nil {
			return fmt.Errorf("store messages: %w", err)
		}
		for i, added := range results {
			if d.reports[part[i].ID] = added.Report; added.Err != nil {
				d.reports[part[i].ID] = reject(part[i].ID, added.Err)
				d.unsent.add(len(part[i].Signed.Payments))
			} else {
				d.ids = append(d.ids, part[i].ID)
			}
		}
	}
	d.active = slices.Clone(d.ids)
	d.news.fire()
	return nil
}

// reportForeign answers for messages that only another key can submit.
func (d *drive) reportForeign(ctx context.Context, messages []*relay.Signed) error {
	reports, err := d.Lookup(ctx, messages)
	for i, report := range reports {
		issuer, _ := d.canSubmit(messages[i])
		switch why := reject(report.ID, notIssuer(issuer)); report.Status {
		case relay.Open:
			report = why
		case relay.Queued:
			report.Reason, report.ReasonCode = why.Reason, why.ReasonCode
		default:
		}
		d.reports[report.ID] = report
	}
	return err
}

// count is a number of messages and of their payments.
type count struct{ messages, payments int }

func (c *count) add(payments int) { c.messages, c.payments = c.messages+1, c.payments+payments }
