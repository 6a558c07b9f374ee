#!/usr/bin/env bash
# Checks the core against a copy of the WebAssembly target that has no `std`, so that a dependency cannot bring it in.
set -euo pipefail
target=wasm32-unknown-unknown
build=$(cd "$(dirname "$0")/.." && pwd)/target/without-std
libraries=$build/sysroot/lib/rustlib/$target/lib

rm -rf "$build/sysroot"
mkdir -p "$libraries"
ln -s "$(rustc --print target-libdir --target $target)"/lib{core,alloc,compiler_builtins}-* "$libraries"
CARGO_ENCODED_RUSTFLAGS="--sysroot=$build/sysroot" \
  cargo check --locked -p bannerfall-core --target $target --target-dir "$build"
