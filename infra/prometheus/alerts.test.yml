# promtool test rules alerts.test.yml. Each alert is seen quiet in a healthy shop or through a blip, and then firing.
rule_files:
  - alerts.yml
evaluation_interval: 15s

tests:
  - name: one instance's finding is enough
    interval: 15s
    input_series:
      - series: 'stockade_audit_findings{job="inventory-service", instance="1"}'
        values: 0x20 1x20 0x20
      - series: 'stockade_audit_findings{job="inventory-service", instance="2"}'
        values: 0x60
    alert_rule_test:
      - { eval_time: 4m, alertname: StockadeAuditFindings, exp_alerts: [] }
      - eval_time: 7m
        alertname: StockadeAuditFindings
        exp_alerts:
          - exp_labels: { severity: critical, job: inventory-service }
            exp_annotations:
              summary: The audit in inventory-service found records that disagree.
              runbook: docs/alerts.md#stockadeauditfindings
      - { eval_time: 12m, alertname: StockadeAuditFindings, exp_alerts: [] }

  - name: a service is down when its last instance is, or has no target
    interval: 15s
    input_series:
      - series: 'up{job="gateway"}'
        values: 1x60
      - series: 'up{job="cart-service"}'
        values: 1x20 stale
      - series: 'up{job="order-service"}'
        values: 1x4 0 0 1x54
      - series: 'up{job="inventory-service", instance="1"}'
        values: 0x60
      - series: 'up{job="inventory-service", instance="2"}'
        values: 1x20 0x40
    alert_rule_test:
      - { eval_time: 90s, alertname: StockadeServiceDown, exp_alerts: [] }
      - { eval_time: 4m, alertname: StockadeServiceDown, exp_alerts: [] }
      - eval_time: 7m
        alertname: StockadeServiceDown
        exp_alerts:
          - exp_labels: { severity: critical, job: cart-service }
            exp_annotations:
              summary: No instance of cart-service answers.
              runbook: docs/alerts.md#stockadeservicedown
          - exp_labels: { severity: critical, job: inventory-service }
            exp_annotations:
              summary: No instance of inventory-service answers.
              runbook: docs/alerts.md#stockadeservicedown

  - name: refusals are no errors, and probes hide none
    interval: 15s
    input_series:
      - series: 'http_server_requests_seconds_count{job="order-service", uri="/api/orders", status="409"}'
        values: 0+100x60
      - series: 'http_server_requests_seconds_count{job="order-service", uri="/api/orders", status="503"}'
        values: 0+1x20 30+10x40
      - series: 'http_server_requests_seconds_count{job="order-service", uri="/readyz", status="200"}'
        values: 0+1000x60
    alert_rule_test:
      - { eval_time: 5m, alertname: StockadeHighErrorRate, exp_alerts: [] }
      - eval_time: 10m
        alertname: StockadeHighErrorRate
        exp_alerts:
          - exp_labels: { severity: critical, job: order-service }
            exp_annotations:
              summary: order-service answers more than 5% of requests with a 5xx.
              runbook: docs/alerts.md#stockadehigherrorrate

  - name: expiry that stays behind
    interval: 15s
    input_series:
      - series: 'stockade_expiry_lag_seconds{job="inventory-service"}'
        values: 1x4 30 1x14 15+15x20
    alert_rule_test:
      - { eval_time: 75s, alertname: StockadeExpiryLate, exp_alerts: [] }
      - { eval_time: 4m, alertname: StockadeExpiryLate, exp_alerts: [] }
      - eval_time: 7m
        alertname: StockadeExpiryLate
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              summary: Unpaid holds go back on sale more than 10 s late.
              runbook: docs/alerts.md#stockadeexpirylate

  - name: a failover passes, an outage does not
    interval: 15s
    input_series:
      - series: 'stockade_batches_without_redis_total{job="inventory-service", cause="outage"}'
        values: 0x4 50x16 60+10x20
      - series: 'stockade_batches_without_redis_total{job="inventory-service", cause="lock_timeout"}'
        values: 0x42
    alert_rule_test:
      - { eval_time: 105s, alertname: StockadeSellingWithoutRedis, exp_alerts: [] }
      - { eval_time: 4m, alertname: StockadeSellingWithoutRedis, exp_alerts: [] }
      - eval_time: 9m
        alertname: StockadeSellingWithoutRedis
        exp_alerts:
          - exp_labels: { severity: warning, cause: outage }
            exp_annotations:
              summary: Orders go straight to the ledger (outage).
              runbook: docs/alerts.md#stockadesellingwithoutredis

  - name: the first lost lock shows
    interval: 15s
    input_series:
      - series: 'distributed_lock_lost_total{job="inventory-service", name="stock"}'
        values: 0x20 1x40
    alert_rule_test:
      - { eval_time: 4m, alertname: StockadeLockLost, exp_alerts: [] }
      - eval_time: 6m
        alertname: StockadeLockLost
        exp_alerts:
          - exp_labels: { severity: warning, name: stock }
            exp_annotations:
              summary: A holder of the stock lock outlived it.
              runbook: docs/alerts.md#stockadelocklost
      - { eval_time: 12m, alertname: StockadeLockLost, exp_alerts: [] }

  - name: a tenth of the waits turn slow
    interval: 15s
    input_series:
      - series: 'distributed_lock_wait_seconds_bucket{job="inventory-service", name="stock", outcome="acquired", le="0.25"}'
        values: 0+100x20 2090+90x40
      - series: 'distributed_lock_wait_seconds_bucket{job="inventory-service", name="stock", outcome="acquired", le="0.5"}'
        values: 0+100x61
      - series: 'distributed_lock_wait_seconds_bucket{job="inventory-service", name="stock", outcome="acquired", le="+Inf"}'
        values: 0+100x61
    alert_rule_test:
      - { eval_time: 5m, alertname: StockadeSlowLockWaits, exp_alerts: [] }
      - eval_time: 11m
        alertname: StockadeSlowLockWaits
        exp_alerts:
          - exp_labels: { severity: warning, name: stock }
            exp_annotations:
              summary: One in a hundred waits for the stock lock takes over 250 ms.
              runbook: docs/alerts.md#stockadeslowlockwaits

  - name: a busy receiver keeps up, and then stops
    interval: 15s
    input_series:
      - series: 'stockade_webhooks_pending'
        values: 20x120
      - series: 'stockade_webhooks_total{outcome="delivered"}'
        values: 0+1500x60 90000x60
    alert_rule_test:
      - { eval_time: 15m, alertname: StockadeWebhooksBehind, exp_alerts: [] }
      - eval_time: 29m
        alertname: StockadeWebhooksBehind
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              summary: For ten minutes, a webhook's receiver has not kept up with order events.
              runbook: docs/alerts.md#stockadewebhooksbehind

  - name: failed attempts, and then one given up
    interval: 15s
    input_series:
      - series: 'stockade_webhooks_total{outcome="failed"}'
        values: 0+1x40
      - series: 'stockade_webhooks_total{outcome="abandoned"}'
        values: 0x20 1x20
    alert_rule_test:
      - { eval_time: 4m, alertname: StockadeWebhooksAbandoned, exp_alerts: [] }
      - eval_time: 6m
        alertname: StockadeWebhooksAbandoned
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations:
              summary: Some order events were given up, after a day of attempts to send them.
              runbook: docs/alerts.md#stockadewebhooksabandoned

  - name: an address goes while events wait for it
    interval: 15s
    input_series:
      - series: 'stockade_webhooks_unaddressed'
        values: 0x8 3x20
    alert_rule_test:
      - { eval_time: 2m, alertname: StockadeWebhooksUnaddressed, exp_alerts: [] }
      - eval_time: 4m
        alertname: StockadeWebhooksUnaddressed
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations:
              summary: Order events wait for a webhook address that is no longer in the settings.
              runbook: docs/alerts.md#stockadewebhooksunaddressed

  - name: the payment provider is away
    interval: 1m
    input_series:
      - series: stockade_provider_lag_seconds
        values: 0+60x15
    alert_rule_test:
      - { eval_time: 4m, alertname: StockadeProviderBehind, exp_alerts: [] }
      - eval_time: 7m
        alertname: StockadeProviderBehind
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations:
              summary: A payment or a refund has waited five minutes for the payment provider.
              runbook: docs/alerts.md#stockadeproviderbehind

  - name: the mail server is away
    interval: 1m
    input_series:
      - series: stockade_mail_lag_seconds
        values: 0+60x15
    alert_rule_test:
      - { eval_time: 4m, alertname: StockadeMailBehind, exp_alerts: [] }
      - eval_time: 12m
        alertname: StockadeMailBehind
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations:
              summary: Mail has waited ten minutes for the mail server.
              runbook: docs/alerts.md#stockademailbehind

  - name: one gateway's list grows old
    interval: 15s
    input_series:
      - series: 'stockade_access_list_age_seconds{instance="1"}'
        values: 1x4 9 1x14 15+15x20
      - series: 'stockade_access_list_age_seconds{instance="2"}'
        values: 1x40
    alert_rule_test:
      - { eval_time: 75s, alertname: StockadeKeysRefused, exp_alerts: [] }
      - { eval_time: 4m, alertname: StockadeKeysRefused, exp_alerts: [] }
      - eval_time: 7m
        alertname: StockadeKeysRefused
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations:
              summary: A gateway cannot read the list of keys, and so refuses them.
              runbook: docs/alerts.md#stockadekeysrefused
