package gasbench

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/jedib0t/go-pretty/v6/table"
	"github.com/jedib0t/go-pretty/v6/text"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/transferrelay/transferrelay/relay/devnet"
)

// Text returns the report as tables for a terminal.
func (r *Report) Text() string {
	return r.render(func(t *grid) string { return t.title + "\n" + t.writer().Render() })
}

// Markdown returns the report as a heading and a table for each part.
func (r *Report) Markdown() string {
	return r.render(func(t *grid) string { return "### " + t.title + "\n\n" + t.writer().RenderMarkdown() })
}

func (r *Report) render(render func(*grid) string) string {
	var parts []string
	if preface := r.preface(); len(preface) > 0 {
		parts = append(parts, strings.Join(preface, "\n"))
	}
	for _, t := range r.grids() {
		parts = append(parts, render(t))
	}
	return strings.Join(parts, "\n\n")
}

func (r *Report) grids() (all grids) {
	for _, p := range r.Prices {
		const title = "The protocol's price for changing a cold slot"
		all.set(title, "empty slot", forkName(p.Fork), formatNumber(p.Empty))
		all.set(title, "used slot", forkName(p.Fork), formatNumber(p.Used))
	}
	for _, c := range r.Nonces {
		all.set(forkTitle(c.Fork, "the nonce's storage gas for a message"), string(c.Case), c.Variant, formatNumber(c.NonceGas))
	}
	for _, c := range r.Nonces {
		title := forkTitle(c.Fork, "all gas for a message, in the same cases")
		all.set(title, string(c.Case), c.Variant, formatNumber(divideUp(c.GasUsed, c.Messages)))
	}
	for _, c := range r.Nonces {
		if c.Case == NextNonce {
			all.setParts(forkTitle(c.Fork, "where the gas of a lone message with the next nonce goes"), c)
		}
	}
	for _, s := range r.Savings {
		title := forkTitle(s.Fork, "the textbook's 85% saving, and what is left of it")
		all.set(title, s.Counted, "naive", formatNumber(s.Naive))
		all.set(title, s.Counted, "bitmap", formatNumber(s.Bitmap))
		all.set(title, s.Counted, "saving", fmt.Sprintf("%.1f%%", s.Percent))
	}
	for _, s := range r.Slots {
		all.set("Storage slots created over "+formatNumber(s.Messages)+" messages", s.Pattern, s.Variant, formatNumber(s.Slots))
	}
	all.setFigures(fmt.Sprintf("gas per transfer, in batches of %d", r.Size), r.Workloads)
	all.setFigures("gas per transfer in other shapes", r.Shapes)
	all.setFigures(fmt.Sprintf("gas per transfer against the peers, in batches of %d", r.Size), r.Race)
	all.setCosts(r)
	all.setData(r.Data)
	for _, b := range r.BreakEvens {
		payments := "never"
		if b.Payments != 0 {
			payments = formatNumber(b.Payments)
		}
		title := forkTitle(b.Fork, "payments until the approval has paid for itself against EIP-3009")
		all.set(title, "the approval's gas", b.Variant, formatNumber(b.Approval))
		all.set(title, b.Workload, b.Variant, payments)
	}
	for _, p := range r.Series {
		title := forkTitle(p.Fork, "gas for each of a new payer's payments to one recipient, with any approval")
		all.set(title, formatNumber(p.Payments), p.Contender, formatNumber(p.PerPayment))
	}
	return all
}

func forkTitle(fork devnet.Fork, title string) string { return forkName(fork) + ": " + title }

func forkName(fork devnet.Fork) string { return strings.ToUpper(string(fork[:1])) + string(fork[1:]) }

func formatNumber[T int | uint64](n T) string { return message.NewPrinter(language.English).Sprint(n) }

// grid is a table whose rows and columns come in the order in which they were first set.
type grid struct {
	title         string
	rows, columns []string
	cells         map[[2]string]string
}

type grids []*grid

func (all *grids) set(title, row, column, value string) {
	i := slices.IndexFunc(*all, func(g *grid) bool { return g.title == title })
	if i < 0 {
		i = len(*all)
		*all = append(*all, &grid{title: title, cells: map[[2]string]string{}})
	}
	g := (*all)[i]
	g.rows = appendNew(g.rows, row)
	g.columns = appendNew(g.columns, column)
	g.cells[[2]string{row, column}] = value
}

func (all *grids) setFigures(title string, figures []Figure) {
	for _, f := range figures {
		all.set(forkTitle(f.Fork, title), f.Workload, f.Contender, formatNumber(f.PerTransfer))
	}
}

func (all *grids) setParts(title string, c NonceCost) {
	set := func(row string, gas uint64) { all.set(title, row, c.Variant, formatNumber(gas)) }
	set("base and calldata", c.Parts.Intrinsic+c.Parts.Floor)
	byKind := map[string]uint64{}
	for _, access := range c.Accesses {
		byKind[access.kind()] += access.Gas
	}
	for _, access := range c.Accesses {
		set(access.kind(), byKind[access.kind()])
	}
	set("ecrecover", c.Parts.Signature)
	set("logs", c.Parts.Logs)
	set("other opcodes", c.Parts.Execution)
	set("receipt", c.GasUsed)
}

// kind names an access. It omits whether the slot was empty, so that all variants share the same rows.
func (a Access) kind() string {
	if a.Cold {
		return fmt.Sprintf("%s: cold %s", a.Owner, a.Op)
	}
	return fmt.Sprintf("%s: warm %s", a.Owner, a.Op)
}

func appendNew[T comparable](list []T, item T) []T {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}

func (g *grid) writer() table.Writer {
	w := table.NewWriter()
	w.SetStyle(table.StyleLight)
	w.Style().Format.Header = text.FormatDefault
	header := table.Row{""}
	var configs []table.ColumnConfig
	for _, column := range g.columns {
		header = append(header, column)
		configs = append(configs, table.ColumnConfig{Number: len(header), Align: text.AlignRight, AlignHeader: text.AlignRight})
	}
	w.AppendHeader(header)
	w.SetColumnConfigs(configs)
	for _, row := range g.rows {
		cells := table.Row{row}
		for _, column := range g.columns {
			cells = append(cells, cmp.Or(g.cells[[2]string{row, column}], "-"))
		}
		w.AppendRow(cells)
	}
	return w
}
