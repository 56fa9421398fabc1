package gasbench_test

import (
	"context"
	"encoding/xml"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/gasbench"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/devnet"
)

func small(submit func(context.Context, string, []*relay.Signed) error) gasbench.Options {
	return gasbench.Options{Sections: []gasbench.Section{gasbench.Workloads}, Variants: []*relay.Variant{relay.Shared}, Size: 1, Submit: submit}
}

func TestReportRenders(t *testing.T) {
	report, err := gasbench.Measure(t.Context(), small(nil))
	require.NoError(t, err)
	require.Contains(t, report.Text(), "Amsterdam: gas per transfer, in batches of 1\n┌")
	require.Contains(t, report.Markdown(), "### Osaka: gas per transfer, in batches of 1\n\n|  | shared | bare calls |\n")

	chart, err := report.Chart()
	require.NoError(t, err)
	var svg struct {
		Rects []struct{} `xml:"rect"`
	}
	require.NoError(t, xml.Unmarshal(chart, &svg))
	require.Len(t, svg.Rects, 1+len(report.Workloads), "the background, and a bar for each figure")

	_, err = new(gasbench.Report).Chart()
	require.Error(t, err)
}

func TestUnpaidWorkloadGivesNoFigure(t *testing.T) {
	_, err := gasbench.Measure(t.Context(), small(func(context.Context, string, []*relay.Signed) error { return nil }))
	require.ErrorContains(t, err, "are off by 1300000")
}

func TestBadOptionsAreRefused(t *testing.T) {
	race := []gasbench.Section{gasbench.Race}
	for want, options := range map[string]gasbench.Options{
		`unknown section "all"`:       {Sections: []gasbench.Section{"all"}},
		`unknown fork "london"`:       {Forks: []devnet.Fork{"london"}},
		"1 to 500 transfers, not 501": {Size: 501},
		"at most 100 transfers":       {Sections: race, Size: 101},
		"npm ci":                      {Sections: race, NodeModules: t.TempDir()},
	} {
		_, err := gasbench.Measure(t.Context(), options)
		require.ErrorContains(t, err, want)
	}
}
