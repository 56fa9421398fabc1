package intent

import (
	"maps"
	"os"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/relay/journal"
)

// machine is a computer of the user's.
type machine struct {
	name         string
	released     bool   // it runs release 0.1.0
	forgetBefore uint64 // its node has no logs, receipts or transactions of earlier blocks
	journal      *journalFile
	backup       *journalFile
}

// journalFile is a journal, with the model's record of what it has been told.
type journalFile struct {
	path     string
	signings map[*signing]bool
	finals   map[common.Hash]bool // the messages that it has stored with a final status
}

func (j *journalFile) copyAt(path string) *journalFile {
	return &journalFile{path, maps.Clone(j.signings), maps.Clone(j.finals)}
}

// excused reports whether the machine has known faults, which the user avoids and the oracle overlooks.
func (m *machine) excused() bool { return m.released && !*blame }

func (s *sequence) startMachines() {
	upgrades := s.oneIn(3) && s.programs.released != ""
	for _, name := range []string{"a", "b"} {
		old := s.oneIn(2) || name == "a"
		s.machines = append(s.machines, &machine{name: name, released: *blame || upgrades && old, journal: s.newJournal()})
	}
	s.writeKeystores()
}

func (s *sequence) newJournal() *journalFile {
	return &journalFile{s.newPath("journal%d.db"), map[*signing]bool{}, map[common.Hash]bool{}}
}

func (s *sequence) upgrade(m *machine) {
	if m.excused() {
		m.released = false
		s.logf("# %s is upgraded", m.name)
	}
}

func (s *sequence) loseJournal(m *machine) {
	m.journal = s.newJournal()
	s.logf("# %s loses its journal", m.name)
}

func (s *sequence) backUp(m *machine) {
	if _, err := os.Stat(m.journal.path); err != nil || m.released {
		return
	}
	m.backup = m.journal.copyAt(s.newPath("backup%d.db"))
	if r := s.run(m, command{args: []string{"backup", m.backup.path}}); r.exit != 0 {
		s.fail(stuck, "backup failed")
	}
}

// restore puts the last backup in the journal's place, or makes one if there is none.
func (s *sequence) restore(m *machine) {
	if m.backup == nil {
		s.backUp(m)
		return
	}
	content, err := os.ReadFile(m.backup.path)
	s.must(err)
	m.journal = m.backup.copyAt(s.writeFile("journal%d.db", string(content)))
	s.logf("# %s restores %s", m.name, m.backup.path)
}

// prune runs the command, and then deletes what it would delete tomorrow: it reckons age by the wall
// clock, by which nothing here is old.
func (s *sequence) prune(m *machine) {
	for _, variant := range s.relays {
		if r := s.run(m, command{args: []string{"prune", "--older-than", "0s", "--relay", variant.String()}}); r.exit != 0 {
			s.fail(stuck, "prune failed")
		}
	}
	clear(m.journal.finals)
	if m.released {
		return // opening its journal would upgrade it
	}
	db, err := journal.Open(s.t.Context(), m.journal.path)
	s.must(err)
	defer db.Close()
	for _, variant := range s.relays {
		j, err := db.Journal(s.t.Context(), s.client(addressOf(variant)).Domain(), s.chain.Client())
		s.must(err)
		_, _, err = j.Prune(s.t.Context(), time.Now().Add(day))
		s.must(err)
	}
}

// toggleForgetting makes the machine's node forget all that has happened, or gives it a good node again.
func (s *sequence) toggleForgetting(m *machine) {
	switch {
	case m.excused():
	case m.forgetBefore != 0:
		s.heal(m)
	default:
		m.forgetBefore = s.head().Number.Uint64() + 1
		s.finalise()
		s.logf("# %s's node forgets the blocks before %d", m.name, m.forgetBefore)
	}
}

func (s *sequence) heal(m *machine) {
	if m.forgetBefore != 0 {
		m.forgetBefore = 0
		s.logf("# %s gets a node that forgets nothing", m.name)
	}
}

// calmDown ends all trouble, as far as a machine is concerned.
func (s *sequence) calmDown(m *machine) {
	s.upgrade(m)
	s.heal(m)
	s.deliverLate(m)
}
