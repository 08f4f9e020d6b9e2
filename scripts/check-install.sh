#!/usr/bin/env bash
# Installs lopper outside the checkout, from its packages and from a git URL, and runs it there.
# With --packages-only it stops once the packages are made, and compiles nothing.
# Other arguments go to cargo install: --debug makes it several times quicker.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export CARGO_TARGET_DIR="${CARGO_TARGET_DIR:-$checkout/target/install}"

check() {
    local answer
    answer=$("$1/bin/lopper" count 14 --json)
    echo "$1: $answer"
    grep -q '"count":"365596"' <<<"$answer"
    "$1/bin/lopper" learn -o "$1.html"
    cmp "$1.html" "$checkout/crates/lopper-show/src/lesson.html"
    if grep -qsw avx2 /proc/cpuinfo; then
        grep -q '"backend":"avx' <<<"$answer"
    fi
}

rm -rf "$CARGO_TARGET_DIR/package"
cargo package --quiet --workspace --exclude lopper-wasm --exclude lopper-python --exclude lopper-fuzz --exclude lopper-checks --allow-dirty --no-verify --manifest-path "$checkout/Cargo.toml"
if [ "${1:-}" = --packages-only ]; then
    tar -xzOf "$CARGO_TARGET_DIR"/package/lopper-show-*.crate --wildcards '*/src/lesson.html' |
        cmp - "$checkout/crates/lopper-show/src/lesson.html"
    exit
fi
patches=()
for package in "$CARGO_TARGET_DIR"/package/*.crate; do
    tar -xzf "$package"
    folder=$(basename "$package" .crate)
    name=${folder%-*}
    [ "$name" = lopper-cli ] || patches+=(--config "patch.crates-io.$name.path='$scratch/$folder'")
done
cargo install --quiet --root packages --path lopper-cli-* "${patches[@]}" "$@"
check packages

# Cargo would reuse the build of an older commit. A wrapper's path goes into the hash of a build.
ln -s "$(command -v env)" env
RUSTC_WORKSPACE_WRAPPER="$scratch/env" cargo install --quiet --root git --locked --git "file://$checkout" "$@"
check git
