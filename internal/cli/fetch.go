package cli

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"net/http"
	"os"
	"strings"
	"time"

	"github.com/samber/lo"
	"github.com/spf13/cobra"

	"github.com/transferrelay/transferrelay/internal/amount"
	"github.com/transferrelay/transferrelay/internal/payer"
	"github.com/transferrelay/transferrelay/internal/printable"
	"github.com/transferrelay/transferrelay/internal/waiting"
	"github.com/transferrelay/transferrelay/internal/x402"
	"github.com/transferrelay/transferrelay/relay"
)

type fetchFlags struct {
	token, maxPrice, budget string
	method, data            string
	maxTime                 string
	headers                 []string
}

func (a *app) fetchCommand() *cobra.Command {
	var f fetchFlags
	cmd := &cobra.Command{
		Use:   "fetch URL… --token TOKEN --max-price AMOUNT",
		Short: "Fetch URLs, paying for those that charge",
		Long: `Gets each URL in turn, and writes its body to standard output. If a server answers 402, it pays with
x402: on a tab if the server gives credit. It signs only for --token, within --max-price and --budget,
and never after a redirect to another host. It exits 1 unless every URL is served.`,
		Example: `  transferrelay fetch https://api.example/weather --token $TOKEN --max-price 0.01
  transferrelay fetch https://api.example/ask -d @question.json -H 'Content-Type: application/json' --token $TOKEN --max-price 0.05`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, urls []string) error { return a.fetch(cmd.Context(), &f, urls) },
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&f.token, "token", "", "the `token` to pay in, by address or by its name in the config file")
	flags.StringVar(&f.maxPrice, "max-price", "", "the largest `amount` to pay for one request")
	flags.StringVar(&f.budget, "budget", "", "the largest `amount` to pay in all (default: --max-price for each URL)")
	flags.StringVarP(&f.method, "request", "X", "", "the request's `method` (default: GET, or POST with --data)")
	flags.StringArrayVarP(&f.headers, "header", "H", nil, "send this `'NAME: VALUE'`; repeat it for more")
	flags.StringVarP(&f.data, "data", "d", "", "send this `text` as the body, or with @FILE a file's contents")
	flags.StringVarP(&f.maxTime, "max-time", "m", "5m", "the longest `time` for each URL, in seconds or as in 2m; 0 for no limit")
	requireFlags(cmd, "token", "max-price")
	return cmd
}

func (a *app) fetch(ctx context.Context, f *fetchFlags, urls []string) error {
	requests, err := f.requests(ctx, urls)
	if err != nil {
		return err
	}
	limit, err := f.timeLimit()
	if err != nil {
		return err
	}
	config, err := a.payerConfig(ctx, f, len(urls))
	if err != nil {
		return err
	}
	config.Warn = func(sentence string) { a.notef("%s", printable.Text(sentence)) }
	transport, err := payer.New(ctx, config)
	if err != nil {
		return err
	}
	client := &http.Client{Transport: transport, CheckRedirect: a.noteRedirect}
	missed := false
	for _, request := range requests {
		err := a.fetchWithin(limit, client, request)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err != nil {
			missed = true
			a.notef("transferrelay: %s: %s", request.URL.Redacted(), printable.Text(err.Error()))
		}
		if errors.Is(err, payer.ErrTakenAndRefused) {
			a.notef("Stopped, so that no further payment is lost.")
			break
		}
	}
	if spent := transport.Spent(); spent != amount.Zero {
		a.notef("Signed for %s, of a budget of %s.", config.Token.Format(spent.Int()), config.Token.Format(config.Budget.Int()))
	}
	if missed {
		return errIncomplete
	}
	return nil
}

// maxRedirects is net/http's default.
const maxRedirects = 10

// noteRedirect says when a redirect was paid for, so that a failure of its target does not look like one of the request.
func (a *app) noteRedirect(next *http.Request, via []*http.Request) error {
	if settlement, _ := x402.Decode[x402.Settlement](next.Response.Header.Get(x402.HeaderResponse)); settlement.Success {
		paid := via[len(via)-1]
		a.notef("%s %s was served and paid for. Its answer is a redirect to %s, which is another request.",
			paid.Method, paid.URL.Redacted(), printable.Text(next.URL.Redacted()))
	}
	if len(via) >= maxRedirects {
		return fmt.Errorf("stopped after %d redirects", maxRedirects)
	}
	return nil
}

func (f *fetchFlags) timeLimit() (time.Duration, error) {
	limit, err := time.ParseDuration(f.maxTime)
	if err != nil {
		limit, err = time.ParseDuration(f.maxTime + "s") // as curl takes it
	}
	if err != nil || limit < 0 {
		return 0, usagef("--max-time takes seconds, or a time such as 2m, not %.40q", f.maxTime)
	}
	return cmp.Or(limit, math.MaxInt64), nil // zero means no limit
}

