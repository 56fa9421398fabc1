# Prometheus alert rules for `transferrelay serve`. They expect the scrape job to be named transferrelay.
groups:
  - name: transferrelay
    rules:
      - alert: TransferRelayDown
        expr: up{job="transferrelay"} == 0 or absent(up{job="transferrelay"})
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: The relayer {{ $labels.instance }} cannot be scraped.

      - alert: TransferRelayCannotSend
        expr: transferrelay_ready == 0 unless on (job, instance) transferrelay_paused == 1
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: The relayer {{ $labels.instance }} cannot send. Its /readyz says why.

      - alert: TransferRelayLeftPaused
        expr: transferrelay_paused == 1
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: Sending has been paused for an hour, and messages may expire.

      - alert: TransferRelayKeyStalled
        # The reason is dropped, so that the alert stays while one reason follows another.
        expr: max without (reason) (transferrelay_key_stalled) == 1
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Key {{ $labels.key }} cannot send.

      - alert: TransferRelayBalanceLow
        expr: transferrelay_key_balance_low == 1
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Key {{ $labels.key }} is low on funds for gas.

      - alert: TransferRelayTransactionsStuck
        expr: |
          sum without (key) (transferrelay_transactions_in_flight) > 0
          unless on (job) increase(transferrelay_transactions_included_total[5m]) > 0
        for: 10m
        labels: {severity: critical}
        annotations:
          summary: Transactions are in flight, and none has been confirmed for ten minutes.

      - alert: TransferRelayBudgetNearlyUsed
        expr: transferrelay_budget_used_ether > 0.8 * transferrelay_budget_ether
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Over 80% of the {{ $labels.budget }} budget was used in the last 24 hours.

      - alert: TransferRelayNewPayersRefused
        expr: transferrelay_new_payers_refused == 1
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: The budgets refuse new payers who have no API key.

      - alert: TransferRelayMessagesFailing
        expr: increase(transferrelay_messages_failed_total[30m]) > 10 + 0.05 * increase(transferrelay_messages_executed_total[30m])
        labels: {severity: warning}
        annotations:
          summary: Many messages fail on chain after passing their simulation, which wastes gas.

      - alert: TransferRelayWebhooksUndelivered
        expr: |
          transferrelay_webhooks_disabled == 1
          or (transferrelay_webhook_backlog > 0 unless on (job) increase(transferrelay_webhooks_total{result="delivered"}[5m]) > 0)
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: No webhook has been delivered for 15 minutes.
