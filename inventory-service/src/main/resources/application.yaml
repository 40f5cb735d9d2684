spring:
  application.name: inventory-service
  config.import: classpath:stockade/process.yaml,classpath:stockade/service.yaml,classpath:stockade/database.yaml
  flyway.default-schema: inventory
  # Short, because a batch can do without Redis.
  data.redis:
    timeout: 500ms
    connect-timeout: 500ms

stockade:
  currency: USD
  sandbox: false
