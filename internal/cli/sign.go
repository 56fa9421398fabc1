package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/transferrelay/transferrelay/internal/deployment"
	"github.com/transferrelay/transferrelay/internal/nonces"
	"github.com/transferrelay/transferrelay/internal/once"
	"github.com/transferrelay/transferrelay/internal/parse"
	"github.com/transferrelay/transferrelay/internal/permit"
	"github.com/transferrelay/transferrelay/internal/quote"
	"github.com/transferrelay/transferrelay/internal/unixtime"
	"github.com/transferrelay/transferrelay/relay"
)

type signFlags struct {
	payerFlags
	token, to, amount, validAfter, validBefore, nonce, permit string

	id    string
	again bool

	service, feeLimit string

	offline  bool
	chainID  uint64
	decimals uint8
}

func (a *app) signCommand() *cobra.Command {
	var f signFlags
	cmd := &cobra.Command{
		Use:   "sign --token TOKEN --to ADDRESS --amount AMOUNT",
		Short: "Sign a transfer, and print it",
		Long: `Prints one signed message, which anyone can then submit. It sends nothing. Times are RFC 3339, Unix
seconds, or a duration from now. With --chain-id and --decimals it needs no node.

Give --id to make retries safe: at most one message under that id executes, whichever machine signs it.
Sign also refuses to repeat a payment that was submitted without an id, while that one can still execute
or its outcome was never reported.

With --relayer, that service chooses the nonce, unless --id or --nonce does. Without an API key the
message also pays the service's fee, which sign shows first and asks about.`,
		Example: `  transferrelay sign --token $TOKEN --to $SHOP --amount 1.5 >> messages.jsonl
  transferrelay sign --token $TOKEN --to $SHOP --amount 1.5 --id invoice-1041 | transferrelay submit -
  transferrelay sign --token $TOKEN --to $SHOP --amount 900 --valid-after 7d
  transferrelay sign --token $TOKEN --to $SHOP --amount 1.5 --relayer $URL --fee-limit 0.1 | transferrelay submit - --relayer $URL
  transferrelay sign --token $TOKEN --to $SHOP --amount 1.5 --chain-id 1 --decimals 6 --nonce 7
  transferrelay sign --token $TOKEN --to $SHOP --amount 1.5 --from $LEDGER --unsigned`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := checkIDFlag(cmd, f.id); err != nil {
				return err
			}
			f.offline = cmd.Flags().Changed("chain-id")
			return a.sign(cmd.Context(), f)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&f.token, "token", "", tokenUsage)
	flags.StringVar(&f.to, "to", "", "the recipient's `address`")
	flags.StringVar(&f.amount, "amount", "", "how much, in token `units`")
	flags.StringVar(&f.id, "id", "", "an idempotency key: a `label`, such as an invoice's number, that is paid at most once")
	flags.BoolVar(&f.again, "again", false, "sign although this looks like a retry of a payment that was submitted")
	flags.StringVar(&f.validAfter, "valid-after", "", "the `time` after which it can execute (default: at once)")
	flags.StringVar(&f.validBefore, "valid-before", "", "the `time` at which it expires (default: 24 hours after it becomes valid)")
	flags.StringVar(&f.nonce, "nonce", "", "the nonce, as a `number` (default: the journal's next)")
	flags.StringVar(&f.permit, "permit", "", "add an EIP-2612 permit for this `allowance`, in place of an approval")
	flags.Lookup("permit").NoOptDefVal = "max"
	flags.StringVar(&f.service, "relayer", "", "get the nonce and the fee line from the service at this `URL` (its key: env "+apiKeyVariable+")")
	flags.StringVar(&f.feeLimit, "fee-limit", "", "pay the relayer's fee without asking if it is at most this, in token `units`")
	flags.Uint64Var(&f.chainID, "chain-id", 0, "the chain's id, to sign offline")
	flags.Uint8Var(&f.decimals, "decimals", 0, "the token's decimals, to sign offline")
	f.register(cmd, "typed data for the payer's wallet")
	requireFlags(cmd, "token", "to", "amount")
	cmd.MarkFlagsRequiredTogether("chain-id", "decimals")
	cmd.MarkFlagsMutuallyExclusive("id", "nonce")
	cmd.MarkFlagsMutuallyExclusive("permit", "unsigned")
	cmd.MarkFlagsMutuallyExclusive("permit", "chain-id")
	cmd.MarkFlagsMutuallyExclusive("relayer", "chain-id")
	return cmd
}

