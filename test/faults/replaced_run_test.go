package faults

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/internal/servetest"
	"github.com/transferrelay/transferrelay/relay"
)

// A run of 250 rows is signed and not sent. Another machine then pays the last 190 of them under the
// same id, in two messages. The first run's third message still has an unspent nonce, and on another
// relay all three have.
func TestLeftoversOfAReplacedRunAreNotSent(t *testing.T) {
	t.Parallel()
	routes := map[string]func(*world, *servetest.Machine, []*relay.Signed) []relay.Report{
		"submit where it was signed": func(w *world, signer *servetest.Machine, old []*relay.Signed) []relay.Report {
			return signer.Run(1, "submit", w.file(old...), "--json").Reports()
		},
		"submit elsewhere": func(w *world, _ *servetest.Machine, old []*relay.Signed) []relay.Report {
			return w.machine().Run(1, "submit", w.file(old...), "--json").Reports()
		},
		"serve": func(w *world, _ *servetest.Machine, old []*relay.Signed) []relay.Report {
			return w.machine().Run(1, "submit", w.file(old...), "--json", "--relayer", w.serve().URL).Reports()
		},
	}
	for name, send := range routes {
		for variant, firstLeftover := range map[*relay.Variant]int{relay.Bitmap: 2, relay.Sliding: 0} {
			t.Run(name+", replaced on "+variant.String(), func(t *testing.T) {
				t.Parallel()
				w := newWorld(t, relaytest.Config{}).funded()
				_, otherRelay := relay.Deploy(variant.CreationCode())
				w.approve(otherRelay)
				signer, other := w.machine(), w.machine()
				run := []string{"pay", "payroll.csv", "--token", w.Token.Hex(), "--id", "2027-01", "--yes"}

				signer.Write("payroll.csv", payroll(0, 250))
				old := w.read(signer.Run(0, append(run, "--sign-only")...))
				other.Write("payroll.csv", payroll(60, 250))
				other.Run(0, append(run, "--relay", variant.String())...)

				reports := send(w, signer, old)
				w.requirePaid(60, 250, token)
				w.requirePaid(0, 60, 0)
				require.Len(t, reports, 3)
				for _, report := range reports[:firstLeftover] {
					require.Equal(t, relay.Superseded, report.Status)
				}
				for _, report := range reports[firstLeftover:] {
					require.Equal(t, "run_replaced", report.ReasonCode, "%+v", report)
				}
			})
		}
	}
}

// The check for a replaced run must not stop the rest of a run that is merely half paid.
func TestTheRestOfAHalfPaidRunIsSent(t *testing.T) {
	t.Parallel()
	w := newWorld(t, relaytest.Config{}).funded()
	signer := w.machine()
	file := signer.Write("payroll.csv", payroll(0, 250))
	run := w.read(signer.Run(0, "pay", file, "--token", w.Token.Hex(), "--id", "2027-01", "--yes", "--sign-only"))

	w.execute(run[0])
	w.machine().Run(0, "submit", w.file(run[1]))
	w.machine().Run(0, "submit", w.file(run[2]), "--relayer", w.serve().URL)
	w.requirePaid(0, 250, token)
}
