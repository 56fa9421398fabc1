package intent

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/relay"
)

const movesPerSequence = 14

// sequence is one seed's chain, machines and user.
type sequence struct {
	t        *testing.T
	rand     *rand.Rand
	programs programs
	dir      string
	files    int      // how many have been named
	script   []string // what has happened, for a person to read

	network
	machines []*machine

	payroll  *payroll
	invoices []*invoice

	printed  []*relay.Signed               // all that a command has printed, in order
	messages map[common.Hash]*relay.Signed // the same, by id
	finals   map[common.Hash]relay.Status  // all that was reported as final
}

// action is something that the user does, or that happens to them, on one machine. It does nothing if
// it makes no sense at that point.
type action = func(*sequence, *machine)

// move is an action, with how likely it is.
type move struct {
	weight int
	action action
}

// openings lead to states that chance alone seldom reaches: two versions of a payroll that are both
// signed, a run that is half paid, and a payment that a reorg has undone.
var openings = [][]action{
	{(*sequence).signPayroll, (*sequence).editPayroll, (*sequence).loseJournal, (*sequence).payPayroll, (*sequence).submitPayroll},
	{(*sequence).signPayroll, (*sequence).editPayroll, (*sequence).loseJournal, (*sequence).signPayroll, (*sequence).submitPayroll},
	{(*sequence).signPayroll, (*sequence).submitPayroll, (*sequence).editPayroll, (*sequence).writeOwed, (*sequence).payOwed},
	{(*sequence).payPayroll, (*sequence).editPayroll, (*sequence).writeOwed, (*sequence).editPayroll, (*sequence).writeOwed},
	{(*sequence).payPayroll, (*sequence).reorganise, (*sequence).editPayroll},
}

var (
	payrollMoves = []move{
		{8, (*sequence).payPayroll},
		{5, (*sequence).signPayroll},
		{6, (*sequence).submitPayroll},
		{4, (*sequence).editPayroll},
		{2, (*sequence).cancelPayroll},
		{4, (*sequence).writeOwed},
		{4, (*sequence).payOwed},
		{2, (*sequence).mistypeID},
		{1, (*sequence).startNextMonth},
	}
	invoiceMoves = []move{
		{7, (*sequence).addInvoice},
		{7, (*sequence).retryInvoice},
		{5, (*sequence).submitInvoice},
		{3, (*sequence).cancelInvoice},
	}
	commonMoves = []move{
		{4, (*sequence).askStatus},
		{2, (*sequence).loseJournal},
		{1, (*sequence).backUp},
		{2, (*sequence).restore},
		{1, (*sequence).prune},
		{3, (*sequence).upgrade},
		{2, (*sequence).toggleForgetting},
		{3, (*sequence).passTime},
		{3, (*sequence).reorganise},
		{2, (*sequence).deliverLate},
	}
)

// play plays a seed's moves, but for the skipped ones, up to the first fault.
func play(t *testing.T, programs programs, seed uint64, skipped []int) (script []string, found *fault) {
	s := &sequence{
		t: t, rand: rand.New(rand.NewPCG(seed, 0)), programs: programs, dir: t.TempDir(),
		messages: map[common.Hash]*relay.Signed{}, finals: map[common.Hash]relay.Status{},
	}
	defer func() {
		script = s.script
		if stop := recover(); stop != nil {
			var ok bool
			if found, ok = stop.(*fault); !ok {
				panic(stop)
			}
		}
	}()
	s.startNetwork()
	s.startMachines()
	s.startPayroll()

	// Most sequences dwell on one kind of payment, which takes them deeper into it.
	moves := slices.Concat(commonMoves, pick(s, payrollMoves, invoiceMoves, invoiceMoves, invoiceMoves, slices.Concat(payrollMoves, invoiceMoves)))
	var plan []action
	if s.oneIn(3) {
		moves, plan = slices.Concat(commonMoves, payrollMoves), slices.Clone(pick(s, openings...))
	}
	for len(plan) < movesPerSequence {
		plan = append(plan, s.pickMove(moves))
	}
	for i, act := range plan {
		// A move has its own random numbers, so that leaving one out changes the others little.
		if s.rand = rand.New(rand.NewPCG(seed, uint64(i+1))); !slices.Contains(skipped, i) {
			act(s, s.machines[(i+s.rand.IntN(4)/3)%2]) // mostly by turns
			s.checkBalances()
		}
	}

	s.rand = rand.New(rand.NewPCG(seed, movesPerSequence+1))
	m := pick(s, s.machines...)
	s.finishPayroll(m)
	s.finishInvoices(m)
	s.checkBalances()
	return s.script, nil
}

func (s *sequence) pickMove(moves []move) action {
	var urn []action
	for _, m := range moves {
		urn = append(urn, slices.Repeat([]action{m.action}, m.weight)...)
	}
	return pick(s, urn...)
}

func pick[T any](s *sequence, choices ...T) T { return choices[s.rand.IntN(len(choices))] }

func (s *sequence) oneIn(n int) bool { return s.rand.IntN(n) == 0 }

// logf adds to the script.
func (s *sequence) logf(format string, args ...any) {
	s.script = append(s.script, strings.ReplaceAll(fmt.Sprintf(format, args...), s.dir+string(filepath.Separator), ""))
}

// newPath returns an unused path whose name is made from a pattern such as "signed%d.jsonl".
func (s *sequence) newPath(pattern string) string {
	s.files++
	return filepath.Join(s.dir, fmt.Sprintf(pattern, s.files))
}

func (s *sequence) writeFile(pattern, content string) string {
	path := s.newPath(pattern)
	s.must(os.WriteFile(path, []byte(content), 0o600))
	return path
}

// must ends the test on an error that is the test's own, not the command's.
func (s *sequence) must(err error) {
	s.t.Helper()
	require.NoError(s.t, err, strings.Join(s.script, "\n"))
}
