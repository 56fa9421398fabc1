package cli

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/ethereum/go-ethereum/common"
	"golang.org/x/term"

	"github.com/transferrelay/transferrelay/internal/awskms"
	"github.com/transferrelay/transferrelay/internal/parse"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/keys"
)

const privateKeyVariable = "TRANSFERRELAY_PRIVATE_KEY"

var errNoKey = errors.New("no key: give --keystore or --account, or set " + privateKeyVariable)

// signers opens every key that the flags name, or, if they name none, the key in the environment.
func (a *app) signers(ctx context.Context) (signers []relay.Signer, err error) {
	add := func(signer relay.Signer, openErr error) {
		signers = append(signers, signer)
		err = errors.Join(err, openErr)
	}
	fromFile := keys.PasswordFile(a.passwordFile)
	password := func(keystore string) keys.Password {
		if a.passwordFile != "" {
			return fromFile
		}
		return a.promptPassword(ctx, keystore)
	}
	for _, path := range a.keystores {
		add(keys.Keystore(path, password(path)))
	}
	for _, name := range a.accounts {
		add(keys.Account(name, password(name)))
	}
	for _, key := range a.kmsKeys {
		add(awskms.Open(ctx, key))
	}
	if a.signerURL != "" && len(a.signerAccounts) == 0 {
		add(keys.DialRemote(ctx, a.signerURL, common.Address{}))
	}
	for _, text := range a.signerAccounts {
		address, err := parse.Address(text)
		if err != nil || a.signerURL == "" {
			return nil, usagef("--signer-account takes an address, and goes with --signer-url")
		}
		add(keys.DialRemote(ctx, a.signerURL, address))
	}
	if len(signers) > 0 {
		return signers, usage(err)
	}

	hex := os.Getenv(privateKeyVariable)
	if hex == "" {
		return nil, usage(errNoKey)
	}
	key, err := keys.Hex(hex)
	if err != nil {
		return nil, usagef("%s: %w", privateKeyVariable, err)
	}
	return []relay.Signer{key}, nil
}

// signer opens the key of a command that takes only one.
func (a *app) signer(ctx context.Context) (relay.Signer, error) {
	signers, err := a.signers(ctx)
	if err != nil {
		return nil, err
	}
	if len(signers) > 1 {
		return nil, usagef("this command takes one key, and the flags name %d", len(signers))
	}
	return signers[0], nil
}

// payer returns the payer's address and, unless the command is to write something unsigned, their key.
func (a *app) payer(ctx context.Context, flags payerFlags) (common.Address, relay.Signer, error) {
	if flags.unsigned {
		if !flags.from.given {
			return common.Address{}, nil, usagef("--unsigned needs --from, the payer's address")
		}
		return flags.from.Address, nil, nil
	}
	signer, err := a.signer(ctx)
	if err != nil {
		return common.Address{}, nil, err
	}
	if flags.from.given && flags.from.Address != signer.Address() {
		return common.Address{}, nil, usagef("--from is %s, but the key is that of %s. If the payer's key is elsewhere, add --unsigned",
			flags.from.Address, signer.Address())
	}
	return signer.Address(), signer, nil
}

func (a *app) promptPassword(ctx context.Context, keystore string) keys.Password {
	return func() (string, error) {
		// Standard input may be carrying messages, so the prompt prefers the terminal itself.
		terminal := os.Stdin
		if tty, err := os.Open("/dev/tty"); err == nil {
			defer tty.Close()
			terminal = tty
		}
		descriptor := int(terminal.Fd())
		state, err := term.GetState(descriptor)
		if err != nil {
			return "", errors.New("there is no terminal to ask for its password on: give --password-file")
		}
		defer term.Restore(descriptor, state) //nolint:errcheck // best effort: Ctrl-C would otherwise leave echo off
		fmt.Fprintf(a.stderr, "Password for %s: ", keystore)
		defer fmt.Fprintln(a.stderr)
		password, err := interruptible(ctx, func() ([]byte, error) { return term.ReadPassword(descriptor) })
		return string(password), err
	}
}
