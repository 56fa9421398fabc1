package intent

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/relay"
)

// invoice is one payment that the user means to make, with sign and submit.
type invoice struct {
	name         string
	hasID        bool // its name is given as --id
	relay        *relay.Variant
	to           common.Address
	amount, most uint64 // what it is now, and the most that it has been
	withdrawn    bool   // the user has tried to cancel it

	signed []*relay.Signed // all that was ever signed for it
	files  []*signedFile   // what the user still has. With no id, that is the last message alone
	// unseenIn is the journal with which "sign | submit -" was killed, until a command reports on the message.
	unseenIn *journalFile
}

func (bill *invoice) executed(l *ledger) (ids []common.Hash) {
	for _, message := range bill.signed {
		if id := message.ID(); l.has(id) && !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	}
	return ids
}

func (s *sequence) noteSeen(id common.Hash) {
	for _, bill := range s.invoices {
		if slices.ContainsFunc(bill.signed, func(message *relay.Signed) bool { return message.ID() == id }) {
			bill.unseenIn = nil
		}
	}
}

// addInvoice signs a new payment, which may look just like an earlier one, and may submit it at once.
func (s *sequence) addInvoice(m *machine) {
	bill := &invoice{name: fmt.Sprint("invoice-", len(s.invoices)+1), hasID: s.oneIn(2) && !m.released, relay: pick(s, s.relays...)}
	bill.to, bill.amount = relaytest.Address(bill.name), 1+s.rand.Uint64N(99)
	if len(s.invoices) > 0 && s.oneIn(4) {
		twin := pick(s, s.invoices...)
		bill.to, bill.amount, bill.relay = twin.to, twin.amount, twin.relay
	}
	bill.most, s.invoices = bill.amount, append(s.invoices, bill)
	s.logf("# %s is to be paid", bill.name)
	file := s.signAnew(m, bill)
	if file == nil {
		s.fail(stuck, "%s cannot be signed", bill.name)
	}
	if !s.oneIn(3) {
		s.pipe(m, bill, file)
	}
}

// signAnew signs for an invoice of which nothing can execute, so the user may say --again if asked to.
func (s *sequence) signAnew(m *machine, bill *invoice) *signedFile {
	file, r := s.sign(m, bill)
	if file == nil && r.says("--again") {
		file, _ = s.sign(m, bill, "--again")
	}
	return file
}

// sign returns no file if the command stops.
func (s *sequence) sign(m *machine, bill *invoice, flags ...string) (*signedFile, *result) {
	args := []string{"sign", "--token", s.token.Hex(), "--to", bill.to.Hex(), "--amount", fmt.Sprint(bill.amount), "--relay", bill.relay.String()}
	if bill.hasID {
		args = append(args, "--id", bill.name)
	}
	r := s.run(m, command{args: append(args, flags...)})
	if r.says("Already paid") && bill.hasID && len(bill.executed(r.after)) == 0 {
		s.fail(misreported, "%s is not paid", bill.name)
	}
	messages := decodeLines[*relay.Signed](s, r)
	if len(messages) == 0 {
		return nil, r
	}
	for _, other := range s.invoices {
		reuses := func(old *relay.Signed) bool {
			return old.Domain == messages[0].Domain && old.Claim() == messages[0].Claim()
		}
		if other == bill || !slices.ContainsFunc(other.signed, reuses) {
			continue
		}
		if !m.excused() {
			s.fail(nonceReused, "%s has the nonce of %s", bill.name, other.name)
		}
		other.withdrawn, bill.withdrawn = true, true // either may destroy the other
	}
	file := s.saveMessages(messages)
	if !bill.hasID {
		bill.files = nil
	}
	bill.signed, bill.files = append(bill.signed, messages...), append(bill.files, file)
	return file, r
}

// pipe is the second half of "sign | submit -".
func (s *sequence) pipe(m *machine, bill *invoice, file *signedFile) {
	if s.submit(m, file, s.pickTrouble()).killed && !m.excused() {
		bill.unseenIn = m.journal
	}
}

// retryInvoice runs "sign | submit -" again. With an id, that is safe at any time, on any machine and
// with a corrected amount. With none, it is safe only where the first attempt died without a word.
func (s *sequence) retryInvoice(m *machine) {
	bill := s.pickInvoice(func(bill *invoice) bool { return bill.hasID && !m.released || bill.unseenIn == m.journal })
	if bill == nil {
		return
	}
	if bill.hasID && s.oneIn(4) {
		bill.amount = 1 + s.rand.Uint64N(99)
		bill.most = max(bill.most, bill.amount)
	}
	s.logf("# %s is tried again", bill.name)
	file, r := s.sign(m, bill)
	if file != nil && (!bill.hasID || !s.oneIn(3)) {
		s.pipe(m, bill, file)
	}
	if advice := submitAdvice.FindStringSubmatch(r.stderr); advice != nil && s.oneIn(2) {
		s.submit(m, &signedFile{advice[1], []*relay.Signed{s.messages[common.HexToHash(advice[1])]}}, s.pickTrouble())
	}
}

var submitAdvice = regexp.MustCompile(`transferrelay submit (0x[0-9a-f]{64})`)

func (s *sequence) submitInvoice(m *machine) {
	if bill := s.pickInvoice(func(*invoice) bool { return true }); bill != nil {
		if !bill.hasID {
			bill.unseenIn = nil // the user has its file, and goes on with that
		}
		s.submit(m, pick(s, bill.files...), s.pickTrouble())
	}
}

func (s *sequence) cancelInvoice(m *machine) {
	bill := s.pickInvoice(func(*invoice) bool { return true })
	if bill == nil {
		return
	}
	bill.withdrawn, bill.unseenIn = true, nil
	file := pick(s, bill.files...)
	r := s.run(m, command{args: []string{"cancel", file.path}, trouble: s.pickTrouble()})
	s.checkReports(r)
	message := file.messages[0]
	live := !s.isSpent(message) && message.ValidBefore.GtUint64(r.after.head.Time)
	if r.exit == 0 && (live || r.after.has(message.ID())) && !m.excused() {
		s.fail(misreported, "cancel exits with 0, and %s is executed or still can be", message.ID())
	}
}

// pickInvoice returns nil if none suits.
func (s *sequence) pickInvoice(suits func(*invoice) bool) *invoice {
	bills := slices.DeleteFunc(slices.Clone(s.invoices), func(bill *invoice) bool { return !suits(bill) })
	if len(bills) == 0 {
		return nil
	}
	return pick(s, bills...)
}

// finishInvoices pays each invoice that is still wanted: it submits the last message, and signs a new
// one if that has expired for good.
func (s *sequence) finishInvoices(m *machine) {
	for _, bill := range s.invoices {
		if bill.withdrawn {
			continue
		}
		s.calmDown(m)
		last := bill.files[len(bill.files)-1]
		if r := s.submit(m, last, trouble{}); len(bill.executed(r.after)) > 0 {
			continue
		}
		if last.messages[0].ValidBefore.GtUint64(s.head().Time) {
			s.fail(stuck, "%s has a valid message, which submit does not execute", bill.name)
		}
		s.finalise()
		if file := s.signAnew(m, bill); file != nil {
			s.submit(m, file, trouble{})
		}
		if len(bill.executed(s.ledger())) == 0 {
			s.fail(stuck, "%s has expired, and signing it again does not pay it", bill.name)
		}
	}
}
