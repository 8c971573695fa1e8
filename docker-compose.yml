# docker compose up                    one service on SQLite, at localhost:8080
# docker compose --profile postgres up proxy
#                                      two replicas on PostgreSQL, at localhost:8081

x-replica: &replica
  profiles: [postgres]
  build: .
  restart: unless-stopped
  environment:
    DATABASE_URL: postgres://gomoku@postgres/gomoku
    PGPASSWORD: ${POSTGRES_PASSWORD:-gomoku}
    GOMOKU_TRUSTED_PROXY: 172.29.80.2
  networks: [replicas]
  depends_on:
    postgres:
      condition: service_healthy

services:
  gomoku:
    build: .
    restart: unless-stopped
    ports: ["8080:8080"]
    volumes: ["sqlite:/data"]

  postgres:
    profiles: [postgres]
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: gomoku
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-gomoku}
    volumes: ["postgres:/var/lib/postgresql/data"]
    networks: [replicas]
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=gomoku]
      interval: 2s
      retries: 30

  replica-1: *replica
  replica-2: *replica

  proxy:
    profiles: [postgres]
    image: nginx:1.28-alpine
    restart: unless-stopped
    ports: ["8081:8081"]
    volumes: ["./deploy/nginx.conf:/etc/nginx/nginx.conf:ro"]
    networks:
      replicas:
        ipv4_address: 172.29.80.2
    depends_on:
      replica-1: { condition: service_healthy, restart: true }
      replica-2: { condition: service_healthy, restart: true }

networks:
  replicas:
    ipam:
      # The proxy's address is fixed so that the replicas can trust it and nothing else.
      config: [{ subnet: 172.29.80.0/24, ip_range: 172.29.80.128/25 }]

volumes:
  sqlite:
  postgres:
