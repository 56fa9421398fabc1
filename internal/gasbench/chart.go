package gasbench

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/transferrelay/transferrelay/relay/devnet"
)

// The chart's dimensions, in pixels.
const (
	margin      = 16
	titleHeight = 64
	labelWidth  = 104
	barWidth    = 260 // of a fork's longest bar
	valueWidth  = 64
	panelWidth  = labelWidth + barWidth + valueWidth
	rowHeight   = 15
	groupHeight = 28 // of a workload's heading
)

// Chart returns an SVG bar chart of gas per transfer, with a panel for each fork. It shows the Race section if that was
// measured, and otherwise the Workloads section.
func (r *Report) Chart() ([]byte, error) {
	figures := slices.DeleteFunc(slices.Clone(r.Race), func(f Figure) bool { return f.Workload == firstSingle })
	if len(figures) == 0 {
		figures = r.Workloads
	}
	if len(figures) == 0 {
		return nil, errors.New("a chart needs the workloads or the race")
	}
	c := chart{figures: figures}
	var forks []devnet.Fork
	for _, f := range figures {
		forks = appendNew(forks, f.Fork)
		c.workloads = appendNew(c.workloads, f.Workload)
		c.contenders = appendNew(c.contenders, f.Contender)
	}

	title := fmt.Sprintf("Gas per transfer, in batches of %d. Each fork has its own scale.", r.Size)
	width := 2*margin + len(forks)*panelWidth
	height := titleHeight + len(c.workloads)*groupHeight + len(figures)/len(forks)*rowHeight + margin
	c.begin(width, height, title)
	for i, fork := range forks {
		c.panel(fork, margin+i*panelWidth)
	}
	return c.end(), nil
}

// svg builds an SVG image line by line.
type svg struct{ strings.Builder }

func (s *svg) linef(format string, args ...any) { fmt.Fprintf(s, format+"\n", args...) }

func (s *svg) begin(width, height int, title string) {
	s.linef(`<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" role="img"`+
		` font-family="Helvetica, Arial, sans-serif" font-size="11" fill="#24292f">`, width, height)
	s.linef(`<title>%s</title>`, title)
	s.linef(`<rect width="100%%" height="100%%" fill="#fff"/>`)
	s.linef(`<text x="%d" y="28" font-size="15" font-weight="bold">%s</text>`, margin, title)
}

func (s *svg) end() []byte {
	s.linef(`</svg>`)
	return []byte(s.String())
}

type chart struct {
	svg
	figures               []Figure
	workloads, contenders []string
}

// panel draws a fork's bars, all to one scale.
func (c *chart) panel(fork devnet.Fork, left int) {
	var longest uint64
	for _, f := range c.figures {
		if f.Fork == fork {
			longest = max(longest, f.PerTransfer)
		}
	}
	y, axis := titleHeight, left+labelWidth
	c.linef(`<text x="%d" y="%d" font-size="14" font-weight="bold">%s</text>`, axis, y-6, forkName(fork))
	for _, workload := range c.workloads {
		y += groupHeight
		c.linef(`<text x="%d" y="%d" font-size="12" font-weight="bold">%s</text>`, axis, y-6, workload)
		for _, contender := range c.contenders {
			gas := Find(c.figures, fork, workload, contender).PerTransfer
			if gas == 0 {
				continue
			}
			length := int(gas * barWidth / longest)
			c.linef(`<text x="%d" y="%d" text-anchor="end">%s</text>`+
				`<rect x="%d" y="%d" width="%d" height="%d" fill="%s"/><text x="%d" y="%[2]d">%[10]s</text>`,
				axis-6, y+10, contender, axis, y, length, rowHeight-3, colour(contender), axis+length+5, formatNumber(gas))
			y += rowHeight
		}
	}
}

const relayColour = "#0969da"

func colour(contender string) string {
	if isRelay(contender) || contender == Tab {
		return relayColour
	}
	if contender == BareCalls {
		return "#d0d7de"
	}
	return "#8c959f"
}
