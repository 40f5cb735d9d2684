# Stockade's own settings for Tomcat, Feign and the database pool.
spring:
  application.name: baselines
  config.import: classpath:stockade/process.yaml,classpath:stockade/service.yaml,classpath:stockade/database.yaml
  flyway.default-schema: baselines
  profiles.active: per-request
stockade.calls: inventory
---
# Except that a design which makes one call for each request needs a connection for each, and time to wait for its lock.
spring:
  config.activate.on-profile: per-request
  datasource.hikari.connection-timeout: 10000
  cloud.openfeign:
    httpclient:
      max-connections: 512
      max-connections-per-route: 512
    client.config.default.read-timeout: 10000
