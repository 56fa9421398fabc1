package paywall

import (
	"errors"
	"fmt"
	"net/url"
	"path"
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/transferrelay/transferrelay/internal/amount"
)

// priceList finds the price of a path.
type priceList struct {
	byPrefix map[string]amount.Amount // no prefix ends in a slash, so "" has the default
	highest  amount.Amount
}

func newPriceList(config *Config) (*priceList, error) {
	list := &priceList{byPrefix: map[string]amount.Amount{}}
	for written, price := range config.Prices {
		prefix := strings.TrimSuffix(written, "/")
		if !strings.HasPrefix(written, "/") || cleanPath(written) != written || strings.ContainsAny(written, "*?#") || ambiguous.MatchString(written) {
			return nil, fmt.Errorf("%.80q is not a plain path such as /reports, whose price holds for all that is below it", written)
		}
		if _, twice := list.byPrefix[prefix]; twice || prefix == "" && !config.Price.IsZero() {
			return nil, fmt.Errorf("the path %.80q has two prices", written)
		}
		list.byPrefix[prefix] = amount.Amount(price)
	}
	if _, given := list.byPrefix[""]; !given {
		list.byPrefix[""] = amount.Amount(config.Price)
	}
	for _, price := range list.byPrefix {
		list.highest = amount.Max(list.highest, price)
	}
	if list.highest == amount.Zero {
		return nil, errors.New("no request has a price")
	}
	return list, nil
}

// ambiguous matches what some servers remove from a path, decode again, or take for a slash.
var ambiguous = regexp.MustCompile(`[%;\\?#\x00-\x1f\x7f\x{fffd}]|[. ](/|$)|/ `)

// of returns the price of a URL whose path is clean. Sites differ in how they read a path, so it is the
// highest that any reading gives.
func (l *priceList) of(u *url.URL) amount.Amount {
	if len(l.byPrefix) == 1 || isAmbiguous(u) {
		return l.highest
	}
	longest := ""
	for prefix := range l.byPrefix {
		if len(prefix) > len(longest) && strings.HasPrefix(u.Path+"/", prefix+"/") {
			longest = prefix
		}
	}
	// Some sites ignore case, and some serve /report.json as /report.
	price, folded := l.byPrefix[longest], fold(u.Path)+"/"
	for prefix, other := range l.byPrefix {
		if len(prefix) >= len(longest) && (strings.HasPrefix(folded, fold(prefix)+"/") || strings.HasPrefix(folded, fold(prefix)+".")) {
			price = amount.Max(price, other)
		}
	}
	return price
}

// isAmbiguous reports whether a site could read a URL's path as quite another one.
func isAmbiguous(u *url.URL) bool {
	hasEncodedSlash := strings.Contains(strings.ToLower(u.RawPath), "%2f")
	return hasEncodedSlash || ambiguous.MatchString(u.Path) || !norm.NFKC.IsNormalString(u.Path)
}

// fold maps the spellings that a case-insensitive site treats as equal to one.
func fold(text string) string { return strings.ToLower(strings.ToUpper(norm.NFKC.String(text))) }

// cleanPath resolves dots and repeated slashes, and keeps a slash at the end.
func cleanPath(written string) string {
	clean := path.Clean("/" + written)
	if strings.HasSuffix(written, "/") && clean != "/" {
		return clean + "/"
	}
	return clean
}
