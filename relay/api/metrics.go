package api

import (
	"context"
	"errors"
	"math/big"
	"net/http"
	"strconv"
	"time"

	"github.com/ethereum/go-ethereum/params"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/relay/api/wire"
	"github.com/transferrelay/transferrelay/relay/relayer"
)

const (
	metricPrefix  = "transferrelay_"
	scrapeTimeout = 5 * time.Second
)

// metrics counts what this process does, and serves that with the state of the journal and the keys.
type metrics struct {
	http.Handler
	events                                 map[relayer.EventKind]prometheus.Counter
	executed, payments, failed, gas, ether prometheus.Counter
	posts, requests, webhooks              *prometheus.CounterVec
	gasPerTransfer                         prometheus.Histogram
	latency                                *prometheus.HistogramVec
}

func newMetrics(s *Server) *metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}), state{s})
	factory := promauto.With(registry)
	counter := func(name, help string, labels ...string) *prometheus.CounterVec {
		return factory.NewCounterVec(prometheus.CounterOpts{Name: metricPrefix + name + "_total", Help: help}, labels)
	}
	plain := func(name, help string) prometheus.Counter { return counter(name, help).WithLabelValues() }
	return &metrics{
		Handler: promhttp.HandlerFor(registry, promhttp.HandlerOpts{MaxRequestsInFlight: 4}),
		events: map[relayer.EventKind]prometheus.Counter{
			relayer.Sent:     plain("transactions_sent", "Transactions sent, less replacements."),
			relayer.Included: plain("transactions_included", "Transactions that reached their confirmations."),
			relayer.Bumped:   plain("bumps", "Stuck transactions replaced by dearer ones."),
			relayer.Reorged:  plain("reorgs", "Transactions undone by a reorganisation."),
			relayer.Troubled: plain("troubles", "Hold-ups, such as a dry key or a node that is down. The log has the cause."),
		},
		executed: plain("messages_executed", "Messages executed by this process."),
		payments: plain("transfers", "Payments in those messages, fee lines included."),
		failed:   plain("messages_failed", "Messages that a transaction carried and did not execute."),
		gas:      plain("gas_used", "Gas used by included transactions."),
		ether:    plain("gas_cost_ether", "What that gas cost."),
		posts:    counter("messages_posted", "Messages posted, by the answer.", "status", "reason"),
		requests: counter("http_requests", "Requests answered.", "route", "code"),
		webhooks: counter("webhooks", "Attempts to deliver a webhook.", "result"),
		gasPerTransfer: factory.NewHistogram(prometheus.HistogramOpts{
			Name: metricPrefix + "gas_per_transfer", Help: "A transaction's gas over the payments that it executed.",
			Buckets: prometheus.ExponentialBuckets(5_000, 1.5, 12),
		}),
		latency: factory.NewHistogramVec(prometheus.HistogramOpts{
			Name: metricPrefix + "http_request_duration_seconds", Help: "Time to answer a request.",
		}, []string{"route"}),
	}
}

func (m *metrics) observe(event relayer.Event) {
	m.events[event.Kind].Inc()
	if event.Kind != relayer.Included {
		return
	}
	m.executed.Add(float64(event.Messages))
	m.payments.Add(float64(event.Payments))
	m.failed.Add(float64(event.Failed))
	m.gas.Add(float64(event.GasUsed))
	m.ether.Add(inEther(event.Fee))
	if event.Payments > 0 {
		m.gasPerTransfer.Observe(float64(event.GasUsed) / float64(event.Payments))
	}
}

func (m *metrics) request(route string, status int, took time.Duration) {
	if status/100 == 3 { // a redirect's route is the client's own path
		route = ""
	}
	m.requests.WithLabelValues(route, strconv.Itoa(status)).Inc()
	m.latency.WithLabelValues(route).Observe(took.Seconds())
}

// inEther is for graphs only, which have nothing but floats.
func inEther(wei *big.Int) float64 {
	amount, _ := wei.Float64()
	return amount / params.Ether
}

// state is the collector of the gauges, which it reads at each scrape. One that cannot be read is left out, so that it
// never shows a stale value.
type state struct{ *Server }

func (state) Describe(chan<- *prometheus.Desc) {}

func (s state) Collect(out chan<- prometheus.Metric) {
	ctx, cancel := context.WithTimeout(context.Background(), scrapeTimeout)
	defer cancel()
	var failures error
	ok := func(err error) bool {
		failures = errors.Join(failures, err)
		return err == nil
	}
	gauge := func(name, help string, value float64, labels prometheus.Labels) {
		out <- prometheus.MustNewConstMetric(prometheus.NewDesc(metricPrefix+name, help, nil, labels), prometheus.GaugeValue, value)
	}

	if depth, oldest, err := s.journal.Depth(ctx); ok(err) {
		var age time.Duration
		if !oldest.IsZero() {
			age = time.Since(oldest)
		}
		gauge("queue_depth", "Messages that are queued or submitted.", float64(depth), nil)
		gauge("queue_oldest_age_seconds", "How long ago the oldest queued message was admitted.", age.Seconds(), nil)
	}
	ether := func(name, help string, wei wire.Number, labels prometheus.Labels) {
		if amount, known := new(big.Int).SetString(string(wei), 10); known {
			gauge(name, help, inEther(amount), labels)
		}
	}
	flag := func(name, help string, set bool, labels prometheus.Labels) {
		gauge(name, help, lo.Ternary(set, 1.0, 0), labels)
	}
	if budgets, err := s.readBudgets(ctx); ok(err) {
		for _, budget := range budgets {
			ether("budget_used_ether", "Spent in the last 24 hours.", budget.Used, prometheus.Labels{"budget": budget.Name})
			ether("budget_ether", "The most that may be spent in 24 hours.", budget.Limit, prometheus.Labels{"budget": budget.Name})
		}
	}
	if customers, err := s.readCustomers(ctx); ok(err) {
		for _, usage := range customers {
			labels := prometheus.Labels{"customer": usage.Customer}
			ether("customer_spent_ether", "A customer's gas in the last 24 hours.", usage.Spent, labels)
			ether("customer_budget_ether", "The most that it may cost.", usage.Budget, labels)
		}
	}
	if s.webhooks != nil {
		if hooks, err := s.webhooks.state(ctx); ok(err) {
			gauge("webhook_backlog", "Changes that no webhook has delivered yet.", float64(hooks.Backlog), nil)
			flag("webhooks_disabled", "1 if the receiver has answered 410 Gone.", hooks.Disabled, nil)
		}
	}
	if states, err := s.readKeys(ctx, 0); ok(err) {
		if ok(states.nodeErr) {
			if refused, err := s.newPayersRefused(ctx); ok(err) {
				flag("new_payers_refused", "1 if the budgets refuse new anonymous payers.", refused != nil, nil)
			}
		}
		flag("paused", "1 if an admin has paused sending.", states.paused, nil)
		for _, key := range states.keys {
			labels := prometheus.Labels{"key": key.Address}
			ether("key_balance_ether", "What a sender key holds.", key.Balance, labels)
			if key.Balance != "" {
				flag("key_balance_low", "1 if a sender key's balance is low.", key.LowBalance, labels)
			}
			gauge("transactions_in_flight", "A sender key's transactions that wait for a block.", float64(len(key.InFlight)), labels)
			flag("key_stalled", "1 if a sender key cannot send.", key.Stall != nil,
				prometheus.Labels{"key": key.Address, "reason": lo.FromPtr(key.Stall).ReasonCode})
		}
	}
	flag("ready", "1 if this instance can send, as /readyz has it.", s.notReady(ctx) == nil, nil)
	if failures != nil {
		s.log.WarnContext(ctx, "some metrics could not be read", "cause", failures)
	}
}
