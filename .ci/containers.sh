# shellcheck shell=bash disable=SC2154
# Checks the Dockerfile and docker-compose.yml as far as that goes without a container engine.
[ -d "$tools/tally" ] || python3 -m pip install --quiet --target "$tools/tally" tally-cli==0.45.0
[ -d "$tools/compose" ] ||
    micromamba create --quiet --yes --prefix "$tools/compose" --channel conda-forge docker-compose

# tally applies hadolint's and BuildKit's rules. Its slow checks would call an image registry.
# DL3008 asks for pinned Debian versions, which leave the mirrors at the next security update.
PYTHONPATH="$tools/tally" python3 -m tally_cli lint --slow-checks off --fail-level warning \
    --ignore 'tally/*,hadolint/DL3008' Dockerfile

compose_config() { "$tools/compose/bin/docker-compose" --env-file /dev/null config --quiet; }
POSTGRES_PASSWORD=check SEARXNG_SECRET=check compose_config
if POSTGRES_PASSWORD='' SEARXNG_SECRET='' compose_config 2>/dev/null; then
    echo "docker-compose.yml must not start without the operator's secrets" >&2
    exit 1
fi
