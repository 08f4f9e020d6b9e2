#!/usr/bin/env bash
# Compiles the GPU kernels to the PTX that lopper embeds, so that users need no CUDA toolkit.
# With --check it writes nothing, and fails if the PTX is older than its sources or does not assemble.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=scripts/tools.sh
source scripts/tools.sh
if ! command -v nvcc >/dev/null; then
    conda cuda nvcc cuda-nvcc-impl cuda-cudart-dev 'cuda-version=12.9'
    PATH="$TOOLS/cuda/bin:$PATH"
fi
need g++ g++
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd crates/lopper-count/src/gpu/kernel

stamp="// Built by scripts/build-ptx.sh from sources $(cat count.cu ./*.h | sha256sum | cut -c 1-16)"
nvcc -ccbin g++ -std=c++17 -arch=compute_75 -ptx --expt-relaxed-constexpr \
    -Werror all-warnings count.cu -o "$scratch/raw.ptx"

if [ "${1:-}" != --check ]; then
    # The kernels use nothing newer than PTX 7.0. Saying so lets older drivers load them.
    {
        echo "$stamp"
        sed -E 's/^\.version .*/.version 7.0/; s/^\.maxntid 512,/.maxntid SETTING_threads,/
            s|//.*||; s/[[:space:]]+/ /g; s/^ | $//g; /^$/d; /used_bytes_mask/d' "$scratch/raw.ptx"
    } >count.ptx
elif [ "$(head -n 1 count.ptx)" != "$stamp" ]; then
    echo "count.ptx is older than its sources: run scripts/build-ptx.sh" >&2
    exit 1
fi

c++ -std=c++17 -fsyntax-only -include cuda.h -I "$(dirname "$(command -v nvcc)")"/../include \
    -I "$(dirname "$(command -v nvcc)")/../targets/$(uname -m)-linux/include" mock_driver.cpp

# Each depth must keep within the registers that the host expects of it, with the most warps that the
# host then gives to a block, and must spill none. A check takes only the two tightest depths.
IFS=', ' read -ra registers < <(sed -n 's/^const REGISTERS.*= \[\(.*\)\];/\1/p' ../settings.rs)
depths=(4 5 6 7 8 9 10 11 12)
[ "${1:-}" != --check ] || depths=(8 12)
for depth in "${depths[@]}"; do
    warps=$((registers[depth] > 128 ? 8 : 16))
    sed "s/SETTING_board_size/$((4 * depth < 32 ? 4 * depth + 1 : 32))/; s/SETTING_first_depth/$depth/
         s/SETTING_warps/$warps/; s/SETTING_threads/$((32 * warps))/
         s/SETTING_queue_bytes/15616/; s/SETTING_[a-z_]*/1/" count.ptx >"$scratch/$depth.ptx"
    for architecture in sm_75 sm_90; do
        report=$(ptxas -v -warn-spills -Werror -arch "$architecture" "$scratch/$depth.ptx" -o "$scratch/cubin" 2>&1) ||
            { echo "$report" >&2 && exit 1; }
        used=$(sed -n 's/.*Used \([0-9]*\) registers.*/\1/p' <<<"$report" | sort -n | tail -n 1)
        if ((used > registers[depth])); then
            echo "Depth $depth takes $used registers on $architecture: raise REGISTERS in settings.rs" >&2
            exit 1
        fi
    done
done
