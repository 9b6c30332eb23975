#!/bin/sh
# Runs a command with a Rust that can build for wasm32, installing what is missing:
# rustup's target where it can be had, else conda-forge's toolchain, into a folder that clones share.
set -eu
target=wasm32-unknown-unknown
conda_version=1.96.0
conda_rust=${SCOPELINK_TOOLS:?}/rust

has_target() {
    [ -d "$("$1" --print target-libdir --target $target 2>/dev/null)" ]
}

if has_target rustc; then
    :
elif ! has_target "$conda_rust/bin/rustc" && rustup target add $target >/dev/null 2>&1; then
    echo "Added rustup's $target target." >&2
else
    if ! has_target "$conda_rust/bin/rustc"; then
        if ! command -v micromamba >/dev/null; then
            echo "No Rust here builds for $target. Install rustup (https://rustup.rs) or micromamba." >&2
            exit 1
        fi
        micromamba create --quiet --yes --root-prefix "$SCOPELINK_TOOLS/mamba" --prefix "$conda_rust" \
            --channel conda-forge rust=$conda_version rust-std-$target=$conda_version >&2
    fi
    PATH=$conda_rust/bin:$PATH
fi
exec "$@"
