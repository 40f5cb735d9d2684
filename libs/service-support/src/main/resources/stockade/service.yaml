# Defaults for the services behind the gateway.
server:
  # Room for the gateway's own headers beside the 16 KiB that it accepts.
  max-http-request-header-size: 32KB
  tomcat:
    # Above the gateway's 1,100 calls in flight, so that overload is refused in a batcher and not queued here unseen.
    threads.max: 1200
    accept-count: 1024
    max-keep-alive-requests: -1
    keep-alive-timeout: 75s # Longer than any client keeps a connection idle.

spring:
  web.resources.add-mappings: false
  servlet.multipart.enabled: false
  mvc:
    formcontent.filter.enabled: false
    publish-request-handled-events: false
    servlet.load-on-startup: 1
  cloud.openfeign:
    httpclient:
      max-connections: 128
      max-connections-per-route: 64
      time-to-live: 60
      hc5:
        connection-request-timeout: 500
        connection-request-timeout-unit: milliseconds
    client.config.default:
      connect-timeout: 500
      read-timeout: 3000
