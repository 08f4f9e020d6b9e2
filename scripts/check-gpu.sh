#!/usr/bin/env bash
# Every check that needs a GPU: counts, samples against the processor, compute-sanitizer, times and
# forecasts.
#
#   scripts/check-gpu.sh               builds, then checks
#   scripts/check-gpu.sh --build DIR   only builds, into DIR
#   scripts/check-gpu.sh --run DIR     only checks, on a machine that need have no Rust
set -euo pipefail
mode=${1:-both}
programs=${2:-$(dirname "$0")/../target/gpu-check}

# built NAME CARGO_ARGUMENT...: builds one program, and copies it to $programs/NAME.
built() {
    local name=$1
    shift
    cp "$(cargo "$@" --release --locked --manifest-path "$(dirname "$0")/../Cargo.toml" \
        --message-format json-render-diagnostics | sed -n 's/.*"executable":"\([^"]*\)".*/\1/p')" "$programs/$name"
}

if [ "$mode" != --run ]; then
    mkdir -p "$programs"
    built lopper build -p lopper-cli
    built kernel-tests test --no-run -p lopper-count --lib
    built count-tests test --no-run -p lopper-count --test counts
    [ "$mode" = --build ] && exit
fi

echo "== times, first with the driver's cache of kernels as it is, then warm"
"$programs/lopper" count 22 --backend cuda
"$programs/lopper" bench 20 21 22 23 --backend cuda --runs 2 2>/dev/null

echo "== N = 1 to 23, three times over; samples of N = 24 to 32 against the processor"
"$programs/count-tests" --ignored on_device
"$programs/kernel-tests" --ignored on_device

if command -v compute-sanitizer >/dev/null; then
    for tool in memcheck racecheck synccheck; do
        echo "== compute-sanitizer $tool"
        compute-sanitizer --tool "$tool" --error-exitcode 1 "$programs/kernel-tests" --ignored on_device_every_layout
    done
else
    echo "== compute-sanitizer is not installed, so races and bad accesses were not looked for"
fi

echo "== forecasts"
for n in 23 27 28 29 30; do
    "$programs/lopper" count "$n" --backend cuda --estimate --time-limit 8 --json
done
