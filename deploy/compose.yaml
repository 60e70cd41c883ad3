# There are no default secrets. Put four in deploy/.env, each from `openssl rand -hex 32`:
# REDIS_PASSWORD, POSTGRES_PASSWORD, RUMMY_SIGNING_KEY and RUMMY_OPERATOR_TOKEN.
# The other settings that are named below can go there too.

name: rummy

x-rummy: &rummy
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  init: true
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  restart: unless-stopped
  depends_on:
    redis:
      condition: service_healthy
    postgres:
      condition: service_healthy

services:
  redis:
    image: redis:7.4-bookworm
    command:
      - redis-server
      - /etc/redis.conf
      - --requirepass
      - ${REDIS_PASSWORD:?set it in deploy/.env}
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?set it in deploy/.env}
    volumes:
      - ./redis.conf:/etc/redis.conf:ro
      - games:/data
    restart: unless-stopped
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 5s
      start_period: 10m

  postgres:
    image: postgres:17-bookworm
    environment:
      POSTGRES_USER: rummy
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in deploy/.env}
    volumes:
      - archive:/var/lib/postgresql/data
    restart: unless-stopped
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, rummy]
      interval: 5s
      start_period: 1m

  api:
    <<: *rummy
    command: [api, --host, 0.0.0.0, --port, "8000"]
    environment:
      REDIS_URL: redis://:${REDIS_PASSWORD:?set it in deploy/.env}@redis:6379
      DATABASE_URL: postgresql://rummy:${POSTGRES_PASSWORD:?set it in deploy/.env}@postgres:5432/rummy
      RUMMY_SIGNING_KEY: ${RUMMY_SIGNING_KEY:?set it in deploy/.env}
      RUMMY_OPERATOR_TOKEN: ${RUMMY_OPERATOR_TOKEN:?set it in deploy/.env}
      RUMMY_PAST_KEYS: ${RUMMY_PAST_KEYS:-}
      RUMMY_ENDORSEMENTS: ${RUMMY_ENDORSEMENTS:-}
      RUMMY_WITHDRAWN_KEYS: ${RUMMY_WITHDRAWN_KEYS:-}
      RUMMY_PROXIES: ${RUMMY_PROXIES:-}
      RUMMY_SIGNUP: ${RUMMY_SIGNUP:-}
      RUMMY_RATE_LIMIT: ${RUMMY_RATE_LIMIT:-}
      RUMMY_WEBHOOK_ALLOW: ${RUMMY_WEBHOOK_ALLOW:-}
      RUMMY_CORS_ORIGINS: ${RUMMY_CORS_ORIGINS:-}
      RUMMY_LOG_LEVEL: ${RUMMY_LOG_LEVEL:-}
      WEB_CONCURRENCY: ${WEB_CONCURRENCY:-}
    ports: ["127.0.0.1:8000:8000"]
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/readyz', timeout=5)
      interval: 10s

  worker:
    <<: *rummy
    command: [worker]
    environment:
      REDIS_URL: redis://:${REDIS_PASSWORD:?set it in deploy/.env}@redis:6379
      DATABASE_URL: postgresql://rummy:${POSTGRES_PASSWORD:?set it in deploy/.env}@postgres:5432/rummy
      RUMMY_WEBHOOK_ALLOW: ${RUMMY_WEBHOOK_ALLOW:-}
      RUMMY_ARCHIVE_SECONDS: ${RUMMY_ARCHIVE_SECONDS:-}
      RUMMY_LOG_LEVEL: ${RUMMY_LOG_LEVEL:-}
    healthcheck:
      test: [CMD, rummy, worker, --check]
      interval: 30s

volumes:
  games:
    # As it was called before the project had a name, so that an upgrade finds its games.
    name: deploy_games
  archive:
