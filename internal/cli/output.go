package cli

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/holiman/uint256"
	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/transferrelay/transferrelay/internal/printable"
	"github.com/transferrelay/transferrelay/relay"
)

// notef writes a line of progress or advice to standard error. Standard output is for results.
func (a *app) notef(format string, args ...any) {
	a.stderrMu.Lock()
	defer a.stderrMu.Unlock()
	fmt.Fprintf(a.stderr, format+"\n", args...)
}

func (a *app) noteWaiting(what string) { a.notef("Waiting: %s", printable.Text(what)) }

// printJSON writes a result on one line.
func (a *app) printJSON(value any) error { return json.NewEncoder(a.stdout).Encode(value) }

// result writes a result as JSON if that was asked for, and otherwise as a line of text.
func (a *app) result(value any, format string, args ...any) error {
	if a.json {
		return a.printJSON(value)
	}
	_, err := fmt.Fprintf(a.stdout, format+"\n", args...)
	return err
}

// printReports writes a line for each message.
func (a *app) printReports(reports []relay.Report) error {
	out := bufio.NewWriter(a.stdout)
	encoder := json.NewEncoder(out)
	for _, report := range reports {
		if !a.json {
			fmt.Fprintf(out, "%s  %s\n", report.ID, describe(report))
		} else if err := encoder.Encode(report); err != nil {
			return err
		}
	}
	return out.Flush()
}

// describe returns a report as text, without its id.
func describe(report relay.Report) string {
	text := string(report.Status)
	switch {
	case report.BlockNumber != 0 && report.Final:
		text += fmt.Sprintf(" in transaction %s, block %d, final", report.TxHash, report.BlockNumber)
	case report.BlockNumber != 0:
		text += fmt.Sprintf(" in transaction %s, block %d, not final yet", report.TxHash, report.BlockNumber)
	case report.Status == relay.Submitted:
		text += fmt.Sprintf(" in transaction %s", report.TxHash)
	}
	if report.Reason != "" {
		text += ": " + printable.Text(report.Reason)
	}
	return text
}

// tally counts reports by status, as in "98 executed, 2 rejected".
func tally(reports []relay.Report) string {
	counts := map[relay.Status]int{}
	var order []relay.Status
	for _, report := range reports {
		counts[report.Status]++
		if counts[report.Status] == 1 {
			order = append(order, report.Status)
		}
	}
	parts := make([]string, len(order))
	for i, status := range order {
		parts[i] = fmt.Sprint(counts[status], " ", status)
	}
	return strings.Join(parts, ", ")
}

func anyHas(reports []relay.Report, statuses ...relay.Status) bool {
	return slices.ContainsFunc(reports, func(report relay.Report) bool { return slices.Contains(statuses, report.Status) })
}

func allHave(reports []relay.Report, statuses ...relay.Status) bool {
	return !slices.ContainsFunc(reports, func(report relay.Report) bool { return !slices.Contains(statuses, report.Status) })
}

// progress returns two functions: update reports the cause of any delay and, on a terminal, draws a
// progress bar; done clears the bar.
func (a *app) progress() (update func(relay.Progress), done func()) {
	var bar *progressbar.ProgressBar
	var note string
	done = func() {
		if bar != nil {
			_ = bar.Clear() // a bar that cannot be drawn is no reason to stop
		}
	}
	return func(progress relay.Progress) {
		if progress.Note != note && progress.Note != "" {
			note = progress.Note
			done()
			a.noteWaiting(note)
		}
		if bar == nil && progress.Total > 1 && isTerminal(a.stderr) {
			bar = progressbar.NewOptions(progress.Total, progressbar.OptionSetWriter(a.stderr),
				progressbar.OptionShowCount(), progressbar.OptionSetDescription("messages"))
		}
		if bar != nil {
			_ = bar.Set(progress.Settled)
		}
	}, done
}

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

func describeAllowance(token relay.Token, amount uint256.Int) string {
	name := cmp.Or(token.Symbol, token.Address.Hex())
	switch amount {
	case uint256.Int{}:
		return "no " + name
	case *new(uint256.Int).SetAllOne():
		return "any amount of " + name
	}
	return "up to " + token.Format(amount)
}

// noteLink prints a block explorer's link, unless it is empty.
func (a *app) noteLink(link string) {
	if link != "" {
		a.notef("See %s", link)
	}
}
