spring:
  application.name: inventory-service
  config.import: classpath:stockade/process.yaml,classpath:stockade/service.yaml,classpath:stockade/database.yaml
  flyway.default-schema: inventory
  # Short, because a batch can do without Redis.
  data.redis:
    timeout: 500ms
    connect-timeout: 500ms
    repositories.enabled: false

# The service sells without Redis, so its health does not depend on it.
management.health.redis.enabled: false

# An import that is refused unread must not end in a reset, which the gateway would take for a dead instance.
server.tomcat.max-swallow-size: 21MB
stockade:
  currency: USD
  sandbox: false
  idle-in-transaction: 1s # Every order for a product waits while a frozen instance holds its row.