// signEnv is what signing needs from the chain and the journal. Offline, flags and the local clock stand in for the chain.
type signEnv struct {
	domain  relay.Domain
	token   relay.Token
	now     time.Time
	chooser *nonces.Chooser
	guard   *once.Guard
}

func (a *app) sign(ctx context.Context, f signFlags) error {
	loadEnv := a.onlineSignEnv
	if f.offline {
		loadEnv = a.offlineSignEnv
	}
	env, err := loadEnv(ctx, f)
	if err != nil {
		return err
	}
	message, err := f.message(env)
	if err != nil {
		return err
	}
	var signer relay.Signer
	if message.From, signer, err = a.payer(ctx, f.payerFlags); err != nil {
		return err
	}
	var paid *once.Paid
	id := once.ID{Label: f.id, Times: strings.TrimSuffix(f.validAfter+"/"+f.validBefore, "/")}
	if f.id != "" {
		paid, err = env.guard.ApplyID(ctx, id, &message, env.now)
	}
	if err == nil && paid == nil && !f.again {
		err = env.guard.CheckRepeat(ctx, &message, env.now, f.nonce != "")
	}
	if err != nil {
		return f.explain(err)
	}

	var signedPermit *relay.Permit
	if paid != nil {
		a.notef("Already paid: id %q was executed in transaction %s, block %d. This is that message, and submitting it pays nothing more.",
			f.id, paid.TxHash, paid.BlockNumber)
	} else {
		if signedPermit, err = a.complete(ctx, f, env, signer, &message); err != nil {
			return err
		}
		if err := message.CheckTime(uint64(env.now.Unix())); errors.Is(err, relay.ErrExpired) {
			a.notef("Note: %v.", err)
		}
	}

	var result any = message.TypedData()
	if signer != nil {
		signed, err := relay.Sign(ctx, signer, message)
		if err != nil {
			return err
		}
		signed.Permit = signedPermit
		result = signed
	}
	if f.id != "" {
		if err := env.guard.RememberID(ctx, id, &message, env.now, paid); err != nil {
			return f.explain(err)
		}
	}
	return a.printJSON(result)
}

// complete gives the message its nonce and any fee line, and returns its permit, if it is to have one.
func (a *app) complete(ctx context.Context, f signFlags, env signEnv, signer relay.Signer, m *relay.Message) (*relay.Permit, error) {
	service, err := f.signingService()
	if err != nil {
		return nil, err
	}
	hasNonce := f.nonce != "" || f.id != ""
	if service != nil && !hasNonce {
		if err := quote.Nonce(ctx, service, a.openClient, m, f.validBefore != ""); err != nil {
			return nil, err
		}
	}
	request, err := a.permitRequest(ctx, f.permit, env.token, m)
	if err != nil {
		return nil, err
	}
	if err := a.addFee(ctx, f, service, env.token, m, request != nil); err != nil {
		return nil, err
	}
	var signed *relay.Permit
	if request != nil {
		if total, _ := relay.Sum(m.Payments); request.Value.Lt(&total) {
			return nil, inFlag("permit", fmt.Errorf("%w, with the fee", permit.ErrTooSmall))
		}
		if signed, err = request.Sign(ctx, signer); err != nil {
			return nil, err
		}
	}
	switch {
	case service == nil && !hasNonce:
		err = env.chooser.Assign(ctx, m)
	case hasNonce || a.openClient.Variant().Issuer(m.From, m.Nonce) == m.From:
		// A nonce that the relayer issued from its own range is not recorded, since the relayer tracks those.
		err = env.chooser.Record(ctx, m)
	}
	return signed, f.explain(err)
}

// explain turns a refusal to sign into a usage error that says how to go on.
func (f signFlags) explain(err error) error {
	if repeat, ok := errors.AsType[*once.RepeatError](err); ok {
		status := "not known without a node"
		if repeat.Report.Status != "" {
			status = describe(repeat.Report)
		}
		return usagef("%w.\nIts status is now: %s\n"+
			"To finish that payment:    transferrelay submit %[3]s\n"+
			"To see what became of it:  transferrelay status %[3]s\n"+
			"To pay a second time, sign with --again", err, status, repeat.Report.ID)
	}
	switch {
	case errors.Is(err, once.ErrIDUsed):
		return usagef("--id %q: %w", f.id, err)
	case errors.Is(err, nonces.ErrEvicts):
		return inFlag("nonce", err)
	}
	return err
}

