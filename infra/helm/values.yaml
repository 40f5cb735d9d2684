# docs/kubernetes.md explains each value. Unless it is a trial, the chart creates no Secret and runs no store.

image:
  # Each service's image is PREFIX/SERVICE:TAG.
  prefix: stockade
  # Empty means the chart's appVersion.
  tag: ""
  pullPolicy: IfNotPresent
  pullSecrets: []

# Guest buyers, test payments and a sample sale. Never for a real shop.
sandbox: false
currency: USD

# One PostgreSQL, one Redis and random secrets, in place of tokens, postgres and redis below. Never for a real shop.
trial:
  enabled: false
  postgresImage: postgres:17
  redisImage: redis:7.4
  storage: 2Gi

tokens:
  # Keys: operator-token, token-secret, internal-token.
  existingSecret: stockade-tokens

postgres:
  url: jdbc:postgresql://postgres:5432/stockade
  # Keys: orders-password, inventory-password.
  existingSecret: stockade-postgres
  ordersUsername: orders
  inventoryUsername: inventory
  # Key: ca.crt, mounted as /etc/stockade/postgres/ca.crt for the URL's sslrootcert.
  caSecret: ""

redis:
  # single, sentinel or cluster.
  topology: single
  # HOST:PORT of the server, of the sentinels, or of some cluster nodes.
  nodes: ["redis:6379"]
  sentinelMaster: ""
  username: ""
  # Keys: password and, for sentinels that have one, sentinel-password.
  existingSecret: stockade-redis
  tls: false
  # Key: ca.crt. Empty means the authorities that Java trusts.
  caSecret: ""

# Mail and Stripe: see docs/mail.md and docs/payments.md. Either needs publicUrl, such as https://shop.example.
publicUrl: ""

mail:
  # Key: url, such as smtps://user:password@host:465. Empty means no mail.
  existingSecret: ""
  from: ""
  perSecond: 10

stripe:
  # Keys: secret-key and, if there is a webhook, webhook-secret. Empty means no Stripe.
  existingSecret: ""
  callsPerSecond: 20

# The shop's other systems: see docs/sign-in.md and docs/going-live.md. What is empty is off, or has the service's default.
gateway:
  signInUrl: ""
  paymentPageUrl: ""
  corsOrigins: []
  # The ingress controller's addresses, whose X-Forwarded-* headers are believed.
  trustedProxies: []

oidc:
  issuer: ""
  clientId: ""
  # Key: client-secret. Empty for a public client.
  existingSecret: ""
  audience: ""
  buyerClaim: ""
  scopes: []

webhooks:
  urls: []
  # Key: secret, with a secret for each address and commas between them.
  existingSecret: ""

# With autoscaling, replicas is the minimum. No CPU limit is set: throttling would stall a lock's holder.
services:
  gateway:
    replicas: 2
    autoscaling: { enabled: false, maxReplicas: 8, targetCpuPercent: 70 }
    resources:
      requests: { cpu: "1", memory: 768Mi }
      limits: { memory: 768Mi }
    env: {}
  cart-service:
    replicas: 2
    autoscaling: { enabled: false, maxReplicas: 4, targetCpuPercent: 70 }
    resources:
      requests: { cpu: 250m, memory: 768Mi }
      limits: { memory: 768Mi }
    env: {}
  order-service:
    replicas: 2
    autoscaling: { enabled: false, maxReplicas: 4, targetCpuPercent: 70 }
    resources:
      requests: { cpu: 500m, memory: 768Mi }
      limits: { memory: 768Mi }
    env: {}
  inventory-service:
    replicas: 2
    autoscaling: { enabled: false, maxReplicas: 4, targetCpuPercent: 70 }
    resources:
      requests: { cpu: 500m, memory: 768Mi }
      limits: { memory: 768Mi }
    env: {}

podAnnotations: {}
nodeSelector: {}
tolerations: []

ingress:
  enabled: false
  className: ""
  host: ""
  tlsSecret: ""
  annotations: {}

networkPolicy:
  enabled: true
  # Who may call the gateway. Empty means anyone.
  gatewayFrom: []
  # Who may reach the management ports.
  metricsFrom:
    - namespaceSelector:
        matchLabels: { kubernetes.io/metadata.name: monitoring }

monitoring:
  # These two need the Prometheus Operator, and the labels that its selectors look for.
  serviceMonitor: { enabled: false, interval: 10s, labels: {} }
  rules: { enabled: false, labels: {} }
  # A ConfigMap for Grafana's dashboard sidecar.
  dashboards: { enabled: false, labels: { grafana_dashboard: "1" } }