// requests returns the request for each URL, so that a fault in any is found before one is paid for.
func (f *fetchFlags) requests(ctx context.Context, urls []string) (_ []*http.Request, err error) {
	body := []byte(f.data)
	if file, named := strings.CutPrefix(f.data, "@"); named {
		if body, err = os.ReadFile(file); err != nil {
			return nil, inFlag("data", err)
		}
	}
	header := http.Header{}
	for _, line := range f.headers {
		name, value, found := strings.Cut(line, ":")
		if !found {
			return nil, usagef("--header takes 'NAME: VALUE'")
		}
		header.Add(name, strings.TrimSpace(value))
	}
	if f.data != "" && header.Get("Content-Type") == "" {
		header.Set("Content-Type", "application/x-www-form-urlencoded") // as curl does
	}
	method := cmp.Or(f.method, lo.Ternary(f.data == "", http.MethodGet, http.MethodPost))
	return lo.MapErr(urls, func(url string, i int) (*http.Request, error) {
		request, err := http.NewRequestWithContext(ctx, method, url, bytes.NewReader(body))
		if err != nil {
			return nil, usagef("URL %d: %w", i+1, err)
		}
		if request.URL.Host == "" || request.URL.Scheme != "http" && request.URL.Scheme != "https" {
			return nil, usagef("URL %d must start with http:// or https:// and a host", i+1)
		}
		request.Header = header
		request.Host = cmp.Or(header.Get("Host"), request.Host)
		return request, nil
	})
}

func (a *app) payerConfig(ctx context.Context, f *fetchFlags, urls int) (config payer.Config, err error) {
	address, err := a.tokenAddress(f.token)
	if err != nil {
		return config, err
	}
	if config.Node, err = a.node(ctx); err != nil {
		return config, err
	}
	if config.Token, err = payer.ReadToken(ctx, config.Node, address); errors.Is(err, relay.ErrNotToken) {
		return config, inFlag("token", err)
	} else if err != nil {
		return config, err
	}
	maxPrice, err := relay.ParseAmount(f.maxPrice, config.Token.Decimals)
	if err != nil {
		return config, inFlag("max-price", err)
	}
	config.MaxPrice = amount.Amount(maxPrice)
	config.Budget = config.MaxPrice.Times(uint64(urls))
	if f.budget != "" {
		budget, err := relay.ParseAmount(f.budget, config.Token.Decimals)
		if err != nil {
			return config, inFlag("budget", err)
		}
		config.Budget = amount.Amount(budget)
	}
	if config.Signer, err = a.signer(ctx); err != nil {
		return config, err
	}
	config.DB, err = a.database(ctx)
	return config, err
}

// fetched is one URL's answer, for --json.
type fetched struct {
	URL     string           `json:"url"`
	Status  int              `json:"status"`
	Body    string           `json:"body"`
	Payment *x402.Settlement `json:"payment,omitempty"`
}

func (a *app) fetchWithin(limit time.Duration, client *http.Client, request *http.Request) error {
	ctx, cancel := context.WithTimeout(request.Context(), limit)
	defer cancel()
	err := a.fetchOne(client, request.WithContext(ctx))
	if err != nil && ctx.Err() != nil {
		return fmt.Errorf("not served within %s, which --max-time sets: %w", limit, err)
	}
	return err
}

func (a *app) fetchOne(client *http.Client, request *http.Request) error {
	response, err := client.Do(request)
	if err != nil {
		return cmp.Or(errors.Unwrap(err), err) // without the URL, which the caller adds
	}
	defer response.Body.Close()
	reason, message := payer.Refusal(response)
	var payment *x402.Settlement
	if settlement, err := x402.Decode[x402.Settlement](response.Header.Get(x402.HeaderResponse)); err == nil {
		payment = &settlement
	}
	defer waiting.For(request.Context(), "for the rest of the response from %s", request.URL.Host)()
	var body strings.Builder
	switch {
	case a.json:
		_, err = io.Copy(&body, response.Body)
	case reason == "": // the body of a refusal is not what the user asked for
		_, err = io.Copy(a.stdout, response.Body)
	}
	if err != nil {
		if payment != nil && payment.Success {
			return fmt.Errorf("the response was paid for, and is cut short: %w", err)
		}
		return fmt.Errorf("the response is cut short: %w", err)
	}
	if a.json {
		result := fetched{URL: request.URL.Redacted(), Status: response.StatusCode, Body: body.String(), Payment: payment}
		if err := a.printJSON(result); err != nil {
			return err
		}
	}
	switch {
	case reason != "":
		return fmt.Errorf("the server refused the payment: %.300s", strings.Join(lo.Compact([]string{reason, message}), ": "))
	case response.StatusCode >= http.StatusBadRequest:
		return fmt.Errorf("the server answered %d %s", response.StatusCode, http.StatusText(response.StatusCode))
	}
	return nil
}
