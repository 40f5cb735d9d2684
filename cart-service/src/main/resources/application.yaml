spring:
  application.name: cart-service
  config.import: classpath:stockade/process.yaml,classpath:stockade/service.yaml
  data.redis:
    timeout: 1s
    connect-timeout: 1s
    repositories.enabled: false
    # How a Cluster failover is noticed.
    lettuce.cluster.refresh:
      adaptive: true
      period: 2s

stockade:
  calls: inventory
