package store

import (
	"context"
	"errors"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/internal/amount"
)

// TabBook holds the rows of some tabs in memory, where its user changes them. A row that is not stored
// starts blank, and is stored once it differs from that.
type TabBook struct {
	journal  *Journal
	s        *session
	tabs     tracked[common.Hash, Tab]
	accounts tracked[common.Hash, TabAccount]
	sellers  tracked[common.Hash, TabSeller]
	totals   tracked[TotalKey, TabTotal]
	kept     []Reservation // nonces to reserve on saving
	removed  [][]any       // the ids of tabs to delete, as query arguments
}

// Tabs returns a book with these tabs and totals, whose changes are never stored.
func (j *Journal) Tabs(ctx context.Context, tabs []TabKey, totals []TotalKey) (*TabBook, error) {
	return j.loadTabs(j.db.reader(ctx), tabs, totals, new(writtenTabs))
}

// EditTabs runs do as the only writer, on a book with these tabs and totals. If it returns nil, its changes are committed.
func (j *Journal) EditTabs(ctx context.Context, tabs []TabKey, totals []TotalKey, do func(*TabBook) error) error {
	var written *writtenTabs
	err := j.db.write(ctx, func(s *session) error {
		revision, err := value[int64](s, `SELECT tab_revision AS value FROM relays WHERE id = $1`, j.id)
		if err != nil {
			return err
		}
		written = j.writtenTabs.Swap(nil)
		if written == nil || written.revision != revision || len(written.totals) > maxWrittenTotals {
			written = newWrittenTabs(revision)
		}
		book, err := j.loadTabs(s, tabs, totals, written)
		if err != nil {
			return err
		}
		if err := do(book); err != nil {
			return err
		}
		return book.save(written)
	})
	if err == nil {
		j.writtenTabs.Store(written)
	}
	return err
}

// maxWrittenTotals bounds the memory of [writtenTabs].
const maxWrittenTotals = 8192

// writtenTabs caches the rows that this process has committed lately. A request's second commit, and a payer's next request,
// need the same rows, and reading them would cost as much as writing them. The cache is valid while its revision
// equals the relay's tab_revision, which every write raises.
type writtenTabs struct {
	revision int64
	tabs     map[common.Hash]Tab
	accounts map[common.Hash]TabAccount
	sellers  map[common.Hash]TabSeller
	totals   map[TotalKey]TabTotal
}

func newWrittenTabs(revision int64) *writtenTabs {
	return &writtenTabs{
		revision: revision,
		tabs:     map[common.Hash]Tab{},
		accounts: map[common.Hash]TabAccount{},
		sellers:  map[common.Hash]TabSeller{},
		totals:   map[TotalKey]TabTotal{},
	}
}

const (
	tabColumns = `id, account, seller, customer, payer, token, recipient, nonce, valid_before, open_at, permit, state, due_ms, since_ms,
		ceiling, highest, charged, at_risk, claim, chosen, paid, reason_code, reason, secret`
	selectTotals = `SELECT tab, total, signature, state, price, on_credit, holder, until_ms, served_ms FROM tab_totals WHERE tab = $1 AND `
)

func (j *Journal) loadTabs(s *session, keys []TabKey, totals []TotalKey, written *writtenTabs) (*TabBook, error) {
	b := &TabBook{
		journal:  j,
		s:        s,
		tabs:     tracked[common.Hash, Tab]{},
		accounts: tracked[common.Hash, TabAccount]{},
		sellers:  tracked[common.Hash, TabSeller]{},
		totals:   tracked[TotalKey, TabTotal]{},
	}
	for _, key := range keys {
		b.tabs.set(key.ID, Tab{TabKey: key})
		b.accounts.set(key.Account, TabAccount{ID: key.Account})
		b.sellers.set(key.Seller, TabSeller{ID: key.Seller})
	}
	for _, key := range totals {
		b.totals.set(key, TabTotal{TotalKey: key})
	}
	found, err := listEach[TabTotal](s, selectTotals+`total = $2`,
		mapped(b.totals.fill(written.totals), func(key TotalKey) []any { return []any{key.Tab[:], key.Total.Bytes()} }))
	for _, total := range found {
		b.totals.set(total.TotalKey, total)
	}
	return b, errors.Join(err,
		loadByID(s, b.tabs, written.tabs, `SELECT `+tabColumns+` FROM tabs`, func(t *Tab) common.Hash { return t.ID }),
		loadByID(s, b.accounts, written.accounts, `SELECT id, charged, owed, debt FROM tab_accounts`, func(a *TabAccount) common.Hash { return a.ID }),
		loadByID(s, b.sellers, written.sellers, `SELECT id, at_risk, round_ends_ms FROM tab_sellers`, func(s *TabSeller) common.Hash { return s.ID }))
}

