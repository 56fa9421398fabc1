package payout

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/relay/sheet"
)

// OwedHeader is the first line of a remainder's file. It gives the id, payer and relay with which to pay the file, so
// that a later look-up of the original run finds the remainder's payments.
type OwedHeader struct {
	ID string
	// AsOf is a block after which the earlier runs had paid nothing.
	AsOf uint64
	// Payer and Relay are zero in a file from release 0.1.0.
	Payer, Relay common.Address
}

// title returns the header as a line of one cell. It names the token only in a file that has several.
func (h OwedHeader) title(token *common.Address) string {
	title := fmt.Sprintf("Pay as run %s as of block %d by payer %s on relay %s", url.PathEscape(h.ID), h.AsOf, h.Payer, h.Relay)
	if token != nil {
		title += " for " + token.Hex()
	}
	return title
}

var titlePattern = regexp.MustCompile(strings.ReplaceAll(
	`^"?Pay as run ([^\s,;"]+) as of block (\d+)(?: by payer ADDRESS on relay ADDRESS(?: for ADDRESS)?)?`, "ADDRESS", `(0x[[:xdigit:]]{40})`))

// parseTitle is the inverse of [OwedHeader.title]. For any other line the header has no ID.
func parseTitle(line string) (header OwedHeader, token *common.Address, _ error) {
	match := titlePattern.FindStringSubmatch(line)
	if match == nil {
		return header, nil, nil
	}
	id, idErr := url.PathUnescape(match[1])
	asOf, blockErr := strconv.ParseUint(match[2], 10, 64)
	if idErr != nil || blockErr != nil {
		return header, nil, errors.New("the title that names the run is damaged")
	}
	if match[5] != "" {
		token = new(common.HexToAddress(match[5]))
	}
	return OwedHeader{ID: id, AsOf: asOf, Payer: common.HexToAddress(match[3]), Relay: common.HexToAddress(match[4])}, token, nil
}

// ErrTitle means that a file of what is owed cannot be paid as its first lines say.
var ErrTitle = errors.New("the file is what an earlier run left owing")

// ReadOwedHeader sets ID and OwedHeader for the token from a file that [OwedFile.Write] wrote, and does nothing
// for any other. For a token that the file does not name, it sets the payout's first id.
func (c *Config) ReadOwedHeader(file *sheet.Sheet) error {
	var ids []string
	for _, line := range file.Skipped {
		header, token, err := parseTitle(line.Text)
		switch {
		case err != nil:
			return fmt.Errorf("line %d: %w, and %w", line.Line, ErrTitle, err)
		case header.ID == "":
			continue
		case token == nil || *token == c.Token.Address:
			c.OwedHeader = header
		case c.OwedHeader.ID == "":
			c.OwedHeader = OwedHeader{ID: firstID(header.ID), AsOf: header.AsOf}
		}
		ids = append(ids, header.ID)
	}
	if len(ids) > 0 && c.ID != "" && !slices.Contains(ids, c.ID) {
		return fmt.Errorf("line %d: %w, so its id is %q and not %q", file.Skipped[0].Line, ErrTitle, ids[0], c.ID)
	}
	c.ID = cmp.Or(c.OwedHeader.ID, c.ID)
	return nil
}

// owedHeaderKey returns the run that the file's header names, if it names a payer and a relay. All
// nonces of the earlier runs were closed when such a header was written.
func (r *Run) owedHeaderKey() (key store.RunKey, named bool) {
	header := r.config.OwedHeader
	return store.RunKey{Relay: header.Relay, Token: r.own.Token, Payer: header.Payer, ID: header.ID}, header.Relay != common.Address{}
}
