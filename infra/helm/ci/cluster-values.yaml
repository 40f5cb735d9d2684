# The branches that the default and the full values leave out, for infra/check.
sandbox: true
redis:
  topology: cluster
  nodes: ["redis-0.redis:6379", "redis-1.redis:6379"]
gateway:
  signInUrl: https://www.example.com/sign-in
networkPolicy:
  metricsFrom: []