// Of returns a tab, its payer's account and its seller's sums. The book must have been made with that key.
func (b *TabBook) Of(key TabKey) (*Tab, *TabAccount, *TabSeller) {
	return &b.tabs[key.ID].now, &b.accounts[key.Account].now, &b.sellers[key.Seller].now
}

// Total returns a total with which the book was made.
func (b *TabBook) Total(key TotalKey) *TabTotal { return &b.totals[key].now }

// InUse returns a tab's totals that were stored as charged or waiting, the lowest first.
func (b *TabBook) InUse(tab common.Hash) ([]*TabTotal, error) {
	return b.findTotals(`state IN ('charged', 'waiting') ORDER BY total`, tab[:])
}

// HighestTotal returns a tab's highest stored total that is not above a limit, or nil.
func (b *TabBook) HighestTotal(tab common.Hash, limit amount.Amount) (*TabTotal, error) {
	found, err := b.findTotals(`total <= $2 ORDER BY total DESC LIMIT 1`, tab[:], limit.Bytes())
	if len(found) == 0 {
		return nil, err
	}
	return found[0], nil
}

func (b *TabBook) findTotals(condition string, args ...any) ([]*TabTotal, error) {
	found, err := list[TabTotal](b.s, selectTotals+condition, args...)
	return mapped(found, func(total TabTotal) *TabTotal {
		if b.totals[total.TotalKey] == nil {
			b.totals.set(total.TotalKey, total)
		}
		return b.Total(total.TotalKey)
	}), err
}

// KeepLease reports whether a nonce is leased to a payer, and if so reserves it for them until their messages expire.
func (b *TabBook) KeepLease(key NonceKey, payer common.Address, validBefore int64) (bool, error) {
	nonces := &NonceBook{b.journal, b.s}
	found, err := nonces.reservations(byNonceKey, nonces.keyArgs(key))
	if len(found) == 0 || found[0].Payer != payer || found[0].LeaseEnds == 0 {
		return false, err
	}
	b.kept = append(b.kept, Reservation{NonceKey: key, Payer: payer, ValidBefore: validBefore, Lane: found[0].Lane})
	return true, nil
}

// Remove deletes a tab and its totals.
func (b *TabBook) Remove(tab common.Hash) { b.removed = append(b.removed, []any{tab[:]}) }

