package cli

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/holiman/uint256"

	"github.com/transferrelay/transferrelay/internal/parse"
	"github.com/transferrelay/transferrelay/relay"
)

// parseAllowance reads an amount in token units, or "max".
func parseAllowance(text string, decimals uint8) (uint256.Int, error) {
	if strings.EqualFold(text, "max") {
		return *new(uint256.Int).SetAllOne(), nil
	}
	return relay.ParseAmount(text, decimals)
}

var (
	leadingDays  = regexp.MustCompile(`^\+?(\d{1,5})d(.*)$`)
	milliseconds = regexp.MustCompile(`^\d{13}$`)
)

// parseTime reads RFC 3339, Unix seconds, or a duration from now such as 90m or 7d.
func parseTime(text string, now time.Time) (uint256.Int, error) {
	if milliseconds.MatchString(text) {
		return uint256.Int{}, fmt.Errorf("%s looks like milliseconds, and times are in seconds", text)
	}
	if seconds, err := parse.Number(text); err == nil {
		return seconds, nil
	}
	moment, err := time.Parse(time.RFC3339, text)
	if err != nil {
		// time.ParseDuration has no unit for days, so they are split off first.
		rest := text
		if match := leadingDays.FindStringSubmatch(text); match != nil {
			days, _ := strconv.Atoi(match[1])
			now = now.UTC().AddDate(0, 0, days)
			rest = cmp.Or(match[2], "0s")
		}
		var duration time.Duration
		duration, err = time.ParseDuration(rest)
		moment = now.Add(duration)
	}
	if err != nil || moment.Unix() < 0 {
		return uint256.Int{}, fmt.Errorf("%.40q is not a time: write one with its zone (2027-03-01T09:00:00Z), Unix seconds, or a duration (90m, 7d)", text)
	}
	return *uint256.NewInt(uint64(moment.Unix())), nil
}
