package payout

import (
	"fmt"
	"io"
	"net/url"
	"os"
	"regexp"
	"strconv"
	"strings"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/internal/safecsv"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/relay/sheet"
)

// OwedHeader is the first line of a file of what is owed. It says how to pay the file so that the run
// which it follows will know that its rows are paid.
type OwedHeader struct {
	ID string
	// AsOf is a block after which the earlier runs had paid nothing.
	AsOf uint64
	// Payer and Relay are zero in a file from release 0.1.0.
	Payer, Relay common.Address
}

// owedHeaderFormat takes an escaped id, so that the line stays one cell.
const owedHeaderFormat = "Pay as run %s as of block %d by payer %s on relay %s\n"

var titlePattern = regexp.MustCompile(`^"?Pay as run ([^\s,;"]+) as of block (\d+)(?: by payer (0x[[:xdigit:]]{40}) on relay (0x[[:xdigit:]]{40}))?`)

// Write writes the rows as a payout file, below a header for [Config.ReadOwedHeader].
func (o *Owed) Write(w io.Writer, decimals uint8) error {
	if _, err := fmt.Fprintf(w, owedHeaderFormat, url.PathEscape(o.ID), o.AsOf, o.Payer, o.Relay); err != nil {
		return fmt.Errorf("write the title: %w", err)
	}
	return safecsv.WritePayout(w, o.Rows, decimals)
}

// CheckPath refuses a path that holds anything but an earlier file of what the same payout owes.
func (o *Owed) CheckPath(path string) error {
	if holdsNothing(path) {
		return nil
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	title, _, _ := strings.Cut(strings.TrimPrefix(string(text), "\ufeff"), "\n")
	var earlier Config
	err = earlier.ReadOwedHeader(&sheet.Sheet{Skipped: []sheet.Skipped{{Text: title}}})
	// A remainder's id starts with that of the remainder before it. Release 0.1.0 named no payer.
	samePayer := earlier.OwedHeader.Payer == o.Payer || earlier.OwedHeader.Payer == common.Address{}
	if err != nil || earlier.ID == "" || !strings.HasPrefix(o.ID, earlier.ID) || !samePayer {
		return fmt.Errorf("%s exists and is not this run's file of what is owed; name another file", path)
	}
	return nil
}

// ReadOwedHeader sets ID and OwedHeader from a file that [Owed.Write] wrote, and does nothing for any other.
func (c *Config) ReadOwedHeader(file *sheet.Sheet) error {
	for _, line := range file.Skipped {
		match := titlePattern.FindStringSubmatch(line.Text)
		if match == nil {
			continue
		}
		id, idErr := url.PathUnescape(match[1])
		asOf, blockErr := strconv.ParseUint(match[2], 10, 64)
		switch {
		case idErr != nil || blockErr != nil:
			return fmt.Errorf("line %d: the title that names the run is damaged", line.Line)
		case c.ID != "" && c.ID != id:
			return fmt.Errorf("line %d: the file is what an earlier run left owing, so its id is %q and not %q", line.Line, id, c.ID)
		}
		c.ID, c.OwedHeader = id, OwedHeader{id, asOf, common.HexToAddress(match[3]), common.HexToAddress(match[4])}
	}
	return nil
}

// owedHeaderKey returns the run that the file's header names, if it names a payer and a relay. All
// nonces of the earlier runs were closed when such a header was written.
func (r *Run) owedHeaderKey() (key store.RunKey, named bool) {
	header := r.config.OwedHeader
	return store.RunKey{Relay: header.Relay, Token: r.own.Token, Payer: header.Payer, ID: header.ID}, header.Relay != common.Address{}
}
