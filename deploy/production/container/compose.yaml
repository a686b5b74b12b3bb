# Berth and PostgreSQL, for nginx on the same host. Copy env.example to .env, and fill it in.
name: berth

services:
  berth: &berth
    build:
      context: ../../..
      dockerfile: deploy/production/container/Dockerfile
    command: [serve, --no-worker]
    env_file: .env
    environment:
      BERTH_URL: ${BERTH_URL:?Set it in .env}
      BERTH_KEY: ${BERTH_KEY:?Set it in .env}
      # The password is apart from the address, where its characters would need escaping.
      BERTH_DATABASE_URL: postgres://berth@postgres/berth
      PGPASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
      # Connections from the host arrive from the gateway of the network below.
      BERTH_TRUSTED_PROXIES: 172.30.83.1
    ports:
      - 127.0.0.1:3000:3000
    networks: [default, database]
    volumes:
      - data:/var/lib/berth
    depends_on:
      postgres:
        condition: service_healthy
    restart: unless-stopped
    # Berth gives itself 20 s.
    stop_grace_period: 30s
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

  # For more than one: docker compose up --detach --scale worker=2
  worker:
    <<: *berth
    command: [worker]
    ports: []
    # The image's check asks the panel's port. The admin overview says when no worker is alive.
    healthcheck:
      disable: true

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: berth
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
    networks: [database]
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP: while the image sets the database up, only its socket answers.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=berth]
      interval: 5s
      start_period: 60s
    restart: unless-stopped

networks:
  default:
    ipam:
      config:
        - subnet: 172.30.83.0/24
          gateway: 172.30.83.1
  database:
    internal: true

volumes:
  data:
  database:
