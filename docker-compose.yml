# Minerva with PostgreSQL and a private SearXNG. It has no built-in secret; make yours first:
#   printf 'POSTGRES_PASSWORD=%s\nSEARXNG_SECRET=%s\n' $(openssl rand -hex 24) $(openssl rand -hex 24) > .env
services:
  minerva:
    build: .
    restart: unless-stopped
    init: true
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    ports:
      - "${MINERVA_PUBLISH:-127.0.0.1:8080}:8080"
    environment:
      DATABASE_URL: postgres://minerva@postgres/minerva
      # Beside the URL rather than in it, so that a password needs no escaping.
      PGPASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}
      MINERVA_CONFIG: /etc/minerva.toml
    volumes:
      - minerva:/data
      - ./deploy/minerva.toml:/etc/minerva.toml:ro
    tmpfs: [/tmp]
    depends_on:
      postgres:
        condition: service_healthy
      searxng:
        condition: service_started

  postgres:
    image: postgres:17-bookworm
    restart: unless-stopped
    environment:
      POSTGRES_USER: minerva
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=minerva]
      interval: 5s
      retries: 12

  searxng:
    # Not pinned: its scrapers stop working unless they follow the engines' changes.
    image: searxng/searxng:latest
    restart: unless-stopped
    environment:
      SEARXNG_SECRET: ${SEARXNG_SECRET:?set SEARXNG_SECRET in .env}
    volumes:
      - ./deploy/searxng.yml:/etc/searxng/settings.yml:ro

volumes:
  minerva:
  postgres:
