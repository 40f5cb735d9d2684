# Defaults for all four processes.
spring:
  main.banner-mode: "off"
  threads.virtual.enabled: true # Takes effect on JDK 21 and later.
  lifecycle.timeout-per-shutdown-phase: 10s
  cloud:
    discovery.enabled: false
    refresh.enabled: false
    loadbalancer:
      cache.enabled: false
      retry.enabled: false
      eager-load.clients: ${stockade.calls:}

management:
  server.port: 8081
  endpoints.web.exposure.include: health,prometheus
  # Readiness leaves the stores out: every instance shares them, so taking one out of service helps nobody.
  endpoint.health.probes:
    enabled: true
    add-additional-paths: true
  health.refresh.enabled: false
  metrics.distribution.slo:
    http.server.requests: 5ms,10ms,25ms,50ms,100ms,250ms,500ms,1s,2500ms,5s

logging:
  pattern.correlation: "[%X{traceId:-}] "
  level:
    org.springframework.web.servlet.PageNotFound: error
    org.springframework.cloud.gateway.route.RouteDefinitionRouteLocator: warn
    org.hibernate.validator: error
