package intent

import (
	"encoding/json"
	"strings"

	"github.com/transferrelay/transferrelay/internal/deployment"
	"github.com/transferrelay/transferrelay/relay"
)

// signedFile is a file of signed messages that the user keeps.
type signedFile struct {
	path     string
	messages []*relay.Signed
}

func (s *sequence) saveMessages(messages []*relay.Signed) *signedFile {
	var content strings.Builder
	var ids []string
	for _, message := range messages {
		s.must(json.NewEncoder(&content).Encode(message))
		ids = append(ids, message.ID().Hex()[:10])
		if s.messages[message.ID()] == nil {
			s.messages[message.ID()], s.printed = message, append(s.printed, message)
		}
	}
	file := &signedFile{s.writeFile("signed%d.jsonl", content.String()), messages}
	s.logf("# %s holds %s", file.path, strings.Join(ids, ", "))
	return file
}

// submit submits a file, with the payer's key or the courier's.
func (s *sequence) submit(m *machine, file *signedFile, t trouble) *result {
	r := s.run(m, command{args: []string{"submit", file.path}, key: pick(s, payerKey, payerKey, courierKey), trouble: t})
	for _, report := range s.checkReports(r) {
		if report.Final && report.Status == relay.Executed && !m.excused() {
			m.journal.finals[report.ID] = true
		}
		s.noteSeen(report.ID)
	}
	for _, message := range file.messages {
		if r.exit == 0 && !r.after.has(message.ID()) && !m.excused() {
			s.fail(misreported, "submit exits with 0, and %s is not executed", message.ID())
		}
	}
	return r
}

// askStatus asks after any message that was ever printed, by its id or its file.
func (s *sequence) askStatus(m *machine) {
	if len(s.printed) == 0 {
		return
	}
	message := pick(s, s.printed...)
	c := command{args: []string{"status", message.ID().Hex(), "--relay", deployment.VariantAt(message.Domain.Relay).String()}}
	if s.oneIn(2) {
		c.args = []string{"status", s.saveMessages([]*relay.Signed{message}).path}
	}
	if s.oneIn(4) {
		c.lag = 1 + s.rand.Uint64N(finalityDepth)
	}
	r := s.run(m, c)
	for _, report := range s.checkReports(r) {
		s.noteSeen(report.ID)
	}
	if r.says("was not executed") && r.before.has(message.ID()) && c.lag == 0 && !m.excused() {
		s.fail(misreported, "%s was executed", message.ID())
	}
}
