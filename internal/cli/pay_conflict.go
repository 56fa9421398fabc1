package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	node "github.com/transferrelay/transferrelay/internal/chain"
	"github.com/transferrelay/transferrelay/internal/deployment"
	"github.com/transferrelay/transferrelay/internal/payout"
	"github.com/transferrelay/transferrelay/internal/printable"
)

// Phrases that several pieces of advice share.
const (
	anotherPayout = "Only if this is another payout, in which everyone is to be paid in full, "
	checkRun      = "Check that the --id, the key and the --token are those of the payout that you mean.\n"
)

// conflictError returns an error that says why the file cannot be paid, and what to do next.
func (p *payJob) conflictError(conflict error) error {
	advice := p.advice(conflict)
	if errors.Is(conflict, payout.ErrUntraced) {
		return fmt.Errorf("cannot tell whether these rows are paid, and sent nothing: %w.\n%s", conflict, advice)
	}
	return usagef("nothing was sent: %w.\n%s", conflict, advice)
}

// advice gives the next step after a [payout.Conflict].
func (p *payJob) advice(err error) string {
	conflict, _ := errors.AsType[*payout.Conflict](err)
	is := func(kind error) bool { return errors.Is(err, kind) }
	switch {
	case is(payout.ErrNoID) && conflict.With == nil:
		return "Name it with --id, such as --id 2027-01. Under one id the rows are paid once, however often you run the command."
	case is(payout.ErrNoID):
		return p.howToResume(conflict.With) + "\n" + anotherPayout + "give it its own --id."
	case is(payout.ErrMarkedPaid):
		return "Take out the rows whose status is executed. Only if they are to be paid a second time, add --again."
	case p.payout.IsRemainder() && (is(payout.ErrRepeat) || is(payout.ErrUnfinished) || is(payout.ErrSimilarID)):
		return "This file names its own run, and takes no other id. If both runs are the same payout, do not pay it.\nOnly if both are owed, add --again."
	case is(payout.ErrRepeat):
		return p.howToResume(conflict.With) + "\n" + anotherPayout + "add --again."
	case is(payout.ErrUnfinished), is(payout.ErrSimilarID):
		return fmt.Sprintf("If this is that payout, edited or not, use %s, which leads to what is still owed.\n%sadd --again.",
			p.flagsToResume(conflict.With), anotherPayout)
	case is(payout.ErrMoved):
		return fmt.Sprintf("What was paid in one token is not taken off another. If it is to stand, put the row back in that token. "+
			"If it is unpaid, withdraw it with --cancel and --token %s.\nOnly if the recipient is to have both, add --again.", conflict.With.Token)
	case is(payout.ErrSinglePayment):
		return "If this is that payment, repeat its 'transferrelay sign' command to resume it or see its transaction.\n" +
			anotherPayout + "give it its own --id."
	case is(payout.ErrUnknownRun) && conflict.With == nil:
		return checkRun + "If they are right, and its messages were signed on another machine, withdraw them with '--cancel --signed-elsewhere'."
	case is(payout.ErrUnknownRun):
		return checkRun + "Only if they are right has it paid nothing. Then pay the whole file under a new --id, once the cancellation is final."
	case is(payout.ErrElsewhere):
		return fmt.Sprintf("Run this command again with %s.", strings.Join(p.flagsOf(conflict.With), " and "))
	case is(payout.ErrUntraced):
		return "Do not pay them again. Use the journal that paid them, or a node that keeps old logs or old state.\n" + node.SeeDoctor + "."
	case is(payout.ErrOutdated):
		return "Write it afresh: run '--owed FILE' again with the full file and its own --id, which has no +owed."
	case is(payout.ErrStillLive):
		flags := append([]string{"--cancel"}, p.flagsOf(conflict.With)...)
		return fmt.Sprintf("Run this command with %s to withdraw them, and then with '--owed FILE' for a file of what is left to pay.",
			strings.Join(flags, " and "))
	case is(payout.ErrNotFinal):
		return "Once the block is final (about 15 minutes on Ethereum), run this command with '--owed FILE'."
	}
	advice := "To pay only what is still owed, add '--owed FILE' to this command, and pay that file."
	if owed, unsettled := p.payout.Owed(); unsettled != nil {
		advice = fmt.Sprintf("What is still owed cannot be known, since %v.\n%s", unsettled, p.advice(unsettled))
	} else if len(owed.Rows()) == 0 {
		advice = "Nothing is owed under this id, and some have been paid more than this file gives them: '--owed FILE' names them."
	}
	if errors.Is(err, payout.ErrRowsDiffer) {
		advice += "\n" + anotherPayout + "give it its own --id."
	}
	return advice
}

