# shellcheck shell=bash
# Keeps the fuzz targets compiling. They are a package of their own, with the product's versions.
cp Cargo.lock .ci/fuzz/Cargo.lock
cargo fmt --check --manifest-path .ci/fuzz/Cargo.toml
cargo clippy --quiet --manifest-path .ci/fuzz/Cargo.toml \
    --target-dir "${CARGO_TARGET_DIR:-target}" -- -D warnings