// message builds the message from the flags. The payer is left unset, and so is the nonce unless --nonce gives it.
func (f signFlags) message(env signEnv) (m relay.Message, err error) {
	m = relay.Message{Domain: env.domain, Token: env.token.Address, Payments: make([]relay.Payment, 1)}
	if m.Payments[0].To, err = parse.Recipient(f.to, m.Token, m.Domain.Relay); err != nil {
		return m, inFlag("to", err)
	}
	if m.Payments[0].Amount, err = relay.ParseAmount(f.amount, env.token.Decimals); err != nil {
		return m, inFlag("amount", err)
	}
	if f.nonce != "" {
		if m.Nonce, err = parse.Number(f.nonce); err != nil {
			return m, inFlag("nonce", err)
		}
	}
	if f.validAfter != "" {
		if m.ValidAfter, err = parseTime(f.validAfter, env.now); err != nil {
			return m, inFlag("valid-after", err)
		}
	}
	start := max(unixtime.Seconds(m.ValidAfter), env.now.Unix())
	m.ValidBefore.SetUint64(uint64(start) + uint64(relay.DefaultLifetime/time.Second))
	if f.validBefore != "" {
		if m.ValidBefore, err = parseTime(f.validBefore, env.now); err != nil {
			return m, inFlag("valid-before", err)
		}
	}
	if !m.ValidAfter.Lt(&m.ValidBefore) {
		return m, usagef("the message would expire (%s) before it became valid (%s)", unixtime.Format(m.ValidBefore), unixtime.Format(m.ValidAfter))
	}
	return m, nil
}

func (a *app) onlineSignEnv(ctx context.Context, f signFlags) (s signEnv, err error) {
	if s.token, err = a.namedToken(ctx, f.token); err != nil {
		return s, err
	}
	if s.now, err = a.now(ctx); err != nil {
		return s, err
	}
	j, err := a.journal(ctx)
	if err != nil {
		return s, err
	}
	s.domain = a.openClient.Domain()
	s.chooser = nonces.New(j, a.openClient)
	s.guard = once.New(j, a.openClient)
	return s, nil
}

func (a *app) offlineSignEnv(ctx context.Context, f signFlags) (s signEnv, err error) {
	s = signEnv{domain: relay.Domain{ChainID: f.chainID}, token: relay.Token{Decimals: f.decimals}, now: time.Now()}
	if s.token.Address, err = a.tokenAddress(f.token); err != nil {
		return s, err
	}
	if s.domain.Relay, err = a.relayAddress(); err != nil {
		return s, err
	}
	db, err := a.database(ctx)
	if err != nil {
		return s, err
	}
	j, err := db.Journal(ctx, s.domain, nil)
	if err != nil {
		return s, err
	}
	name, err := j.Variant(ctx)
	if err != nil {
		return s, err
	}
	variant := deployment.VariantAt(s.domain.Relay)
	if remembered, err := relay.ParseVariant(name); err == nil {
		variant = remembered
	}
	if variant == nil {
		if f.id != "" {
			return s, usagef("--id needs this relay's variant, which the journal does not know: sign once with a node")
		}
		if f.nonce == "" {
			return s, usagef("offline, and with this relay's variant unknown to the journal, give --nonce")
		}
		a.notef("Note: offline, there is no way to check that %s is a relay.", s.domain.Relay)
		variant = relay.Naive // this variant accepts any nonce
	}
	s.chooser = nonces.Offline(j, variant)
	s.guard = once.Offline(j, variant)
	return s, nil
}

// permitRequest returns nil if no permit was asked for, or none is needed.
func (a *app) permitRequest(ctx context.Context, allowance string, token relay.Token, m *relay.Message) (*relay.PermitRequest, error) {
	if allowance == "" {
		return nil, nil
	}
	value, err := parseAllowance(allowance, token.Decimals)
	if err != nil {
		return nil, inFlag("permit", err)
	}
	request, current, err := permit.For(ctx, a.openClient, m, value)
	switch {
	case errors.Is(err, permit.ErrTooSmall), errors.Is(err, relay.ErrNoPermit):
		return nil, inFlag("permit", err)
	case err != nil:
		return nil, err
	case request == nil:
		a.notef("The relay may move %s already, so no permit is needed.", describeAllowance(token, current))
		return nil, nil
	}
	a.notef("The permit lets the relay move %s, as you sign for it.", describeAllowance(token, value))
	return request, nil
}
