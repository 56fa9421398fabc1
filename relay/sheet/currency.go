package sheet

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/ethereum/go-ethereum/common"
	"golang.org/x/text/currency"
)

var (
	// wellKnown holds currencies that are recognised in any letter case.
	wellKnown = setOf(`usd eur gbp jpy chf cny rmb inr usdc usdt eurc eth weth btc wbtc
		dollar dollars euro euros yen sterling ether bitcoin tether`)
	// tickers adds tokens, and currencies newer than the tables of x/text, to the ISO 4217 codes. It need not
	// be complete: a column is also known by its header, or by the paid token standing among its cells.
	tickers = setOf(`DAI XDAI GHO FRAX RAI DOLA XSGD XAUT PAXG BNB WBNB MATIC WMATIC AVAX WAVAX ARB CELO FTM XRP
		TRX DOGE SHIB PEPE LTC AAVE MKR LDO CRV SNX GNO GRT ENS YFI SUSHI STRK WLD GTC RPL 1INCH
		VES VED SLE ZWG XCG MRU`)
	// alsoWords holds codes that are as likely to be a name, a word, a country or a department.
	alsoWords = setOf(`ALL AMD ANG BOB COP CUP GEL MAD MKD MOP PEN PHP RON SOS TOP TRY
		ADA APE BAL BAT COMP COW DOT LINK MANA NEAR OP POL SAFE SAND SKY SOL TON UNI`)
	// currencyNames holds what currencies are called in words, some of which are people's names too.
	currencyNames = setOf(`franc franken peso pound dólar dólares yuan renminbi rupee rupiah reais ruble rouble krona kronor krone kroner koruna
		zloty złoty forint lira shekel dirham dinar riyal ringgit baht rand naira shilling cedi hryvnia`)
	// pegged matches the many tokens that are named after what they track, such as PYUSD, USDC.e and stETH.
	pegged       = regexp.MustCompile(`^([a-z]{0,4}|[A-Z]{1,2})(USD|EUR|BTC)[A-Za-z0-9₮]{0,2}(\.[a-zA-Z])?$|^[a-z]{1,4}(ETH|DAI)$`)
	pegs         = []string{"USD", "EUR", "BTC", "ETH", "DAI"}
	currencySign = regexp.MustCompile(`^[A-Z]{0,3}\p{Sc}[A-Za-z]{0,10}$`)
	localSigns   = setOf(`zł Kč kr kr. 円 元`)
)

// signCodes holds the currencies that a sign can mean, the usual one first.
var signCodes = map[string][]string{
	"$": {"USD", "CAD", "AUD", "NZD", "SGD", "HKD", "MXN"}, "US$": {"USD"}, "CA$": {"CAD"}, "C$": {"CAD"}, "A$": {"AUD"}, "S$": {"SGD"},
	"R$": {"BRL"}, "€": {"EUR"}, "£": {"GBP"}, "¥": {"JPY", "CNY"}, "₹": {"INR"}, "₩": {"KRW"}, "₺": {"TRY"}, "₦": {"NGN"}, "₱": {"PHP"},
}

// stablecoins holds, in upper case, the symbols of tokens that are worth one unit of a currency. A symbol
// that only mentions one is not enough: sUSDe is worth more than a dollar.
var stablecoins = map[string]map[string]bool{
	"USD": setOf(`USD USDC USDC.E USDBC USDT USDT0 USD₮ USD₮0 USDP USDS USDG PYUSD RLUSD GUSD TUSD FDUSD DAI`),
	"EUR": setOf(`EUR EURC EUROC EURE EURS EURT EURCV`),
}

// isoCodes holds the ISO 4217 currencies in use. Withdrawn ones are left out, since ESP and BEL are countries too.
var isoCodes = sync.OnceValue(func() map[string]bool {
	codes := map[string]bool{}
	for query := currency.Query(); query.Next(); {
		codes[query.Unit().String()] = true
	}
	return codes
})

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

// isCurrency reports whether text names a currency or a token, and is unlikely to be anything else.
func isCurrency(text string) bool {
	const longest = 16
	if len(text) > longest {
		return false
	}
	// This runs for every cell, so each pattern is tried only on text that could match it.
	return wellKnown[strings.ToLower(text)] || isCode(text) || localSigns[text] ||
		slices.ContainsFunc(pegs, func(peg string) bool { return strings.Contains(text, peg) }) && pegged.MatchString(text) ||
		hasSign(text) && currencySign.MatchString(text)
}

func hasSign(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return r == '$' || r > unicode.MaxASCII && unicode.Is(unicode.Sc, r) })
}

// mayBeCurrency is [isCurrency] for a place where nothing suggests another meaning. It also takes
// short phrases such as "Swiss franc" and "EUR - Euro".
func mayBeCurrency(text string) bool {
	const mostWords = 4
	words := strings.Fields(text)
	return alsoWords[text] || isCode(strings.ToUpper(text)) || len(words) <= mostWords && slices.ContainsFunc(words, namesCurrency)
}

// namesCurrency reports whether a word is a currency's code, sign or name.
func namesCurrency(word string) bool {
	lower := strings.ToLower(word)
	return isCurrency(word) || currencyNames[lower] || currencyNames[strings.TrimSuffix(lower, "s")]
}

func isCode(text string) bool { return (isoCodes()[text] || tickers[text]) && !alsoWords[text] }

// isAddress reports whether a cell is an address, with or without a chain's prefix.
func isAddress(cell string) bool {
	_, cell = cutChain(cell)
	return hasHexPrefix(cell) && common.IsHexAddress(cell)
}
