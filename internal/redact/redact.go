// Package redact keeps the secrets in a URL, such as a provider's API key, out of errors and logs.
package redact

import (
	"net/url"
	"slices"
	"strings"
)

// minSecret is the length from which a part of a URL could be a key. Shorter ones, such as "v2" or
// "eth", are common in messages that must stay readable.
const minSecret = 8

// URL returns the part of a URL that is safe to show: its scheme, host and port.
func URL(rawURL string) string {
	u, err := url.Parse(strings.TrimSpace(rawURL))
	if err != nil || u.Host == "" {
		return "(not a URL)"
	}
	return u.Scheme + "://" + u.Host
}

// Scrubber returns a replacer that removes a URL's secrets from text that a provider or the network stack wrote.
func Scrubber(u *url.URL) *strings.Replacer {
	password, _ := u.User.Password()
	parts := slices.Concat(
		[]string{u.User.Username(), password},
		strings.Split(u.Path, "/"),
		strings.Split(u.EscapedPath(), "/"),
		strings.FieldsFunc(u.RawQuery, func(r rune) bool { return r == '&' || r == '=' }),
	)
	for _, values := range u.Query() {
		parts = append(parts, values...)
	}
	// Longest first, so that a secret which starts with another is replaced whole.
	slices.SortFunc(parts, func(a, b string) int { return len(b) - len(a) })
	var pairs []string
	for _, part := range parts {
		if len(part) >= minSecret {
			pairs = append(pairs, part, "[redacted]")
		}
	}
	return strings.NewReplacer(pairs...)
}
