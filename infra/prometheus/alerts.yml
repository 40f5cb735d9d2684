# Read by Compose's Prometheus and by the Helm chart. docs/alerts.md has a runbook entry for each alert.
groups:
  - name: stockade
    rules:
      - alert: StockadeAuditFindings
        expr: max by (job) (stockade_audit_findings) > 0
        for: 1m
        labels:
          severity: critical
        annotations:
          summary: "The audit in {{ $labels.job }} found records that disagree."
          runbook: docs/alerts.md#stockadeauditfindings

      - alert: StockadeServiceDown
        # The absent() terms are for Kubernetes, where a service with no pod has no target either.
        expr: |
          max by (job) (up{job=~"gateway|cart-service|order-service|inventory-service"}) == 0
            or absent(up{job="gateway"})
            or absent(up{job="cart-service"})
            or absent(up{job="order-service"})
            or absent(up{job="inventory-service"})
        for: 1m
        labels:
          severity: critical
        annotations:
          summary: "No instance of {{ $labels.job }} answers."
          runbook: docs/alerts.md#stockadeservicedown

      - alert: StockadeHighErrorRate
        # Probes and scrapes are left out, so that they do not water down a quiet shop's errors.
        expr: |
          sum by (job) (rate(http_server_requests_seconds_count{job=~"gateway|cart-service|order-service|inventory-service", uri!~"/actuator.*|/readyz|/livez", status=~"5.."}[2m]))
            /
          sum by (job) (rate(http_server_requests_seconds_count{job=~"gateway|cart-service|order-service|inventory-service", uri!~"/actuator.*|/readyz|/livez"}[2m]))
            > 0.05
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.job }} answers more than 5% of requests with a 5xx."
          runbook: docs/alerts.md#stockadehigherrorrate

      - alert: StockadeExpiryLate
        expr: max(stockade_expiry_lag_seconds) > 10
        for: 1m
        labels:
          severity: warning
        annotations:
          summary: Unpaid holds go back on sale more than 10 s late.
          runbook: docs/alerts.md#stockadeexpirylate

      - alert: StockadeSellingWithoutRedis
        expr: sum by (cause) (rate(stockade_batches_without_redis_total[1m])) > 0
        for: 2m
        labels:
          severity: warning
        annotations:
          summary: "Orders go straight to the ledger ({{ $labels.cause }})."
          runbook: docs/alerts.md#stockadesellingwithoutredis

      - alert: StockadeLockLost
        expr: sum by (name) (increase(distributed_lock_lost_total{job="inventory-service"}[5m])) > 0
        labels:
          severity: warning
        annotations:
          summary: "A holder of the {{ $labels.name }} lock outlived it."
          runbook: docs/alerts.md#stockadelocklost

      - alert: StockadeSlowLockWaits
        expr: |
          histogram_quantile(0.99, sum by (name, le) (rate(distributed_lock_wait_seconds_bucket{job="inventory-service"}[2m]))) > 0.25
        for: 3m
        labels:
          severity: warning
        annotations:
          summary: "One in a hundred waits for the {{ $labels.name }} lock takes over 250 ms."
          runbook: docs/alerts.md#stockadeslowlockwaits

      - alert: StockadeWebhooksBehind
        # Retries thin out to hours apart, so this looks at what waits and not at failures.
        # In a busy sale some always wait, but fewer than a few seconds' deliveries.
        expr: max(stockade_webhooks_pending) > 10 * sum(rate(stockade_webhooks_total{outcome="delivered"}[2m]))
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: For ten minutes, a webhook's receiver has not kept up with order events.
          runbook: docs/alerts.md#stockadewebhooksbehind

      - alert: StockadeWebhooksAbandoned
        expr: sum(increase(stockade_webhooks_total{outcome="abandoned"}[1h])) > 0
        labels:
          severity: critical
        annotations:
          summary: Some order events were given up, after a day of attempts to send them.
          runbook: docs/alerts.md#stockadewebhooksabandoned

      - alert: StockadeWebhooksUnaddressed
        expr: max(stockade_webhooks_unaddressed) > 0
        for: 1m
        labels:
          severity: critical
        annotations:
          summary: Order events wait for a webhook address that is no longer in the settings.
          runbook: docs/alerts.md#stockadewebhooksunaddressed

      - alert: StockadeProviderBehind
        # A thousand winners wait about two minutes. At ten, their holds are no longer kept.
        expr: max(stockade_provider_lag_seconds) > 300
        labels:
          severity: critical
        annotations:
          summary: A payment or a refund has waited five minutes for the payment provider.
          runbook: docs/alerts.md#stockadeproviderbehind

      - alert: StockadeMailBehind
        expr: max(stockade_mail_lag_seconds) > 600
        labels:
          severity: critical
        annotations:
          summary: Mail has waited ten minutes for the mail server.
          runbook: docs/alerts.md#stockademailbehind

      - alert: StockadeKeysRefused
        expr: max(stockade_access_list_age_seconds) > 4
        for: 1m
        labels:
          severity: critical
        annotations:
          summary: A gateway cannot read the list of keys, and so refuses them.
          runbook: docs/alerts.md#stockadekeysrefused
