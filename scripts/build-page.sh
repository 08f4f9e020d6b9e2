#!/usr/bin/env bash
# Builds the lesson's page, which lopper embeds so that users need neither Node nor a wasm toolchain.
# With --check it builds nothing, and fails if the page is older than its sources.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=scripts/tools.sh
source scripts/tools.sh
page=crates/lopper-show/src/lesson.html

sources=$(find crates/lopper{,-model,-view,-problems,-regex,-constraints,-catalog,-lesson,-wasm}/{src,Cargo.toml} Cargo.{toml,lock} \
    web/src web/build.mjs web/package-lock.json \
    -type f | LC_ALL=C sort | xargs cat | sha256sum | cut -c 1-16)
stamp="<!-- Built by scripts/build-page.sh from sources $sources -->"
within_budget() {
    [ "$(wc -c <"$page")" -le 2000000 ] || { echo "$page is past its budget of 2 MB" >&2 && exit 1; }
}
if [ "${1:-}" = --check ]; then
    within_budget
    grep -qF -- "$stamp" "$page" && exit
    echo "$page is older than its sources: run scripts/build-page.sh" >&2
    exit 1
fi

version=$(sed -n 's/^wasm-bindgen = "=\(.*\)"/\1/p' Cargo.toml)
bindgen="$TOOLS/wasm-bindgen-$version"
[ -d "$bindgen" ] ||
    cargo install wasm-bindgen-cli --version "$version" --debug --bin wasm-bindgen --root "$bindgen"

# A panic's message names its file. These keep the builder's folders out of the page.
export RUSTFLAGS="--remap-path-prefix=$HOME=~ --remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}/registry/src=crates.io"
with_target wasm32-unknown-unknown cargo build --locked -p lopper-wasm --profile page \
    --target wasm32-unknown-unknown --target-dir target/page
"$bindgen/bin/wasm-bindgen" --target web --omit-default-module-path --remove-name-section \
    --out-dir web/generated --out-name engine target/page/wasm32-unknown-unknown/page/lopper_wasm.wasm

# LZMA makes the engine a quarter smaller than gzip does. WebAssembly has no alignment, so pb is 0.
need xz xz-utils
xz --force --keep --check=crc32 --lzma2=preset=9e,dict=8MiB,pb=0 web/generated/engine_bg.wasm

[ web/node_modules/.package-lock.json -nt web/package-lock.json ] || npm ci --prefix web --ignore-scripts
node web/build.mjs "$stamp" >"$page"
wc -c "$page"
within_budget
