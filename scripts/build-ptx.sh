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
        sed -E 's/^\.version .*/.version 7.0/; s|//.*||; s/[[:space:]]+/ /g; s/^ | $//g; /^$/d; /used_bytes_mask/d' "$scratch/raw.ptx"
    } >count.ptx
elif [ "$(head -n 1 count.ptx)" != "$stamp" ]; then
    echo "count.ptx is older than its sources: run scripts/build-ptx.sh" >&2
    exit 1
fi

# The deepest search with the most warps needs the most registers.
sed 's/SETTING_board_size/32/; s/SETTING_first_depth/12/; s/SETTING_warps/16/;
     s/SETTING_queue_bytes/15616/; s/SETTING_[a-z_]*/1/' count.ptx >"$scratch/deepest.ptx"
for architecture in sm_75 sm_90; do
    ptxas -Werror -arch "$architecture" "$scratch/deepest.ptx" -o "$scratch/deepest.cubin"
done
