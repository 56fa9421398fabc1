package xlsx

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// localSign matches a format's currency sign and its locale, which is a Windows locale id in hex or a language tag.
var localSign = regexp.MustCompile(`\[\$([$¥￥])-0*([\w-]+)\]`)

// localesOf lists, by currency, the locales in which a sign does not mean the US dollar or the yen.
var localesOf = map[string]string{
	"CAD": "$1009 $C0C $45D $85D $47C $EN-CA $FR-CA", "AUD": "$C09 $EN-AU", "NZD": "$1409 $481 $EN-NZ $MI-NZ",
	"SGD": "$1004 $4809 $EN-SG $ZH-SG", "HKD": "$C04 $3C09 $EN-HK $ZH-HK", "TWD": "$404 $ZH-TW", "BND": "$83E $MS-BN",
	"MXN": "$80A $ES-MX", "ARS": "$2C0A $ES-AR", "CLP": "$340A $47A $ES-CL", "COP": "$240A $ES-CO", "UYU": "$380A $ES-UY",
	"DOP": "$1C0A $ES-DO", "CUP": "$5C0A $ES-CU", "JMD": "$2009 $EN-JM", "BZD": "$2809 $EN-BZ", "TTD": "$2C09 $EN-TT",
	"XCD": "$2409 $EN-029", "CNY": "¥804 ¥ZH-CN ￥804 ￥ZH-CN",
}

// spellOutSigns replaces a currency sign in a number format with the currency's code, where only the locale says
// which currency is meant. Otherwise the Canadian `[$$-1009]` would be read as US dollars.
func spellOutSigns(code string) string {
	return localSign.ReplaceAllStringFunc(code, func(sign string) string {
		match := localSign.FindStringSubmatch(sign)
		for currency, locales := range localesOf {
			if slices.Contains(strings.Fields(locales), match[1]+strings.ToUpper(match[2])) {
				return strconv.Quote(currency + " ")
			}
		}
		return sign
	})
}
