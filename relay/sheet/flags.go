package sheet

import (
	"strings"

	"github.com/transferrelay/transferrelay/internal/printable"
	"github.com/transferrelay/transferrelay/internal/xlsx"
)

// This file writes the flags of `transferrelay pay` that an error offers, ready to paste.

// columnFlags offers each of some columns for a role.
func columnFlags(role string, names ...string) string {
	flags := make([]string, len(names))
	for i, name := range names {
		flags[i] = "--column " + role + "=" + printable.ShellWord(name)
	}
	return strings.Join(flags, " or ")
}

func sheetFlags(tabs []xlsx.Tab) string {
	flags := make([]string, len(tabs))
	for i, tab := range tabs {
		flags[i] = "--sheet " + printable.ShellWord(tab.Name)
	}
	return strings.Join(flags, " or ")
}

// tokenFlag offers a name for a token. It fills in the address only of a token that is known to track
// the currency, so that pasting the flag cannot pay yen as dollars.
func (o Options) tokenFlag(name string) string {
	if isAddress(name) {
		return "--token " + name
	}
	if codes := signCodes[name]; codes != nil {
		name = codes[0]
	}
	address := "ADDRESS"
	if token := o.onlyToken(func(t *Token) bool { return t.tracks(name) }); token != nil {
		address = token.Address.Hex()
	}
	return "--token " + printable.ShellWord(name) + "=" + address
}

// unknownCurrency returns two parts of the error for a name that is not a token being paid: a phrase that lists the
// tokens, and advice on which flag to give.
func (o Options) unknownCurrency(name string) (tokens, advice string) {
	symbols := make([]string, len(o.Tokens))
	for i, token := range o.Tokens {
		symbols[i] = quote(token.Symbol)
	}
	advice = "say which token pays it with " + o.tokenFlag(name)
	if len(symbols) > 1 {
		return "the tokens are " + list(symbols), advice
	}
	return "the token is " + symbols[0], advice + " or, if every amount is already in the token that is being paid, give " + columnFlags("token", NoToken)
}

// list joins two or more words as a sentence does.
func list(words []string) string {
	last := len(words) - 1
	return strings.Join(words[:last], ", ") + " and " + words[last]
}
