# docker compose up --detach                         serves on http://127.0.0.1:4000
# docker compose exec folkscope cat /secrets/token   prints the token that it asks for
# docker compose up --detach --scale worker=4        adds processes that run jobs

x-folkscope: &folkscope
  build: .
  init: true
  restart: unless-stopped
  stop_grace_period: 20s
  environment:
    DATABASE_URL: postgresql://folkscope@postgres/folkscope
    FOLKSCOPE_READ_TOKENS:
    FOLKSCOPE_RESEARCH_TOKENS:
    FOLKSCOPE_WRITE_TOKENS:
  volumes:
    - secrets:/secrets:ro
  depends_on:
    postgres:
      condition: service_healthy

services:
  # Makes a random database password and API token on the first start.
  secrets:
    image: postgres:18
    entrypoint:
      - sh
      - -ec
      - |
        for name in password token; do
          [ -s /secrets/$$name ] || od -An -N24 -tx1 /dev/urandom | tr -d ' \n' > /secrets/$$name
        done
    volumes:
      - secrets:/secrets

  postgres:
    image: postgres:18
    restart: unless-stopped
    command: [postgres, -c, shared_buffers=512MB, -c, max_wal_size=4GB, -c, random_page_cost=1.1]
    shm_size: 512mb
    environment:
      POSTGRES_USER: folkscope
      POSTGRES_PASSWORD_FILE: /secrets/password
    ports:
      - 127.0.0.1:5433:5432
    volumes:
      - data:/var/lib/postgresql
      - secrets:/secrets:ro
    healthcheck:
      # Over TCP, because the server that initialises a new volume listens only on its socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=folkscope]
      interval: 2s
      retries: 30
    depends_on:
      secrets:
        condition: service_completed_successfully

  folkscope:
    <<: *folkscope
    ports:
      - 127.0.0.1:4000:4000
    healthcheck:
      test:
        [CMD, node, -e, "fetch('http://127.0.0.1:4000/ready').then((r) => process.exit(+!r.ok))"]
      interval: 10s
      start_period: 60s

  worker:
    <<: *folkscope
    command: [worker]
    scale: 0

volumes:
  data:
  secrets:
