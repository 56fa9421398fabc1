// Package printable makes untrusted text safe to write to a terminal or a log.
package printable

import (
	"strings"
	"unicode"
)

// Text makes a token's or a user's text safe to show: whatever a terminal would act on rather
// than print becomes U+FFFD.
func Text(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsGraphic(r) {
			return r
		}
		return unicode.ReplacementChar
	}, text)
}
