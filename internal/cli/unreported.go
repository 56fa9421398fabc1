package cli

import (
	"cmp"
	"context"

	"github.com/transferrelay/transferrelay/internal/once"
	"github.com/transferrelay/transferrelay/relay"
)

// recallUnreported fills in the messages that are named by id, were handed to submit, and have had no
// outcome reported. After a killed pipeline the journal has the only copy. Unless told which relay to
// use, the command then takes the relay of the first such message.
func (a *app) recallUnreported(ctx context.Context, references []reference) error {
	for i, r := range references {
		if r.message != nil {
			continue
		}
		db, err := a.database(ctx)
		if err != nil {
			return err
		}
		found, err := once.Unreported(ctx, db, r.id)
		if err != nil {
			return err
		}
		if found != nil {
			references[i].message = found
			a.relay = cmp.Or(a.relay, found.Domain.Relay.Hex())
		}
	}
	return nil
}

// printOutcomes prints reports, and then notes in the journal that the user has seen them.
func (a *app) printOutcomes(ctx context.Context, reports []relay.Report) error {
	db, err := a.database(ctx)
	if err != nil {
		return err
	}
	if err := a.printReports(reports); err != nil {
		return err
	}
	return once.Reported(ctx, db, reports)
}
