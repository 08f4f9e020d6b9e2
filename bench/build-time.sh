#!/usr/bin/env bash
# Prints the processor time of a clean release build, for lopper's crates and for their dependencies.
set -euo pipefail

# Cargo calls this script again in place of the compiler, and it then logs the time of that call.
if [ -n "${BUILD_TIME_LOG:-}" ]; then
    TIMEFORMAT="${CARGO_PKG_NAME:-cargo} %U %S"
    { time "$@" 2>&3; } 3>&2 2>>"$BUILD_TIME_LOG"
    exit
fi

cd "$(dirname "$0")/.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
LC_ALL=C BUILD_TIME_LOG="$work/log" RUSTC_WRAPPER="$PWD/bench/build-time.sh" \
    cargo build --release --locked --package lopper-cli --target-dir "$work/target"

LC_ALL=C awk '
    { if ($1 ~ /^lopper/) own += $2 + $3; else others += $2 + $3 }
    END {
        print "| Crates | Processor time |\n|---|--:|"
        printf "| The crates of lopper | %.0f s |\n", own
        printf "| Their dependencies | %.0f s |\n", others
        printf "| All | %.0f s |\n", own + others
    }' "$work/log"
