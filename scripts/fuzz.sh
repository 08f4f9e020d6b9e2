#!/usr/bin/env bash
# Runs cargo fuzz on each parser, or on those that are named, and keeps what it finds in target/fuzz.
# Usage: scripts/fuzz.sh [SECONDS_EACH [PARSER...]]. A parser is named after its file in fuzz/seeds.
set -euo pipefail
cd "$(dirname "$0")/.."
seconds=${1:-60}
parsers=("${@:2}")
[ ${#parsers[@]} != 0 ] || mapfile -t parsers < <(ls fuzz/seeds)

command -v cargo-fuzz >/dev/null || cargo install --locked cargo-fuzz
cp Cargo.lock fuzz/.libfuzzer/
failed=0
for parser in "${parsers[@]}"; do
    corpus="target/fuzz/corpus/$parser"
    mkdir -p "$corpus"
    csplit --silent --suppress-matched --prefix "$corpus/seed-" "fuzz/seeds/$parser" '/^~~~$/' '{*}'
    # The parsers have no unsafe code, so no sanitizer is needed, nor the nightly compiler that one takes.
    PARSER=$parser cargo fuzz run --fuzz-dir fuzz/.libfuzzer --target-dir target/fuzz --sanitizer none \
        --codegen-units 16 parser "$corpus" -- -max_total_time="$seconds" -max_len=1000 -timeout=10 \
        -artifact_prefix="target/fuzz/$parser-" -verbosity=0 -print_final_stats=1 || failed=1
done
exit "$failed"
