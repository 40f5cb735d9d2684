# Start with infra/compose/up, which builds the jars and writes the secrets to .env beside this file.
# A variable with no value here is passed on only if .env or the shell sets it.

x-build: &build
  dockerfile: ../../infra/image/Dockerfile

x-base-image: &base-image
  BASE_IMAGE: ${STOCKADE_JAVA_IMAGE:-eclipse-temurin:25-jre}

x-container: &container
  restart: unless-stopped
  logging:
    driver: json-file
    options: { max-size: 20m, max-file: "5" }

x-service: &service
  <<: *container
  mem_limit: 768m
  read_only: true
  tmpfs: ["/tmp:size=128m"]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  stop_grace_period: 40s
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_healthy }

x-settings: &settings
  STOCKADE_INTERNAL_TOKEN: ${STOCKADE_INTERNAL_TOKEN:?run infra/compose/up}
  STOCKADE_SANDBOX: ${STOCKADE_SANDBOX:-false}
  STOCKADE_SERVICES_CART: http://cart-service:8080
  STOCKADE_SERVICES_ORDER: http://order-service:8080
  STOCKADE_SERVICES_INVENTORY: http://inventory-service-1:8080,http://inventory-service-2:8080
  LOGGING_LEVEL_DEV_STOCKADE_CALLS:
  JAVA_TOOL_OPTIONS: ${STOCKADE_JAVA_OPTS:-}

x-redis: &redis
  SPRING_DATA_REDIS_HOST: redis
  SPRING_DATA_REDIS_PASSWORD: ${REDIS_PASSWORD:?run infra/compose/up}

x-inventory: &inventory
  <<: *service
  build:
    <<: *build
    context: ../../inventory-service/target
    args: { <<: *base-image, SERVICE: inventory-service }
  environment:
    <<: [*settings, *redis]
    SPRING_DATASOURCE_URL: jdbc:postgresql://postgres/stockade
    SPRING_DATASOURCE_USERNAME: inventory
    SPRING_DATASOURCE_PASSWORD: ${INVENTORY_DB_PASSWORD:?run infra/compose/up}
    STOCKADE_CURRENCY: ${STOCKADE_CURRENCY:-USD}

