# Run with: promtool test rules deploy/alerts_test.yaml
rule_files: [alerts.yaml]
tests:
  - name: a busy, healthy relayer raises nothing
    interval: 1m
    input_series:
      - {series: 'up{job="transferrelay",instance="a"}', values: 1x70}
      - {series: 'transferrelay_ready{job="transferrelay",instance="a"}', values: 1x70}
      - {series: 'transferrelay_paused{job="transferrelay",instance="a"}', values: 0x70}
      - {series: 'transferrelay_key_stalled{job="transferrelay",instance="a",key="k"}', values: 0x70}
      - {series: 'transferrelay_key_balance_low{job="transferrelay",instance="a",key="k"}', values: 0x70}
      - {series: 'transferrelay_transactions_in_flight{job="transferrelay",instance="a",key="k"}', values: 2x70}
      - {series: 'transferrelay_transactions_included_total{job="transferrelay",instance="a"}', values: 0+5x70}
      - {series: 'transferrelay_budget_used_ether{job="transferrelay",instance="a",budget="overall"}', values: 7x70}
      - {series: 'transferrelay_budget_ether{job="transferrelay",instance="a",budget="overall"}', values: 10x70}
      - {series: 'transferrelay_new_payers_refused{job="transferrelay",instance="a"}', values: 0x70}
      - {series: 'transferrelay_messages_failed_total{job="transferrelay",instance="a"}', values: 0+1x70}
      - {series: 'transferrelay_messages_executed_total{job="transferrelay",instance="a"}', values: 0+100x70}
      - {series: 'transferrelay_webhook_backlog{job="transferrelay",instance="a"}', values: 3x70}
      - {series: 'transferrelay_webhooks_total{job="transferrelay",instance="a",result="delivered"}', values: 0+100x70}
    promql_expr_test:
      - {expr: ALERTS, eval_time: 70m, exp_samples: []}

  - name: each trouble raises its alert
    interval: 1m
    input_series:
      - {series: 'up{job="transferrelay",instance="down"}', values: 0x70}
      - {series: 'transferrelay_ready{job="transferrelay",instance="paused"}', values: 0x70}
      - {series: 'transferrelay_paused{job="transferrelay",instance="paused"}', values: 1x70}
      - {series: 'transferrelay_ready{job="transferrelay",instance="a"}', values: 0x70}
      - {series: 'transferrelay_key_stalled{job="transferrelay",instance="a",key="k",reason="key_unfunded"}', values: 1x70}
      - {series: 'transferrelay_key_balance_low{job="transferrelay",instance="a",key="k"}', values: 1x70}
      - {series: 'transferrelay_transactions_in_flight{job="transferrelay",instance="a",key="k"}', values: 2x70}
      - {series: 'transferrelay_transactions_included_total{job="transferrelay",instance="a"}', values: 5x70}
      - {series: 'transferrelay_budget_used_ether{job="transferrelay",instance="a",budget="overall"}', values: 9x70}
      - {series: 'transferrelay_budget_ether{job="transferrelay",instance="a",budget="overall"}', values: 10x70}
      - {series: 'transferrelay_new_payers_refused{job="transferrelay",instance="a"}', values: 1x70}
      - {series: 'transferrelay_messages_failed_total{job="transferrelay",instance="a"}', values: 0+10x70}
      - {series: 'transferrelay_messages_executed_total{job="transferrelay",instance="a"}', values: 0+100x70}
      - {series: 'transferrelay_webhook_backlog{job="transferrelay",instance="a"}', values: 3x70}
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 70m
        exp_samples:
          - {labels: '{alertname="TransferRelayDown"}', value: 1}
          - {labels: '{alertname="TransferRelayCannotSend"}', value: 1}
          - {labels: '{alertname="TransferRelayLeftPaused"}', value: 1}
          - {labels: '{alertname="TransferRelayKeyStalled"}', value: 1}
          - {labels: '{alertname="TransferRelayBalanceLow"}', value: 1}
          - {labels: '{alertname="TransferRelayTransactionsStuck"}', value: 1}
          - {labels: '{alertname="TransferRelayBudgetNearlyUsed"}', value: 1}
          - {labels: '{alertname="TransferRelayNewPayersRefused"}', value: 1}
          - {labels: '{alertname="TransferRelayMessagesFailing"}', value: 1}
          - {labels: '{alertname="TransferRelayWebhooksUndelivered"}', value: 1}
