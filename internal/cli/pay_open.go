package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/payout"
	"github.com/transferrelay/transferrelay/internal/show"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/sheet"
)

// open reads the tokens and the file, and looks up what has been paid.
func (p *payJob) open(ctx context.Context) error {
	if _, err := p.seekNewest(ctx, lo.Ternary(p.dryRun, 3, 1)); err != nil {
		return err
	}
	tokens, err := p.readFile(ctx)
	if err != nil {
		return err
	}
	// A dry run, --owed and --safe-batch sign nothing, so with --from they need no key.
	who := p.payerFlags
	who.unsigned = p.unsigned || p.from.given && (p.dryRun || p.owed != "" || p.safeBatch != "")
	if p.payer, p.signer, err = p.app.payer(ctx, who); err != nil {
		return err
	}
	j, err := p.journal(ctx)
	if err != nil {
		return err
	}
	config := payout.Config{
		Client: p.openClient, Node: p.openNode, Journal: j, Payer: p.payer,
		ID: p.id, Again: p.again, SignedElsewhere: p.signedElsewhere, Tip: p.tipWei,
		Funding: payout.Funding{Permit: p.permit, Gas: p.sends() && p.signer != nil && p.service == "", SafeBatch: p.safeBatch != ""},
	}
	p.payout, err = payout.OpenFile(ctx, config, tokens, p.sheet)
	if err == nil && p.payout.ID() == "" && !p.dryRun {
		if config.ID, err = p.askForID(ctx); err != nil {
			return err
		}
		p.payout, err = payout.OpenFile(ctx, config, tokens, p.sheet)
	}
	if errors.Is(err, payout.ErrTitle) || errors.Is(err, payout.ErrNoSafeBatch) {
		return usage(err)
	}
	return err
}

// readFile reads the payout file, and returns the tokens that the flags name.
func (p *payJob) readFile(ctx context.Context) (tokens []relay.Token, err error) {
	options := sheet.Options{Sheet: p.sheetName, Columns: p.columns.Columns}
	for _, flag := range p.tokenFlags {
		name, text, err := cutTokenName(flag)
		if err != nil {
			return nil, err
		}
		token, err := p.namedToken(ctx, text)
		if err != nil {
			return nil, err
		}
		var names []string // what the file may call the token
		for configName, address := range p.tokenNames {
			if address == token.Address {
				names = append(names, configName)
			}
		}
		if name != "" {
			names = append(names, name)
		}
		tokens = append(tokens, token)
		options.Tokens = append(options.Tokens, sheet.Token{
			Address: token.Address, Decimals: token.Decimals, Symbol: token.Symbol, Names: names,
		})
	}
	options.Relay = p.openClient.Domain().Relay
	options.ChainID = p.openClient.Domain().ChainID
	p.sheet, err = readInput(ctx, p.app, p.path, func(r io.Reader) (*sheet.Sheet, error) {
		file, err := sheet.Read(r, options)
		if problems, ok := errors.AsType[sheet.Problems](err); ok {
			err = fmt.Errorf("nothing was sent, because of %s:\n%w", show.Count(len(problems), "problem"), problems)
		}
		return file, err
	})
	return tokens, err
}

// cutTokenName splits the value of --token, which is TOKEN or NAME=TOKEN.
func cutTokenName(flag string) (name, token string, _ error) {
	name, token, isNamed := strings.Cut(flag, "=")
	if !isNamed {
		return "", flag, nil
	}
	if name = strings.TrimSpace(name); name == "" {
		return "", "", usagef("--token: expected NAME=TOKEN, where NAME is what the file calls it")
	}
	return name, token, nil
}
