# The cluster on one machine. Copy .env.example to .env first. See docs/deployment.md.

x-environment: &environment
  DATABASE_URL: postgresql://tidewheel@postgres/tidewheel
  # Apart from the URL, so that the password needs no escaping.
  PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
  REDIS_URL: redis://:${REDIS_PASSWORD:?Set REDIS_PASSWORD in .env}@redis:6379/0
  TIDEWHEEL_ALLOWED_HOSTS: ${TIDEWHEEL_ALLOWED_HOSTS:-}
  TIDEWHEEL_PUBLIC_URL: ${TIDEWHEEL_PUBLIC_URL:-}
  TIDEWHEEL_TRUSTED_ORIGINS: ${TIDEWHEEL_TRUSTED_ORIGINS:-}

x-tidewheel: &tidewheel
  build: .
  # Collects the processes that node code leaves behind.
  init: true
  restart: unless-stopped
  environment: *environment
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  volumes: ["data:/data", "files:/files"]
  depends_on:
    migrate: {condition: service_completed_successfully}
    redis: {condition: service_healthy}

x-patience: &patience
  interval: 15s
  timeout: 10s
  retries: 4
  start_period: 30s

services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: tidewheel
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
      # Node code shares this network, so nothing on it is let in without a password.
      POSTGRES_HOST_AUTH_METHOD: scram-sha-256
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, because the server that sets a new database up listens only on a socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, tidewheel]
      interval: 3s
      retries: 40

  redis:
    image: redis:7
    # It only delivers, and the scheduler sends again whatever it loses, so it saves nothing.
    # The password goes in on standard input, where no list of processes shows it.
    command:
      - sh
      - -c
      - |
        exec redis-server - <<END
        save ""
        requirepass "$$REDISCLI_AUTH"
        END
    user: redis
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?Set REDIS_PASSWORD in .env}
    restart: unless-stopped
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 3s
      retries: 40

  migrate:
    <<: *tidewheel
    command: [tidewheel, migrate]
    restart: "no"
    environment:
      <<: *environment
      TIDEWHEEL_ADMIN_PASSWORD: ${TIDEWHEEL_ADMIN_PASSWORD:-}
      TIDEWHEEL_DEMO_DIR: /files
    depends_on:
      postgres: {condition: service_healthy}
      redis: {condition: service_healthy}

  web:
    <<: *tidewheel
    command: [tidewheel, web, --host, 0.0.0.0]
    environment:
      <<: *environment
      TIDEWHEEL_TRUSTED_PROXIES: ${TIDEWHEEL_TRUSTED_PROXIES:-}
      TIDEWHEEL_OIDC_ISSUER: ${TIDEWHEEL_OIDC_ISSUER:-}
      TIDEWHEEL_OIDC_CLIENT_ID: ${TIDEWHEEL_OIDC_CLIENT_ID:-}
      TIDEWHEEL_OIDC_CLIENT_SECRET: ${TIDEWHEEL_OIDC_CLIENT_SECRET:-}
      TIDEWHEEL_OIDC_NAME: ${TIDEWHEEL_OIDC_NAME:-}
      TIDEWHEEL_OIDC_SIGN_UP: ${TIDEWHEEL_OIDC_SIGN_UP:-false}
    ports: ["${TIDEWHEEL_LISTEN:-127.0.0.1:8000}:8000"]
    healthcheck:
      <<: *patience
      test: [CMD, curl, --fail, --silent, "http://127.0.0.1:8000/healthz"]

  scheduler:
    <<: *tidewheel
    command: [tidewheel, scheduler]
    healthcheck:
      <<: *patience
      test: [CMD, tidewheel, health, scheduler]

  worker:
    <<: *tidewheel
    command: [tidewheel, worker]
    # Root, with only what it takes to run code as another user. See docs/containment.md.
    user: root
    cap_add: [CHOWN, DAC_OVERRIDE, KILL, SETGID, SETPCAP, SETUID, SYS_PTRACE]
    environment:
      <<: *environment
      TIDEWHEEL_TASK_USER: tidewheel-task
    # Time for running attempts to finish. Those that do not are lost, and run again.
    stop_grace_period: 2m
    healthcheck:
      <<: *patience
      test: [CMD, tidewheel, health, worker]

volumes:
  data:
  files:
  postgres:
