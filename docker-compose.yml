# A proxy, two servers, PostgreSQL and Redis. docs/hosting.md says how to start and upgrade them.
name: sleep

# Docker's default keeps a log for ever.
x-logging: &logging
  driver: json-file
  options: { max-size: 10m, max-file: "5" }

x-web: &web
  build: .
  restart: unless-stopped
  logging: *logging
  stop_grace_period: 30s
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  environment:
    DATABASE_URL: postgres://sleep@postgres/sleep
    PGPASSWORD: &password ${POSTGRES_PASSWORD:?put a password in .env, as docs/hosting.md shows}
    REDIS_URL: redis://redis:6379/0
    SLEEP_PUBLIC_URL: ${SLEEP_PUBLIC_URL:-http://localhost:${SLEEP_PORT:-8000}}
    SLEEP_CONTACT: ${SLEEP_CONTACT:-}
    SLEEP_BLOCKED_WORDS: ${SLEEP_BLOCKED_WORDS:-}
    SLEEP_METRICS: ${SLEEP_METRICS:-}
    SLEEP_EMAIL_FROM: ${SLEEP_EMAIL_FROM:-}
    EMAIL_URL: ${EMAIL_URL:-}
  volumes:
    - data:/data # Shared, because it holds the generated secret key.
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_healthy }

services:
  proxy:
    image: nginx:1.28-alpine
    restart: unless-stopped
    logging: *logging
    command: [nginx, -p, /tmp, -c, /etc/sleep/nginx.conf]
    ports:
      # Plain HTTP would show passwords to the network. deploy/https.yml opens the site to others.
      - 127.0.0.1:${SLEEP_PORT:-8000}:8000
    volumes:
      - ./deploy/nginx.conf:/etc/sleep/nginx.conf:ro
      - ./deploy/upstream.conf:/etc/sleep/upstream.conf:ro
      - ./deploy/listen-http.conf:/etc/sleep/listen.conf:ro
    healthcheck:
      test: [CMD, nc, -z, 127.0.0.1, "8000"]
      interval: 5s
    depends_on:
      web1: { condition: service_healthy }
      web2: { condition: service_healthy }

  # Two names rather than `replicas`, so that they can be restarted one at a time.
  # Their health check is the Dockerfile's.
  web1: *web
  web2: *web

  postgres:
    image: postgres:17-alpine
    restart: unless-stopped
    logging: *logging
    # The default suits spinning disks, and makes the stats page read every seat.
    command: [postgres, -c, random_page_cost=1.1]
    environment:
      POSTGRES_USER: sleep
      POSTGRES_PASSWORD: *password
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, sleep]
      interval: 5s

  redis:
    image: redis:7-alpine
    restart: unless-stopped
    logging: *logging
    # It holds live matches, not a cache: keep them across a restart, and never evict one.
    command: [redis-server, --appendonly, "yes", --maxmemory-policy, noeviction]
    volumes:
      - redis:/data
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 5s

volumes:
  data:
  postgres:
  redis:
