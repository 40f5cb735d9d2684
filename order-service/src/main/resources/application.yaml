spring:
  application.name: order-service
  config.import: classpath:stockade/process.yaml,classpath:stockade/service.yaml,classpath:stockade/database.yaml
  flyway.default-schema: orders
  cloud.openfeign.client.config:
    # Short enough that an order which is placed already is not held up by the clearing of its cart.
    cart:
      connect-timeout: 500
      read-timeout: 1500
    ledger-audit:
      connect-timeout: 500
      read-timeout: 110000
    buyer-ids:
      connect-timeout: 500
      read-timeout: 55000

stockade:
  calls: inventory,cart
  sandbox: false
