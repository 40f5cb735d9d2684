spring:
  application.name: gateway
  config.import: classpath:stockade/process.yaml
  web.resources.cache.cachecontrol.no-cache: true
  cloud.gateway.server.webflux:
    route-filter-cache-enabled: true
    # Measured to cost more than they tell; CallMetrics times every call instead.
    metrics.enabled: false
    observability.enabled: false
    # No route needs these, and each would run on every call.
    predicate.weight.enabled: false
    global-filter:
      adapt-cached-body.enabled: false
      remove-cached-body.enabled: false
      forward-path.enabled: false
      forward-routing.enabled: false
      websocket-routing.enabled: false
    httpclient:
      connect-timeout: 500
      pool:
        max-idle-time: 30s
        max-life-time: 60s # So that instances added behind one address get their share.

server:
  max-http-request-header-size: 128KB
  netty:
    max-initial-line-length: 128KB
    idle-timeout: 620s # A load balancer must be the one to close an idle connection, and Google's keeps it for 600 s.
  # On Kubernetes, Spring Boot would believe anyone's X-Forwarded headers. STOCKADE_TRUSTED_PROXIES decides instead.
  forward-headers-strategy: none

# It would warn of each connection past the bound.
logging.level.reactor.netty.transport.ServerTransport: error
management.observations.enable.http: false

stockade.calls: inventory,order,cart
