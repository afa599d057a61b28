# A large site on one machine. Put an HTTPS proxy in front of port 8000: see docs/hosting.md.
x-site: &site
  build: .
  init: true
  restart: unless-stopped
  environment:
    DATABASE_URL: postgres://bloodrules:${POSTGRES_PASSWORD:?set it to letters and digits}@postgres/bloodrules
    REDIS_URL: redis://redis/0
    BLOODRULES_URL: ${BLOODRULES_URL:-}
    BLOODRULES_TIME_ZONE: ${BLOODRULES_TIME_ZONE:-UTC}
    BLOODRULES_MAIL: ${BLOODRULES_MAIL:-}
    # The proxy arrives through Docker's gateway, and the port is open to this machine alone.
    BLOODRULES_PROXY: "*"
    BLOODRULES_BACKUPS: 14
  volumes:
    - data:/data
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_started

services:
  web:
    <<: *site
    ports:
      - 127.0.0.1:8000:8000
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
  worker:
    <<: *site
    command: worker
  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: bloodrules
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, bloodrules]
      interval: 2s
      retries: 30
  redis:
    image: redis:7
    restart: unless-stopped

volumes:
  data:
  postgres:
