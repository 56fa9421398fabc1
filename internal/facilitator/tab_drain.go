package facilitator

import (
	"context"
	"slices"
	"time"

	"github.com/transferrelay/transferrelay/internal/clock"
	"github.com/transferrelay/transferrelay/internal/store"
)

// drainPoll is the pause between looks at the tabs that a stop has closed.
const drainPoll = 50 * time.Millisecond

// Drain closes the tabs that have something to collect, since an outage could outlast them. It returns once each is in
// a transaction or cannot be sent, or when the context ends. The relayer must run until then.
func (f *Facilitator) Drain(ctx context.Context) {
	if err := f.tabs.drain(ctx); err != nil {
		f.tabs.Engine.Logger.WarnContext(ctx, "tabs that are not sent yet are settled when a relayer next runs on this journal, if that is before they expire", "cause", err)
	}
}

func (t *tabs) drain(ctx context.Context) error {
	keys, err := t.Journal.OwingTabs(ctx)
	for len(keys) > 0 && err == nil {
		keys, err = t.closeAndAdvance(ctx, keys)
		if len(keys) > 0 && !clock.Sleep(ctx, drainPoll) {
			return ctx.Err()
		}
	}
	return err
}

// closeAndAdvance closes tabs and advances them. It returns those that are yet to be sent.
func (t *tabs) closeAndAdvance(ctx context.Context, keys []store.TabKey) (unsent []store.TabKey, err error) {
	for group := range slices.Chunk(keys, maxTabsPerStep) {
		var owing []store.Tab
		err := t.Journal.EditTabs(ctx, group, nil, func(book *store.TabBook) error {
			l := t.ledger(book)
			for _, key := range group {
				tab, _, _ := l.Of(key)
				if tab.State == store.TabOpen {
					l.close(tab)
				}
				if tab.State != "" && !hasOutcome(tab) {
					owing = append(owing, *tab)
				}
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
		for _, tab := range owing {
			if tab.State != store.TabSubmitted || tab.ReasonCode == "" && t.transactionOf(ctx, &tab) == "" {
				unsent = append(unsent, tab.TabKey)
			}
		}
		if err := t.advance(ctx, group...); err != nil {
			return nil, err
		}
	}
	return unsent, nil
}