func (p *payJob) howToResume(run *payout.Summary) string {
	return fmt.Sprintf("If this is that payout, use %s to resume it or get its receipt.", p.flagsToResume(run))
}

// flagsToResume names the flags with which this command would resume an earlier run.
func (p *payJob) flagsToResume(run *payout.Summary) string {
	id := "--id " + printable.ShellWord(run.ID)
	if run.ID == "" {
		id = "the --id that it was paid under"
	}
	return strings.Join(append([]string{id}, p.flagsOf(run)...), " and ")
}

// flagsOf says what this command needs to reach a run of another payer or on another relay.
func (p *payJob) flagsOf(run *payout.Summary) (flags []string) {
	if run.Relay != p.openClient.Domain().Relay {
		name := run.Relay.Hex()
		if variant := deployment.VariantAt(run.Relay); variant != nil {
			name = variant.String()
		}
		flags = append(flags, "--relay "+name)
	}
	if run.Payer != p.payer {
		flags = append(flags, p.flagsOfPayer(run))
	}
	return flags
}

// flagsOfPayer says how to act as another run's payer, and which of this command's flags must go for that.
func (p *payJob) flagsOfPayer(run *payout.Summary) string {
	flags := fmt.Sprintf("--from %s", run.Payer)
	// clashes holds the flags that cannot go with the advice, and whether each was given.
	clashes := map[string]bool{"--sign-only": p.signOnly, "--relayer": p.service != "", "--permit": p.permit}
	switch {
	case p.unsigned, run.Safe && p.safeBatch != "": // the command already works without a key
	case run.Safe && run.Signed:
		flags += " --unsigned"
	case run.Safe:
		flags += " --safe-batch FILE"
	default:
		flags = fmt.Sprintf("the key of %s", run.Payer)
		clashes = map[string]bool{"--from": p.from.given, "--safe-batch": p.safeBatch != ""}
	}
	maps.DeleteFunc(clashes, func(_ string, given bool) bool { return !given })
	if len(clashes) > 0 {
		flags += " in place of " + strings.Join(slices.Sorted(maps.Keys(clashes)), " and ")
	}
	return flags
}

// askForID asks a person at a terminal for the id that the command lacks.
func (p *payJob) askForID(ctx context.Context) (string, error) {
	conflict, _ := errors.AsType[*payout.Conflict](p.payout.Conflict())
	if p.path == "-" || !isTerminal(p.stdin) {
		return "", p.conflictError(conflict)
	}
	if conflict.With != nil {
		p.notef("Note that %s.\n%s", printable.Text(conflict.Error()), p.howToResume(conflict.With))
	}
	fmt.Fprint(p.stderr, "The rows are paid once under each id. This run's id, such as 2027-01: ")
	answer, err := interruptible(ctx, func() (string, error) { return bufio.NewReader(p.stdin).ReadString('\n') })
	answer = strings.TrimSpace(answer)
	if err != nil || answer == "" {
		fmt.Fprintln(p.stderr)
		return "", cmp.Or(ctx.Err(), p.conflictError(conflict))
	}
	return answer, nil
}
