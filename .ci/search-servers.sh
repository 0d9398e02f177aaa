# shellcheck shell=bash
# OpenSearch and Meilisearch from conda-forge, started on free loopback ports.

start_search_servers() {
  # shellcheck disable=SC2154
  local prefix=$tools/search home run opensearch_port meilisearch_port as=()
  if ! [[ -x $prefix/bin/opensearch && -x $prefix/bin/meilisearch ]]; then
    micromamba create -qy -p "$prefix" -c conda-forge opensearch=3.5 meilisearch=1.5
  fi
  home=$prefix/libexec/opensearch
  mkdir -p "$home/plugins"
  read -r opensearch_port meilisearch_port < <(python3 -c '
import socket
print(*[s.getsockname()[1] for s in [socket.create_server(("127.0.0.1", 0)) for _ in "ab"]])')

  # OpenSearch refuses to run as root, so its files are where another user can reach them.
  run=$(mktemp -d)
  cp -r "$home/config" "$run/config"
  sed -i '/logs\//d' "$run/config/jvm.options"
  if [ "$(id -u)" = 0 ]; then
    chown -R nobody "$run"
    as=(setpriv --reuid nobody --regid nogroup --clear-groups)
  fi
  OPENSEARCH_JAVA_HOME=$prefix/lib/jvm OPENSEARCH_PATH_CONF=$run/config OPENSEARCH_TMPDIR=$run \
    OPENSEARCH_JAVA_OPTS="-Xms512m -Xmx512m -XX:TieredStopAtLevel=1" \
    "${as[@]}" "$home/bin/opensearch" -Ediscovery.type=single-node -Enetwork.host=127.0.0.1 \
    -Ehttp.port="$opensearch_port" -Etransport.port=0 -Epath.data="$run/data" -Epath.logs="$run/logs" \
    -Ecluster.routing.allocation.disk.threshold_enabled=false </dev/null >"$run/opensearch.log" 2>&1 &
  local opensearch=$!

  export MINERVA_TEST_MEILISEARCH_KEY=key-for-tests-$RANDOM$RANDOM
  "$prefix/bin/meilisearch" --no-analytics --http-addr "127.0.0.1:$meilisearch_port" \
    --master-key "$MINERVA_TEST_MEILISEARCH_KEY" --db-path "$run/meilisearch" --dump-dir "$run/dumps" \
    </dev/null >"$run/meilisearch.log" 2>&1 &
  on_exit "kill -KILL $opensearch $!; rm -rf $run"

  export MINERVA_TEST_OPENSEARCH=http://127.0.0.1:$opensearch_port
  export MINERVA_TEST_MEILISEARCH=http://127.0.0.1:$meilisearch_port
  curl -fs --noproxy '*' --retry 180 --retry-delay 1 --retry-all-errors --fail-early \
    "$MINERVA_TEST_MEILISEARCH/health" "$MINERVA_TEST_OPENSEARCH/_cluster/health" >/dev/null ||
    { tail -n 30 "$run"/*.log; return 1; }
}

apt_install curl python3
start_search_servers
