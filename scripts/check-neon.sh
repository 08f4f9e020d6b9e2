#!/usr/bin/env bash
# Tests the counts of the NEON back end. On any processor but a 64-bit Arm, it runs them under qemu.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=scripts/tools.sh
source scripts/tools.sh
test=(cargo test --locked -p lopper-count --test counts neon)

case $(uname -m) in
aarch64 | arm64) "${test[@]}" ;;
*)
    need aarch64-linux-gnu-gcc gcc-aarch64-linux-gnu libc6-dev-arm64-cross
    need qemu-aarch64 qemu-user
    export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
    export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER="qemu-aarch64 -L /usr/aarch64-linux-gnu"
    RUSTFLAGS="-D warnings" with_target aarch64-unknown-linux-gnu "${test[@]}" \
        --target aarch64-unknown-linux-gnu --target-dir target/cross
    ;;
esac
