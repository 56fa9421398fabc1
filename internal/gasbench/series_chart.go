package gasbench

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/relay/devnet"
)

// The dimensions of a panel of the series chart, in pixels.
const (
	plotLeft, plotWidth, plotRight = 56, 250, 164 // the gas axis's labels, the lines, and their labels
	plotTop, plotHeight            = 92, 300
	plotBottom                     = 52
	lineLabelHeight                = 13
)

// seriesColours are those of the lines, apart from the relay's own.
var seriesColours = map[string]string{Tab: "#1a7f37", EIP3009Batcher: "#bc4c00", Permit2Packed: "#8250df", OneByOne: "#57606a"}

// SeriesChart returns an SVG line chart of gas for each payment against the number of payments, with a panel for each fork.
func (r *Report) SeriesChart() ([]byte, error) {
	if len(r.Series) == 0 {
		return nil, errors.New("a chart of payments needs the race")
	}
	gas := lo.Map(r.Series, func(p SeriesPoint, _ int) uint64 { return p.PerPayment })
	c := seriesChart{
		minGas: float64(slices.Min(gas)) / 1.25, maxGas: float64(slices.Max(gas)) * 1.25,
		counts: lo.Uniq(lo.Map(r.Series, func(p SeriesPoint, _ int) int { return p.Payments })),
	}
	panels := lo.PartitionBy(r.Series, func(p SeriesPoint) devnet.Fork { return p.Fork })
	const width = plotLeft + plotWidth + plotRight
	c.begin(2*margin+max(len(panels)*width, 600), plotTop+plotHeight+plotBottom, "Gas for each payment, as a new payer pays one recipient more often")
	c.linef(`<text x="%d" y="47" font-size="12">Any approval is included, and the payments are settled together. Both scales are logarithmic.</text>`, margin)
	for i, points := range panels {
		c.panel(points, float64(margin+i*width+plotLeft))
	}
	return c.end(), nil
}

type seriesChart struct {
	svg
	minGas, maxGas float64 // the ends of the gas axis
	counts         []int
}

func (c *seriesChart) x(count int) float64 {
	return plotWidth * math.Log(float64(count)) / math.Log(float64(max(2, slices.Max(c.counts))))
}

func (c *seriesChart) y(gas uint64) float64 {
	return plotTop + plotHeight*math.Log(c.maxGas/float64(gas))/math.Log(c.maxGas/c.minGas)
}

func (c *seriesChart) panel(points []SeriesPoint, left float64) {
	c.linef(`<text x="%.0f" y="%d" font-size="14" font-weight="bold">%s</text>`, left, plotTop-12, forkName(points[0].Fork))
	c.axes(left)

	// The labels go in the order of the lines' ends, and move down where they would overlap.
	lines := lo.PartitionBy(points, func(p SeriesPoint) string { return p.Contender })
	slices.SortStableFunc(lines, func(a, b []SeriesPoint) int { return cmp.Compare(b[len(b)-1].PerPayment, a[len(a)-1].PerPayment) })
	var labelY float64
	for _, line := range lines {
		last := line[len(line)-1]
		colour := cmp.Or(seriesColours[last.Contender], relayColour)
		path := lo.Map(line, func(p SeriesPoint, _ int) string {
			return fmt.Sprintf("%.1f,%.1f", left+c.x(p.Payments), c.y(p.PerPayment))
		})
		c.linef(`<polyline points="%s" fill="none" stroke="%s" stroke-width="2"/>`, strings.Join(path, " "), colour)
		for _, p := range line {
			c.linef(`<circle cx="%.1f" cy="%.1f" r="2.5" fill="%s"/>`, left+c.x(p.Payments), c.y(p.PerPayment), colour)
		}
		labelY = max(labelY+lineLabelHeight, c.y(last.PerPayment)+4)
		c.linef(`<text x="%.0f" y="%.0f" fill="%s">%s: %s</text>`, left+plotWidth+8, labelY, colour, last.Contender, formatNumber(last.PerPayment))
	}
}

func (c *seriesChart) axes(left float64) {
	const gridLine = `<line x1="%.1f" y1="%.1f" x2="%.1f" y2="%.1f" stroke="#d8dee4"/>`
	for power := uint64(1); float64(power) < c.maxGas; power *= 10 {
		for _, gas := range []uint64{power, 3 * power} {
			if y := c.y(gas); float64(gas) >= c.minGas && float64(gas) <= c.maxGas {
				c.linef(gridLine+`<text x="%.0f" y="%.0f" text-anchor="end">%s</text>`, left, y, left+plotWidth, y, left-8, y+4, formatNumber(gas))
			}
		}
	}
	const top, bottom float64 = plotTop, plotTop + plotHeight
	for _, count := range c.counts {
		x := left + c.x(count)
		c.linef(gridLine+`<text x="%.0f" y="%.0f" text-anchor="middle">%d</text>`, x, top, x, bottom, x, bottom+16, count)
	}
	c.linef(`<text x="%.0f" y="%.0f" text-anchor="middle">payments</text>`, left+plotWidth/2, bottom+34)
}
