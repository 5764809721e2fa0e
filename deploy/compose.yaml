# Put POSTGRES_PASSWORD (letters and digits) in deploy/.env, then:
#   docker compose up -d
#   docker compose logs web      shows the link that sets up the first admin
# With an NVIDIA GPU:
#   docker compose --profile gpu up -d --scale sentences=0
name: prefer

x-prefer: &prefer
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  init: true
  restart: unless-stopped
  environment:
    DATABASE_URL: postgres://prefer:${POSTGRES_PASSWORD:?set it in deploy/.env}@postgres/prefer
    CELERY_BROKER_URL: redis://redis/0
    PREFER_URL: ${PREFER_URL:-}
    PREFER_TIME_ZONE: ${PREFER_TIME_ZONE:-}
  volumes:
    - data:/data
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_started

services:
  web:
    <<: *prefer
    command: serve --no-browser --host 0.0.0.0 --port 8000
    ports:
      # For a LAN without a proxy, set PREFER_LISTEN=0.0.0.0 beside PREFER_URL.
      - ${PREFER_LISTEN:-127.0.0.1}:8000:8000
  phrases:
    <<: *prefer
    command: worker phrases
  sentences:
    <<: *prefer
    command: worker sentences
  sentences-gpu:
    <<: *prefer
    command: worker sentences
    profiles: [gpu]
    deploy:
      resources:
        reservations:
          devices:
            - driver: nvidia
              count: 1
              capabilities: [gpu]
  library:
    <<: *prefer
    command: worker library
    deploy:
      replicas: 2
  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: prefer
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready -h 127.0.0.1 -U prefer
      interval: 5s
      retries: 20
  redis:
    image: redis:7
    restart: unless-stopped
    # Messages hold essay text, and the database has everything that must last.
    command: ["redis-server", "--save", ""]

volumes:
  data:
  postgres:
