package intent

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/relay"
)

// amounts are whole tokens, by recipient.
type amounts map[common.Address]uint64

// payroll is a month's payout, which the user means to pay once.
type payroll struct {
	month      int
	id, lastID string   // this month's and last month's
	began      uint64   // the head when the month began
	earlier    amounts  // what the months before have paid
	versions   []*sheet // the user pays the last
	owed       []*sheet // the files that --owed has written
	signings   []*signing
}

// sheet is a payout file.
type sheet struct {
	path       string
	rows       amounts // what everyone has once it is paid. For a file from --owed, these are the full file's rows
	isOwed     bool    // it is from --owed
	writtenFor route   // if so, that command's relay and key
}

func (p *payroll) latest() *sheet { return p.versions[len(p.versions)-1] }

func (p *payroll) hasOneFile() bool { return len(p.versions) == 1 && len(p.owed) == 0 }

// paid returns what a recipient has had this month.
func (p *payroll) paid(l *ledger, to common.Address) uint64 { return l.received[to] - p.earlier[to] }

// meant returns the most that each recipient may have had in all months.
func (p *payroll) meant() amounts {
	meant := maps.Clone(p.earlier)
	for _, version := range p.versions {
		for to, amount := range version.rows {
			meant[to] = max(meant[to], p.earlier[to]+amount)
		}
	}
	return meant
}

// short returns how many recipients have had less than a file gives them.
func (p *payroll) short(l *ledger, file *sheet) (count int) {
	for to, amount := range file.rows {
		if p.paid(l, to) < amount {
			count++
		}
	}
	return count
}

func (s *sequence) startPayroll() {
	rows := amounts{}
	s.hire(rows, pick(s, 3, 99, 101, 101, 130, 205))
	s.payroll = &payroll{month: 1, id: "month-1", earlier: amounts{}}
	s.addVersion(rows, "the payroll")
	if m := s.machines[0]; m.excused() && s.oneIn(3) {
		s.payUnderDefaultID(m)
	}
}

func (s *sequence) hire(rows amounts, count int) {
	for range count {
		rows[relaytest.Address(s.rand.Uint64())] = 1 + s.rand.Uint64N(99)
	}
}

func (s *sequence) addVersion(rows amounts, what string) {
	var content strings.Builder
	content.WriteString("address,amount\n")
	for to, amount := range rows {
		fmt.Fprintf(&content, "%s,%d\n", to, amount)
	}
	file := &sheet{path: s.writeFile("payroll%d.csv", content.String()), rows: rows}
	s.payroll.versions = append(s.payroll.versions, file)
	s.logf("# %s has %d rows: %s", file.path, len(rows), what)
}

func (s *sequence) editPayroll(*machine) {
	rows := maps.Clone(s.payroll.latest().rows)
	people := slices.SortedFunc(maps.Keys(rows), common.Address.Cmp)
	// Most edits that add or drop rows change the number of messages, which is where the danger is.
	count, at := pick(s, 2, 60, 60), s.rand.IntN(len(people))
	switch s.rand.IntN(4) {
	case 0:
		s.hire(rows, count)
		s.addVersion(rows, fmt.Sprintf("%d are added", count))
	case 1, 2:
		count = min(count, len(people)-1)
		for _, i := range s.rand.Perm(len(people))[:count] {
			delete(rows, people[i])
		}
		s.addVersion(rows, fmt.Sprintf("%d are dropped", count))
	default:
		was := rows[people[at]]
		rows[people[at]] = pick(s, was+10, (was+1)/2)
		s.addVersion(rows, fmt.Sprintf("the amount in sorted row %d goes from %d to %d", at+1, was, rows[people[at]]))
	}
}

var defaultID = regexp.MustCompile(`rows-[0-9a-f]{32}`)

// payUnderDefaultID pays as release 0.1.0 allowed, upgrades, and goes on with the id that the command names.
func (s *sequence) payUnderDefaultID(m *machine) {
	p, usual := s.payroll, s.usualRoute()
	p.id = ""
	s.pay(m, p.latest(), usual, s.pickTrouble())
	s.upgrade(m)
	r := s.pay(m, p.latest(), usual, trouble{})
	if p.id = defaultID.FindString(r.stdout + r.stderr); p.id != "" {
		return
	}
	if len(r.after.received) > 0 || len(s.late) > 0 {
		s.fail(stuck, "the command does not name the id of a run that release 0.1.0 began")
	}
	p.id = "month-1"
}

// payCommand returns the command for a file, less the flag that says what to do with it.
func (s *sequence) payCommand(file *sheet, via route, flags ...string) command {
	args := []string{"pay", file.path, "--token", s.token.Hex(), "--relay", via.relay.String()}
	if !file.isOwed && s.payroll.id != "" {
		args = append(args, "--id", s.payroll.id)
	}
	return command{args: append(args, flags...), key: via.key}
}

// pay pays a file or, with --sign-only, signs for it. If told that the rows are last month's, which
// they are, the user says --again.
func (s *sequence) pay(m *machine, file *sheet, via route, t trouble, flags ...string) *result {
	p, receipt := s.payroll, s.newPath("receipt%d.csv")
	c := s.payCommand(file, via, append(flags, "--receipt", receipt)...)
	c.trouble = s.withinSight(m, file, via, t)
	r := s.run(m, c)
	lastMonth := p.lastID != "" && (r.says(fmt.Sprintf("%q", p.lastID)) || r.says("a run under another id"))
	if r.exit == 2 && r.says("--again") && lastMonth && !slices.Contains(flags, "--again") {
		return s.pay(m, file, via, t, append(flags, "--again")...)
	}
	s.checkRows(r, s.readReceipt(r, receipt))

	made := &signing{sheet: file, route: via, time: r.after.head.Time}
	if slices.Contains(flags, "--sign-only") && !strings.HasPrefix(r.stdout, `{"row"`) { // a paid run prints its receipt
		if messages := decodeLines[*relay.Signed](s, r); len(messages) > 0 {
			made.file = s.saveMessages(messages)
		}
	} else {
		s.checkRows(r, decodeLines[row](s, r))
		if short := p.short(r.after, file); r.exit == 0 && short > 0 && !m.excused() {
			s.fail(misreported, "pay exits with 0, and %d recipients are short", short)
		}
	}
	if made.file != nil || r.killed || r.sent {
		p.signings, m.journal.signings[made] = append(p.signings, made), true
	}
	return r
}

func (s *sequence) payPayroll(m *machine) {
	if via, ok := s.pickRoute(m, s.payroll.latest()); ok {
		s.pay(m, s.payroll.latest(), via, s.pickTrouble())
	}
}

func (s *sequence) signPayroll(m *machine) {
	if via, ok := s.pickRoute(m, s.payroll.latest()); ok {
		s.pay(m, s.payroll.latest(), via, trouble{}, "--sign-only")
	}
}

// submitPayroll submits some or all of the messages of any --sign-only, however old.
func (s *sequence) submitPayroll(m *machine) {
	signings := slices.DeleteFunc(slices.Clone(s.payroll.signings), func(made *signing) bool { return made.file == nil })
	if len(signings) == 0 || m.excused() && !s.payroll.hasOneFile() {
		return
	}
	made := pick(s, signings...)
	s.awaitLate(m, made.sheet)
	file := made.file
	if len(file.messages) > 1 && s.oneIn(2) {
		file = s.saveMessages([]*relay.Signed{pick(s, file.messages...)})
	}
	s.submit(m, file, s.withinSight(m, made.sheet, made.route, s.pickTrouble()))
}

func (s *sequence) cancelPayroll(m *machine) {
	if len(s.payroll.signings) > 0 {
		c := s.payCommand(s.payroll.latest(), pick(s, s.payroll.signings...).route, "--cancel")
		c.trouble = s.pickTrouble()
		s.run(m, c)
	}
}

// writeOwed asks for a file of what is still owed, and may first do what the command asks for that.
func (s *sequence) writeOwed(m *machine) {
	if len(s.payroll.signings) == 0 {
		return
	}
	via := pick(s, s.payroll.signings...).route
	if m.excused() && !s.keptTo(via) {
		return
	}
	if s.oneIn(2) {
		s.run(m, s.payCommand(s.payroll.latest(), via, "--cancel"))
		s.finalise()
	}
	s.owed(m, via)
}

// owed returns no file if the command stops, or if nothing is owed.
func (s *sequence) owed(m *machine, via route) (*sheet, *result) {
	p := s.payroll
	file := &sheet{path: s.newPath("owed%d.csv"), rows: p.latest().rows, isOwed: true, writtenFor: via}
	r := s.run(m, s.payCommand(p.latest(), via, "--owed", file.path))
	if r.exit != 0 {
		return nil, r
	}
	rows := decodeLines[struct{ Rows int }](s, r)[0].Rows
	if short := p.short(r.after, file); rows != short && !m.excused() {
		s.fail(misreported, "--owed lists %d rows, and %d recipients are short", rows, short)
	}
	if rows == 0 {
		return nil, r
	}
	p.owed = append(p.owed, file)
	return file, r
}

// payOwed pays or signs for any file from --owed, however old.
func (s *sequence) payOwed(m *machine) {
	if len(s.payroll.owed) == 0 {
		return
	}
	file := pick(s, s.payroll.owed...)
	switch via := file.writtenFor; {
	case !s.canSee(m, via):
	case s.oneIn(3):
		s.pay(m, file, via, trouble{}, "--sign-only")
	default:
		s.awaitLate(m, file)
		s.pay(m, file, via, s.pickTrouble())
	}
}

// mistypeID pays a file under a wrong id, with the journal that paid it within three days.
func (s *sequence) mistypeID(m *machine) {
	p, now := s.payroll, s.ledger()
	i := slices.IndexFunc(p.signings, func(made *signing) bool {
		return m.journal.signings[made] && now.head.Time < made.time+uint64((3*day-time.Minute).Seconds())
	})
	if i < 0 || m.excused() || !p.hasOneFile() || p.short(now, p.latest()) > 0 {
		return
	}
	c := s.payCommand(p.latest(), p.signings[i].route)
	c.args[slices.Index(c.args, "--id")+1] += "-typo"
	s.run(m, c)
}

// startNextMonth finishes the payroll, and means to pay the same rows again.
func (s *sequence) startNextMonth(m *machine) {
	if len(s.payroll.signings) == 0 {
		return
	}
	s.finishPayroll(m)
	s.must(s.chain.AdjustTime(pick(s, 2*day, 30*day)))
	s.finalise()
	last, received := s.payroll, s.ledger().received
	next := &payroll{month: last.month + 1, id: fmt.Sprint("month-", last.month+1), lastID: last.id, earlier: amounts{}, versions: []*sheet{last.latest()}}
	next.began = s.head().Number.Uint64()
	for to := range last.meant() {
		next.earlier[to] = received[to]
	}
	s.payroll = next
	s.logf("# the same rows are to be paid again, as %s", next.id)
}

// finishPayroll follows the command's advice until everyone has what the last version gives them.
func (s *sequence) finishPayroll(m *machine) {
	p := s.payroll
	if len(p.signings) == 0 {
		return
	}
	s.logf("# the user sets out to finish the payroll")
	s.calmDown(m)
	// The last to sign is tried first. The command stops on any route but one on which the run can go on.
	var tried []route
	for _, made := range slices.Backward(p.signings) {
		if slices.Contains(tried, made.route) {
			continue
		}
		if !s.canSee(m, made.route) {
			s.logf("# the user waits until all that was signed has expired")
			s.must(s.chain.AdjustTime(2 * day))
			s.finalise()
		}
		if !s.canSee(m, made.route) {
			return // two keys have signed, and the journal that knew of both is elsewhere
		}
		if tried = append(tried, made.route); s.followAdvice(m, made.route) {
			return
		}
	}
	s.fail(stuck, "%d recipients are short, and the command's advice leads nowhere", p.short(s.ledger(), p.latest()))
}

// advisedRoute returns a route with the changes that a command has asked for.
func (s *sequence) advisedRoute(r *result, via route) route {
	for _, variant := range s.relays {
		if r.says("--relay " + variant.String()) {
			via.relay = variant
		}
	}
	for _, key := range []string{payerKey, secondKey} {
		if r.says("the key of " + keyAddress(key).Hex()) {
			via.key = key
		}
	}
	return via
}

// followAdvice reports whether it got the payroll paid.
func (s *sequence) followAdvice(m *machine, via route) bool {
	latest := s.payroll.latest()
	r := s.pay(m, latest, via, trouble{})
	for range 4 {
		switch {
		case r.exit == 0:
			return true
		case r.says("under a new --id"):
			// The user checks, as asked, that this is the only key and relay that the payroll was signed for.
			if slices.ContainsFunc(s.payroll.signings, func(made *signing) bool { return made.route != via }) {
				return false
			}
			s.finalise()
			s.payroll.id += "-anew"
			return s.pay(m, latest, via, trouble{}).exit == 0
		case r.says("--cancel"):
			s.run(m, s.payCommand(latest, s.advisedRoute(r, via), "--cancel"))
		case !r.says("--owed"):
			return false
		}
		s.finalise()
		var rest *sheet
		if rest, r = s.owed(m, via); rest != nil {
			r = s.pay(m, rest, via, trouble{})
		}
	}
	return r.exit == 0
}
