# Put POSTGRES_PASSWORD (letters and digits) and every KODRANNI_ setting in deploy/.env.
x-kodranni: &kodranni
  build: {context: .., dockerfile: deploy/Dockerfile}
  restart: unless-stopped
  env_file: .env
  stop_grace_period: 60s
  volumes: [kodranni:/data]
  depends_on:
    postgres: {condition: service_healthy}

x-settings: &settings
  KODRANNI_DATABASE_URL: postgresql://kodranni:${POSTGRES_PASSWORD:?}@postgres/kodranni

services:
  site:
    <<: *kodranni
    command: [serve, --host, 0.0.0.0, --no-bots, --metrics-port, "9742", --metrics-host, 0.0.0.0]
    environment:
      <<: *settings
      # Only the host's own proxy can reach the port, so what it says of HTTPS is believed.
      FORWARDED_ALLOW_IPS: "*"
    ports: ["127.0.0.1:8742:8742"]

  bots:
    <<: *kodranni
    command: [serve, --no-site, --metrics-port, "9742", --metrics-host, 0.0.0.0]
    environment: *settings

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: kodranni
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=kodranni]
      interval: 5s

volumes:
  kodranni:
  postgres:
