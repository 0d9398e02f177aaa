# The SearXNG of docker-compose.yml. Only Minerva can reach it, and SEARXNG_SECRET is its key.
use_default_settings: true
server:
  limiter: false
search:
  formats: [html, json]
