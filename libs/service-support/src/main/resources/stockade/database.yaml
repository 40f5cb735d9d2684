# Defaults for the services that keep data in PostgreSQL.
spring:
  persistence.exceptiontranslation.enabled: false # JdbcClient has done that, with no proxy.
  datasource.hikari:
    maximum-pool-size: 10
    connection-timeout: 1000
    validation-timeout: 500
    data-source-properties:
      connectTimeout: 2
      socketTimeout: 2 # While logging in. PrimaryConnector then raises it.
      tcpKeepAlive: true
      # Otherwise a session that opens while the server is read-only joins the pool, and stays read-only.
      targetServerType: primary
    # A frozen JVM loses its rows before those who wait for them give up at 3 s.
    # A sale's tables grow from nothing in seconds, and a scan planned while they were empty would stay cached.
    connection-init-sql: >-
      set search_path = ${spring.flyway.default-schema};
      set synchronous_commit = on;
      set idle_in_transaction_session_timeout = '${stockade.idle-in-transaction:2s}';
      set lock_timeout = '3s';
      set statement_timeout = '10s';
      set enable_seqscan = off;
      set jit = off
  flyway:
    url: ${spring.datasource.url}
    user: ${spring.datasource.username}
    password: ${spring.datasource.password}
    connect-retries: 30
    connect-retries-interval: 2s
