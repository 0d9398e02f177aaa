# shellcheck shell=bash
# Keeps the fuzz targets compiling. They are a package of their own, with the product's versions.
cp Cargo.lock fuzz/Cargo.lock
cargo fmt --check --manifest-path fuzz/Cargo.toml
cargo clippy --quiet --manifest-path fuzz/Cargo.toml --target-dir "${CARGO_TARGET_DIR:-target}" \
    -- -D warnings
