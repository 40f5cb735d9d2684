{{/* Takes (list VARIABLE SECRET KEY). */}}
{{- define "stockade.secretVariable" -}}
- name: {{ index . 0 }}
  valueFrom:
    secretKeyRef: { name: {{ index . 1 | quote }}, key: {{ index . 2 }} }
{{- end }}

{{/* Takes (list POSTGRES_VALUES USERNAME PASSWORD_KEY). */}}
{{- define "stockade.postgresEnvironment" -}}
- { name: SPRING_DATASOURCE_URL, value: {{ (first .).url | quote }} }
- { name: SPRING_DATASOURCE_USERNAME, value: {{ index . 1 | quote }} }
{{ include "stockade.secretVariable" (list "SPRING_DATASOURCE_PASSWORD" (first .).existingSecret (last .)) }}
{{- end }}

{{- define "stockade.redisEnvironment" -}}
{{ include "stockade.secretVariable" (list "SPRING_DATA_REDIS_PASSWORD" .existingSecret "password") }}
{{- with .username }}
- { name: SPRING_DATA_REDIS_USERNAME, value: {{ quote . }} }
{{- end }}
{{- if eq .topology "single" }}
- { name: SPRING_DATA_REDIS_HOST, value: {{ first .nodes | splitList ":" | first | quote }} }
- { name: SPRING_DATA_REDIS_PORT, value: {{ first .nodes | splitList ":" | last | quote }} }
{{- else if eq .topology "sentinel" }}
- { name: SPRING_DATA_REDIS_SENTINEL_MASTER, value: {{ quote .sentinelMaster }} }
- { name: SPRING_DATA_REDIS_SENTINEL_NODES, value: {{ join "," .nodes | quote }} }
- name: SPRING_DATA_REDIS_SENTINEL_PASSWORD
  valueFrom:
    secretKeyRef: { name: {{ quote .existingSecret }}, key: sentinel-password, optional: true }
{{- else }}
- { name: SPRING_DATA_REDIS_CLUSTER_NODES, value: {{ join "," .nodes | quote }} }
{{- end }}
- { name: SPRING_DATA_REDIS_SSL_ENABLED, value: {{ quote .tls }} }
{{- if .caSecret }}
- { name: SPRING_DATA_REDIS_SSL_BUNDLE, value: redis }
- { name: SPRING_SSL_BUNDLE_PEM_REDIS_TRUSTSTORE_CERTIFICATE, value: "file:/etc/stockade/redis/ca.crt" }
{{- end }}
{{- end }}

{{- define "stockade.gatewayOptions" -}}
{{- range $variable, $value := dict
  "SIGN_IN_URL" .gateway.signInUrl
  "PAYMENT_PAGE_URL" .gateway.paymentPageUrl
  "CORS_ORIGINS" (join "," .gateway.corsOrigins)
  "TRUSTED_PROXIES" (join "," .gateway.trustedProxies)
  "OIDC_ISSUER" .oidc.issuer
  "OIDC_CLIENT_ID" .oidc.clientId
  "OIDC_AUDIENCE" .oidc.audience
  "OIDC_BUYER_CLAIM" .oidc.buyerClaim
  "OIDC_SCOPES" (join "," .oidc.scopes) }}
{{- if $value }}
- { name: STOCKADE_{{ $variable }}, value: {{ quote $value }} }
{{- end }}
{{- end }}
{{- with .oidc.existingSecret }}
{{ include "stockade.secretVariable" (list "STOCKADE_OIDC_CLIENT_SECRET" . "client-secret") }}
{{- end }}
{{- end }}

{{/* Takes (list ROOT SERVICE). A service gets only the secrets that it uses. */}}
{{- define "stockade.environment" -}}
{{- $root := first . }}
{{- $name := last . }}
{{- $values := $root.Values }}
{{- $tokens := $values.tokens.existingSecret -}}
- { name: STOCKADE_SANDBOX, value: {{ quote $values.sandbox }} }
{{- range list "cart" "order" "inventory" }}
- { name: STOCKADE_SERVICES_{{ upper . }}, value: "http://{{ include "stockade.host" (list $root (print . "-service")) }}:8080" }
{{- end }}
{{ include "stockade.secretVariable" (list "STOCKADE_INTERNAL_TOKEN" $tokens "internal-token") }}
{{- if eq $name "gateway" }}
{{ include "stockade.secretVariable" (list "STOCKADE_OPERATOR_TOKEN" $tokens "operator-token") }}
{{ include "stockade.secretVariable" (list "STOCKADE_TOKEN_SECRET" $tokens "token-secret") }}
{{- include "stockade.gatewayOptions" $values }}
{{- else if eq $name "cart-service" }}
{{ include "stockade.redisEnvironment" $values.redis }}
{{- else if eq $name "order-service" }}
{{ include "stockade.postgresEnvironment" (list $values.postgres $values.postgres.ordersUsername "orders-password") }}
{{- with $values.publicUrl }}
- { name: STOCKADE_PUBLIC_URL, value: {{ quote . }} }
{{- end }}
{{- with $values.mail.existingSecret }}
{{ include "stockade.secretVariable" (list "STOCKADE_MAIL_URL" . "url") }}
- { name: STOCKADE_MAIL_FROM, value: {{ quote $values.mail.from }} }
- { name: STOCKADE_MAIL_PER_SECOND, value: {{ quote $values.mail.perSecond }} }
{{- end }}
{{- with $values.stripe.existingSecret }}
{{ include "stockade.secretVariable" (list "STOCKADE_STRIPE_SECRET_KEY" . "secret-key") }}
- name: STOCKADE_STRIPE_WEBHOOK_SECRET
  valueFrom:
    secretKeyRef: { name: {{ quote . }}, key: webhook-secret, optional: true }
- { name: STOCKADE_STRIPE_CALLS_PER_SECOND, value: {{ quote $values.stripe.callsPerSecond }} }
{{- end }}
{{- with $values.webhooks.urls }}
- { name: STOCKADE_WEBHOOKS_URLS, value: {{ join "," . | quote }} }
{{ include "stockade.secretVariable" (list "STOCKADE_WEBHOOKS_SECRET" $values.webhooks.existingSecret "secret") }}
{{- end }}
{{- else }}
- { name: STOCKADE_CURRENCY, value: {{ quote $values.currency }} }
{{ include "stockade.postgresEnvironment" (list $values.postgres $values.postgres.inventoryUsername "inventory-password") }}
{{ include "stockade.redisEnvironment" $values.redis }}
{{- end }}
{{- range $variable, $value := (get $values.services $name).env }}
- { name: {{ quote $variable }}, value: {{ quote $value }} }
{{- end }}
{{- end }}
