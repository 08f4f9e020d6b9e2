#!/usr/bin/env bash
# Installs the packaged programs that the benchmarks compare lopper with, and builds the baselines,
# under ~/.cache/lopper/peers. It needs Debian, GCC, Rust, Node and Python. It skips what is already there.
set -euo pipefail
cd "$(dirname "$0")"
# shellcheck source=scripts/tools.sh
source ../../scripts/tools.sh

peers="$TOOLS/peers"
bin="$peers/bin"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

sudoku_crate() {
    cargo new --quiet --vcs none "$work/sudoku-crate"
    cp sudoku_crate.rs "$work/sudoku-crate/src/main.rs"
    cargo add --quiet --manifest-path "$work/sudoku-crate/Cargo.toml" sudoku@=0.8.0
    RUSTFLAGS="-C target-cpu=native" CARGO_PROFILE_RELEASE_LTO=true \
        cargo install --quiet --root "$peers" --path "$work/sudoku-crate"
}

need cadical cadical
need fzn-gecode flatzinc
need minizinc minizinc
[ -x /usr/bin/time ] || debian time
[ -e /usr/share/dict/american-english-huge ] || debian wamerican-huge
[ -e /usr/share/dict/american-english ] || debian wamerican

[ -x "$bin/python3" ] || python3 -m venv "$peers"
"$bin/pip" install --quiet --disable-pip-version-check 'ortools==9.15.*'
for baseline in queens tiles; do
    gcc -O3 -march=native -Wall -Wextra "plain_$baseline.c" -o "$bin/plain-$baseline"
done
[ -x "$bin/sudoku-crate" ] || sudoku_crate
[ -x "$bin/ingrid_core" ] || cargo install --quiet --root "$peers" ingrid_core@2.0.0
[ -d "$peers/node_modules/recheck" ] || npm install --silent --prefix "$peers" recheck@4.5.0

echo "The peers are ready. Put $bin at the front of your PATH, and set NODE_PATH to $peers/node_modules."
