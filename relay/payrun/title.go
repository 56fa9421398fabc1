package payrun

import (
	"context"
	"fmt"
	"io"
	"net/url"
	"regexp"
	"strconv"
	"strings"

	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/sheet"
)

// owedTitle is the first line of a file of what is owed. Its id is escaped so that it stays one cell.
const owedTitle = "Pay as run %s as of block %d\n"

var owedTitlePattern = regexp.MustCompile(`^"?Pay as run ([^\s,;"]+) as of block (\d+)`)

// Write writes the rows as a payout file, below a title for [Config.ReadTitle].
func (o *Owed) Write(w io.Writer, decimals uint8) error {
	if _, err := fmt.Fprintf(w, owedTitle, url.PathEscape(o.ID), o.AsOf); err != nil {
		return fmt.Errorf("write the title: %w", err)
	}
	return sheet.Write(w, o.Rows, decimals)
}

// ReadTitle sets ID and OwedAsOf from a file that [Owed.Write] wrote, and does nothing for any other.
// Under another id, the run that such a file follows would not know that its rows are paid.
func (c *Config) ReadTitle(file *sheet.Sheet) error {
	for _, line := range file.Skipped {
		match := owedTitlePattern.FindStringSubmatch(line.Text)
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
		c.ID, c.OwedAsOf = id, asOf
	}
	return nil
}

// resumedOrigin returns the run whose remainder this is, if it has paid more since that was worked
// out. Messages that merely expired leave their nonces open, so another machine can resume it.
func (r *Run) resumedOrigin(ctx context.Context) (*trace, error) {
	key := r.key()
	var isRemainder bool
	if key.ID, isRemainder = strings.CutSuffix(key.ID, owedSuffix); !isRemainder || r.config.OwedAsOf == 0 || r.Done() {
		return nil, nil
	}
	origin, err := r.trace(ctx, key, nil, maxMessages)
	if err != nil {
		return nil, err
	}
	if last := origin.last(relay.ByMessage); last == nil || last.BlockNumber <= r.config.OwedAsOf {
		return nil, nil
	}
	return origin, nil
}
