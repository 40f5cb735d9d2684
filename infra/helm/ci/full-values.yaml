# Turns every option on, for infra/check.
image:
  prefix: registry.example.com/stockade
  tag: "1.0"
  pullSecrets: [registry]
currency: EUR
postgres:
  url: jdbc:postgresql://db.example.com:5432/stockade?sslmode=verify-full&sslrootcert=/etc/stockade/postgres/ca.crt
  caSecret: postgres-ca
redis:
  topology: sentinel
  nodes: ["sentinel-0.redis:26379", "sentinel-1.redis:26379", "sentinel-2.redis:26379"]
  sentinelMaster: shop
  username: stockade
  tls: true
  caSecret: redis-ca
publicUrl: https://shop.example.com
mail: { existingSecret: shop-mail, from: orders@example.com, perSecond: 14 }
stripe: { existingSecret: shop-stripe }
gateway:
  paymentPageUrl: https://pay.example.com/checkout
  corsOrigins: ["https://www.example.com", "https://app.example.com"]
  trustedProxies: [10.42.0.0/16]
oidc:
  issuer: https://id.example.com
  clientId: shop
  existingSecret: shop-oidc
  audience: shop-api
  buyerClaim: email
  scopes: [openid, email]
webhooks:
  urls: ["https://erp.example.com/orders"]
  existingSecret: shop-webhooks
services:
  gateway:
    autoscaling: { enabled: true }
    env: { LOGGING_STRUCTURED_FORMAT_CONSOLE: ecs }
podAnnotations: { example.com/team: shop }
nodeSelector: { kubernetes.io/os: linux }
tolerations: [{ key: dedicated, value: shop, effect: NoSchedule }]
ingress:
  enabled: true
  className: traefik
  host: shop.example.com
  tlsSecret: shop-tls
  annotations: { cert-manager.io/cluster-issuer: shop }
networkPolicy:
  gatewayFrom:
    - namespaceSelector:
        matchLabels: { kubernetes.io/metadata.name: traefik }
monitoring:
  serviceMonitor: { enabled: true, labels: { release: prometheus } }
  rules: { enabled: true, labels: { release: prometheus } }
  dashboards: { enabled: true }
