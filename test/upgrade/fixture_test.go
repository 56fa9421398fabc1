package upgrade

import (
	"maps"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/faultproxy"
	"github.com/transferrelay/transferrelay/internal/servetest"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/api/wire"
)

// fixture describes a stored journal. Most of its messages are on the bitmap relay.
type fixture struct {
	Messages map[string]*relay.Signed // those that the journal holds, by name
	Unsent   map[string]*relay.Signed // those for which it has only reserved a nonce

	Delivered  int64 // the cursor of the last change that a webhook delivered
	LastChange int64

	// What 0.1.0 read from the journal.
	Statuses map[string]relay.Report
	Lists    lists
}

// lists are the answers of the API's two lists, less what changes as the relayer works.
type lists struct {
	Messages map[string][]wire.Page[wire.Message]
	Changes  map[string][]wire.Change
}

// statuses asks `status` about each message on the bitmap relay, by its id alone. The node shows no
// logs meanwhile, so the answers are the journal's.
func (s *site) statuses(f *fixture) map[string]relay.Report {
	s.t.Helper()
	s.proxy.Set(faultproxy.Faults{HideLogs: true})
	defer s.proxy.Set(faultproxy.Faults{})

	args, names, domain := []string{"status", "--json"}, map[common.Hash]string{}, s.client(relay.Bitmap).Domain()
	for _, name := range slices.Sorted(maps.Keys(f.Messages)) {
		if message := f.Messages[name]; message.Domain == domain {
			args, names[message.ID()] = append(args, message.ID().Hex()), name
		}
	}
	status := s.machine(relay.Bitmap, payerKey).Start(args...)
	status.Wait() // the exit code for an unknown status is not under test
	reports := map[string]relay.Report{}
	for _, report := range status.Reports() {
		report.Reason = "" // its wording may change
		reports[names[report.ID]] = report
	}
	return reports
}

// lists reads both lists through each kind of filter, in pages of five.
func (s *site) lists(f *fixture, service *servetest.Relayer) lists {
	s.t.Helper()
	l := lists{map[string][]wire.Page[wire.Message]{}, map[string][]wire.Change{}}
	for name, query := range map[string]wire.Query{
		"all":       {},
		"payer":     {Payer: relay.NewKey(poorKey).Address().Hex()},
		"recipient": {Recipient: treasury.Hex()},
		"employee":  {Recipient: employee(57).Hex()},
		"token":     {Token: guardedToken.Hex()},
		"status":    {Status: "superseded"},
		"reference": {Reference: "order-final"},
	} {
		query.Limit = 5
		l.Messages[name], l.Changes[name] = s.messagePages(service, query), s.changes(service, query, f.LastChange)
		require.NotEmpty(s.t, l.Messages[name], name)
		require.NotEmpty(s.t, l.Changes[name], name)
	}
	return l
}

func (s *site) messagePages(service *servetest.Relayer, query wire.Query) (pages []wire.Page[wire.Message]) {
	for {
		page, err := service.Client.List(s.t.Context(), query)
		require.NoError(s.t, err)
		if len(page.Items) == 0 {
			return pages
		}
		for i := range page.Items {
			m := &page.Items[i]
			m.Report = wire.Report{ID: m.ID}
			m.AdmittedAt, m.SentAt, m.SettledAt, m.Gas = time.Time{}, time.Time{}, time.Time{}, nil // 0.1.0 did not show these
		}
		pages, query.After = append(pages, *page), page.Next
	}
}

// changes returns those that match, up to a cursor.
func (s *site) changes(service *servetest.Relayer, query wire.Query, last int64) (changes []wire.Change) {
	for {
		page, err := service.Client.Changes(s.t.Context(), query)
		require.NoError(s.t, err)
		if len(page.Items) == 0 {
			return slices.DeleteFunc(changes, func(change wire.Change) bool { return change.Cursor > last })
		}
		changes, query.After = append(changes, page.Items...), page.Next
	}
}
