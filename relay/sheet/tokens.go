package sheet

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ethereum/go-ethereum/common"
)

// Token is a token that a file may pay.
type Token struct {
	Address  common.Address
	Decimals uint8
	// Symbol lets a file name the token, as in "12 USDC" or "Amount (USDC)".
	Symbol string
	// Names are what else the file may call it, such as "USD", in any letter case.
	Names []string
}

func (t *Token) hasName(name string) bool {
	return slices.ContainsFunc(t.Names, func(own string) bool { return strings.EqualFold(own, name) })
}

func (t *Token) hasSymbol(name string) bool {
	return t.Symbol != "" && strings.EqualFold(strings.TrimPrefix(name, "$"), strings.TrimPrefix(t.Symbol, "$"))
}

// mergedTokens returns the tokens to pay, each once and with all of its names.
func (o Options) mergedTokens() ([]Token, error) {
	if len(o.Tokens) == 0 {
		return []Token{{Address: o.Token, Decimals: o.Decimals, Symbol: o.Symbol}}, nil
	}
	var merged []Token
	for _, token := range o.Tokens {
		for _, other := range merged {
			if i := slices.IndexFunc(token.Names, other.hasName); i >= 0 && other.Address != token.Address {
				return nil, fmt.Errorf("the name %s is given to two tokens, %s and %s", quote(token.Names[i]), other.Address, token.Address)
			}
		}
		if i := slices.IndexFunc(merged, func(other Token) bool { return other.Address == token.Address }); i >= 0 {
			merged[i].Names = slices.Concat(merged[i].Names, token.Names)
		} else {
			merged = append(merged, token)
		}
	}
	return merged, nil
}

// onlyToken returns the token that fits, or nil if none or several do.
func (o Options) onlyToken(fits func(*Token) bool) (found *Token) {
	for i := range o.Tokens {
		if token := &o.Tokens[i]; fits(token) {
			if found != nil {
				return nil
			}
			found = token
		}
	}
	return found
}

// tokenNamed returns the token that text is the address, a name or the symbol of, or nil. The caller's
// names come before symbols, which tokens choose for themselves.
func (o Options) tokenNamed(text string) *Token {
	if isAddress(text) {
		address := common.HexToAddress(text[strings.LastIndexByte(text, ':')+1:])
		return o.onlyToken(func(t *Token) bool { return t.Address == address })
	}
	if token := o.onlyToken(func(t *Token) bool { return t.hasName(text) }); token != nil {
		return token
	}
	return o.onlyToken(func(t *Token) bool { return t.hasSymbol(text) })
}

func (o Options) namesToken(text string) bool { return o.tokenNamed(text) != nil }

// tracks reports whether the token's symbol is that of a well-known stablecoin of a currency.
func (t *Token) tracks(code string) bool {
	return stablecoins[strings.ToUpper(code)][strings.ToUpper(t.Symbol)]
}

// isUnitOf reports whether a name or a currency sign beside an amount can mean a token.
func (o Options) isUnitOf(unit string, token *Token) bool {
	if named := o.tokenNamed(unit); named != nil {
		return named == token
	}
	codes := signCodes[unit]
	return codes != nil && (token.tracks(codes[0]) || slices.ContainsFunc(codes, token.hasName))
}

// tokenWithUnit returns the only token that a name or a currency sign can mean, or nil.
func (o Options) tokenWithUnit(unit string) *Token {
	return o.onlyToken(func(t *Token) bool { return o.isUnitOf(unit, t) })
}