services:
  gateway:
    <<: *service
    build:
      <<: *build
      context: ../../gateway/target
      args: { <<: *base-image, SERVICE: gateway }
    environment:
      <<: *settings
      STOCKADE_OPERATOR_TOKEN: ${STOCKADE_OPERATOR_TOKEN:?run infra/compose/up}
      STOCKADE_TOKEN_SECRET: ${STOCKADE_TOKEN_SECRET:?run infra/compose/up}
      STOCKADE_SIGN_IN_URL:
      STOCKADE_SIGN_IN_BY_EMAIL:
      STOCKADE_PAYMENT_PAGE_URL:
      STOCKADE_CORS_ORIGINS:
      STOCKADE_TRUSTED_PROXIES:
      STOCKADE_WARM_UP_BUYERS:
      STOCKADE_OIDC_ISSUER:
      STOCKADE_OIDC_CLIENT_ID:
      STOCKADE_OIDC_CLIENT_SECRET:
      STOCKADE_OIDC_AUDIENCE:
      STOCKADE_OIDC_BUYER_CLAIM:
      STOCKADE_OIDC_SCOPES:
    ports: ["127.0.0.1:${STOCKADE_PORT:-8080}:8080"]
    # So that `up` returns when the shop can sell, and `down` stops the gateway first.
    depends_on:
      cart-service: { condition: service_healthy }
      order-service: { condition: service_healthy }
      inventory-service-1: { condition: service_healthy }
      inventory-service-2: { condition: service_healthy }

  # Turned on by `up --domain`.
  proxy:
    <<: *container
    profiles: [proxy]
    image: ${STOCKADE_CADDY_IMAGE:-caddy:2.10}
    command: [caddy, run, --config, /etc/caddy/Caddyfile]
    environment:
      STOCKADE_DOMAIN:
      XDG_DATA_HOME: /data
    volumes: ["proxy:/data", "./containers/Caddyfile:/etc/caddy/Caddyfile:ro"]
    # IPv4 only, since Docker would pass every IPv6 caller on under one address.
    ports: ["${STOCKADE_PROXY_ADDRESS:-0.0.0.0}:80:80", "${STOCKADE_PROXY_ADDRESS:-0.0.0.0}:443:443"]
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:2019/config/"]
      interval: 5s
      start_period: 2m

  cart-service:
    <<: *service
    build:
      <<: *build
      context: ../../cart-service/target
      args: { <<: *base-image, SERVICE: cart-service }
    environment:
      <<: [*settings, *redis]

  order-service:
    <<: *service
    build:
      <<: *build
      context: ../../order-service/target
      args: { <<: *base-image, SERVICE: order-service }
    environment:
      <<: *settings
      SPRING_DATASOURCE_URL: jdbc:postgresql://postgres/stockade
      SPRING_DATASOURCE_USERNAME: orders
      SPRING_DATASOURCE_PASSWORD: ${ORDERS_DB_PASSWORD:?run infra/compose/up}
      STOCKADE_WEBHOOKS_URLS:
      STOCKADE_WEBHOOKS_SECRET:
      STOCKADE_PUBLIC_URL:
      STOCKADE_MAIL_URL:
      STOCKADE_MAIL_FROM:
      STOCKADE_MAIL_PER_SECOND:
      STOCKADE_STRIPE_SECRET_KEY:
      STOCKADE_STRIPE_WEBHOOK_SECRET:
      STOCKADE_STRIPE_API_BASE:
      STOCKADE_STRIPE_CALLS_PER_SECOND:

  inventory-service-1: *inventory
  inventory-service-2: *inventory

  postgres:
    <<: *container
    image: ${STOCKADE_POSTGRES_IMAGE:-postgres:17}
    environment:
      # From 18 on, the image has another default, and would refuse the volume.
      PGDATA: /var/lib/postgresql/data
      POSTGRES_DB: stockade
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?run infra/compose/up}
      ORDERS_DB_PASSWORD: ${ORDERS_DB_PASSWORD:?run infra/compose/up}
      INVENTORY_DB_PASSWORD: ${INVENTORY_DB_PASSWORD:?run infra/compose/up}
    volumes:
      - postgres:/var/lib/postgresql/data
      - ./roles.sql:/docker-entrypoint-initdb.d/roles.sql:ro
    shm_size: 256m
    stop_signal: SIGINT
    stop_grace_period: 1m
    healthcheck:
      # Over TCP, which stays closed while the first start creates the roles.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=postgres]
      interval: 2s
      start_period: 2m

  backup:
    <<: *container
    image: ${STOCKADE_POSTGRES_IMAGE:-postgres:17}
    entrypoint: [bash, /backup.sh]
    user: root # To write in a folder of yours, and hand you the files.
    environment:
      PGHOST: postgres
      PGDATABASE: stockade
      PGUSER: postgres
      PGPASSWORD: ${POSTGRES_PASSWORD:?run infra/compose/up}
      PGCONNECT_TIMEOUT: "10"
      STOCKADE_BACKUP_HOURS: ${STOCKADE_BACKUP_HOURS:-6}
      STOCKADE_BACKUP_DAYS: ${STOCKADE_BACKUP_DAYS:-7}
    volumes: ["./backups:/backups", "./containers/backup.sh:/backup.sh:ro"]
    # A dump would hold up the migrations.
    depends_on:
      gateway: { condition: service_healthy }

  redis:
    <<: *container
    image: ${STOCKADE_REDIS_IMAGE:-redis:7.4}
    command:
      - redis-server
      - --appendonly
      - "yes"
      - --maxmemory
      - 512mb
      - --maxmemory-policy
      - noeviction
      - --requirepass
      - ${REDIS_PASSWORD:?run infra/compose/up}
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?run infra/compose/up}
    volumes: ["redis:/data"]
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 2s
      start_period: 2m

  prometheus:
    <<: *container
    image: ${STOCKADE_PROMETHEUS_IMAGE:-prom/prometheus:v3.5.0}
    depends_on: [alertmanager]
    volumes:
      - prometheus:/prometheus
      - ../prometheus/prometheus.yml:/etc/prometheus/prometheus.yml:ro
      - ../prometheus/alerts.yml:/etc/prometheus/alerts.yml:ro
    ports: ["127.0.0.1:${STOCKADE_PROMETHEUS_PORT:-9090}:9090"]
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:9090/-/ready"]
      interval: 5s
      start_period: 2m

  alertmanager:
    <<: *container
    image: ${STOCKADE_ALERTMANAGER_IMAGE:-prom/alertmanager:v0.31.0}
    entrypoint: [sh, /alertmanager.sh]
    environment:
      STOCKADE_MAIL_URL:
      STOCKADE_MAIL_FROM:
      STOCKADE_ALERT_TO:
    volumes: ["alertmanager:/alertmanager", "./containers/alertmanager.sh:/alertmanager.sh:ro"]
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:9093/-/ready"]
      interval: 5s
      start_period: 2m

  grafana:
    <<: *container
    image: ${STOCKADE_GRAFANA_IMAGE:-grafana/grafana:12.1.0}
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_PASSWORD:?run infra/compose/up}
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboards/sale.json
      GF_ANALYTICS_REPORTING_ENABLED: "false"
    volumes:
      - grafana:/var/lib/grafana
      - ../grafana/provisioning:/etc/grafana/provisioning:ro
      - ../grafana/dashboards:/etc/grafana/dashboards:ro
    ports: ["127.0.0.1:${STOCKADE_GRAFANA_PORT:-3000}:3000"]
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:3000/api/health"]
      interval: 5s
      start_period: 2m

volumes:
  postgres:
  redis:
  proxy:
  prometheus:
  alertmanager:
  grafana:
