package receipt

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/ethereum/go-ethereum/common"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/sheet"
)

// Executed yields the index and line of each row whose cells say that it was executed in a transaction, as a row
// copied from a receipt does. Fields for which the table has no column are zero.
func Executed(table sheet.Table) iter.Seq2[int, Line] {
	table.Header = lo.Map(table.Header, func(name string, _ int) string { return strings.ToLower(name) })
	e := earlier{&table}
	return func(yield func(int, Line) bool) {
		if !slices.Contains(e.Header, "transaction") {
			return
		}
		for row := range e.Rows {
			cells := e.Cells(row)
			if !strings.EqualFold(e.cell(cells, "status"), string(relay.Executed)) || e.cell(cells, "transaction") == "" {
				continue
			}
			address := func(name string) common.Address { return common.HexToAddress(e.cell(cells, name)) }
			run := &Run{RunKey: store.RunKey{Relay: address("relay"), Token: address("token"), Payer: address("payer"), ID: e.cell(cells, "run")}}
			run.ChainID, _ = strconv.ParseUint(e.cell(cells, "chain"), 10, 64)
			report := relay.Report{Status: relay.Executed, TxHash: common.HexToHash(e.cell(cells, "transaction"))}
			if !yield(row, Line{Run: run, Outcome: Outcome{Report: report}}) {
				return
			}
		}
	}
}