// save stores the rows that have changed, and notes them as written.
func (b *TabBook) save(written *writtenTabs) error {
	tabs := b.tabs.changes(written.tabs)
	totals := b.totals.changes(written.totals)
	accounts := b.accounts.changes(written.accounts)
	sellers := b.sellers.changes(written.sellers)
	if len(tabs)+len(totals)+len(accounts)+len(sellers)+len(b.kept)+len(b.removed) == 0 {
		return nil
	}
	written.revision++
	if len(b.removed) > 0 {
		*written = *newWrittenTabs(written.revision)
	}
	// A request changes only a few sums of its tab, and writing just those spares the indexes.
	var whole, sums [][]any
	for _, row := range tabs {
		t, rest := &row.now, row.stored
		rest.Highest = t.Highest
		rest.Charged = t.Charged
		rest.AtRisk = t.AtRisk
		rest.Claim = t.Claim
		if rest == *t {
			sums = append(sums, []any{t.ID[:], t.Highest.Bytes(), t.Charged.Bytes(), t.AtRisk.Bytes(), t.Claim.Bytes()})
			continue
		}
		whole = append(whole, []any{
			b.journal.id, t.ID[:], t.Account[:], t.Seller[:], string(t.Customer), t.Payer[:], t.Token[:], t.Recipient[:], t.Nonce.Bytes(), t.ValidBefore,
			int64(t.OpenAt), []byte(t.Permit), string(t.State), t.DueMs, t.SinceMs, t.Ceiling.Bytes(), t.Highest.Bytes(), t.Charged.Bytes(),
			t.AtRisk.Bytes(), t.Claim.Bytes(), t.Chosen.Bytes(), t.Paid.Bytes(), t.ReasonCode, storable(t.Reason), t.Secret[:],
		})
	}
	return errors.Join(
		b.s.execEach(`UPDATE tabs SET highest = $2, charged = $3, at_risk = $4, claim = $5 WHERE id = $1`, sums),
		b.s.execEach(`INSERT INTO tabs (relay, `+tabColumns+`) VALUES `+parameters(1, 25)+` ON CONFLICT (id) DO UPDATE SET
			permit = $12, state = $13, due_ms = $14, since_ms = $15, ceiling = $16, highest = $17, charged = $18, at_risk = $19,
			claim = $20, chosen = $21, paid = $22, reason_code = $23, reason = $24`, whole),
		b.s.insert(`INSERT INTO tab_totals (tab, total, signature, state, price, on_credit, holder, until_ms, served_ms) VALUES %s
			ON CONFLICT (tab, total) DO UPDATE SET state = excluded.state, price = excluded.price, on_credit = excluded.on_credit,
			holder = excluded.holder, until_ms = excluded.until_ms, served_ms = excluded.served_ms, signature = excluded.signature`,
			argsOfRows(totals, func(t *TabTotal) []any {
				return []any{t.Tab[:], t.Total.Bytes(), []byte(t.Signature), string(t.State), t.Price.Bytes(), t.OnCredit, t.Holder, t.UntilMs, t.ServedMs}
			})),
		b.s.insert(`INSERT INTO tab_accounts (id, charged, owed, debt) VALUES %s
			ON CONFLICT (id) DO UPDATE SET charged = excluded.charged, owed = excluded.owed, debt = excluded.debt`,
			argsOfRows(accounts, func(a *TabAccount) []any { return []any{a.ID[:], a.Charged.Bytes(), a.Owed.Bytes(), a.Debt.Bytes()} })),
		b.s.execEach(`INSERT INTO tab_sellers (id, at_risk, round_ends_ms) VALUES ($1, $2, $3) ON CONFLICT (id) DO UPDATE SET at_risk = $2, round_ends_ms = $3`,
			argsOfRows(sellers, func(s *TabSeller) []any { return []any{s.ID[:], s.AtRisk.Bytes(), s.RoundEndsMs} })),
		b.s.exec(`UPDATE relays SET tab_revision = $2 WHERE id = $1`, b.journal.id, written.revision),
		(&NonceBook{b.journal, b.s}).Reserve(b.kept...),
		b.s.execEach(`DELETE FROM tab_totals WHERE tab = $1`, b.removed),
		b.s.execEach(`DELETE FROM tabs WHERE id = $1`, b.removed),
	)
}

// tracked holds rows by their keys, each as it is stored and as it is now.
type tracked[Key, Row comparable] map[Key]*trackedRow[Row]

type trackedRow[Row any] struct{ stored, now Row }

func (t tracked[Key, Row]) set(key Key, row Row) { t[key] = &trackedRow[Row]{row, row} }

// fill replaces the rows that are known, and returns the keys of the others.
func (t tracked[Key, Row]) fill(known map[Key]Row) (others []Key) {
	for key, row := range t {
		if stored, ok := known[key]; ok {
			*row = trackedRow[Row]{stored, stored}
		} else {
			others = append(others, key)
		}
	}
	return others
}

// changes returns the rows that have changed, and copies them to known.
func (t tracked[Key, Row]) changes(known map[Key]Row) (rows []*trackedRow[Row]) {
	for key, row := range t {
		if row.now != row.stored {
			rows, known[key] = append(rows, row), row.now
		}
	}
	return rows
}

func argsOfRows[Row any](rows []*trackedRow[Row], args func(*Row) []any) [][]any {
	return mapped(rows, func(row *trackedRow[Row]) []any { return args(&row.now) })
}

// loadByID replaces the blank rows with those that are known or stored.
func loadByID[Row comparable](s *session, rows tracked[common.Hash, Row], known map[common.Hash]Row, query string, idOf func(*Row) common.Hash) error {
	found, err := listIn[Row](s, query+` WHERE id IN`, nil, mapped(rows.fill(known), func(id common.Hash) any { return id[:] }))
	for i := range found {
		*rows[idOf(&found[i])] = trackedRow[Row]{found[i], found[i]}
	}
	return err
}
