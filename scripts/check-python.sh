#!/usr/bin/env bash
# Lints the Python, builds the wheel, and tests it as installed. Any arguments go to maturin: --release
# gives the wheel that users get.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=scripts/tools.sh
source scripts/tools.sh

need java default-jdk-headless
own="$TOOLS/pylopper"
[ -x "$own/bin/maturin" ] ||
    { python3 -m venv "$own" && "$own/bin/pip" install --quiet --disable-pip-version-check 'maturin<2' 'pytest<10' 'mypy==2.3.0' 'ruff==0.16.9'; }
export PATH="$own/bin:$PATH"

sources=(python/pylopper crates/lopper-judge/src/harness.py samples/*.py samples/solutions)
ruff format --no-cache --check "${sources[@]}" python/tests
ruff check --no-cache "${sources[@]}" python/tests
mypy --cache-dir target/mypy "${sources[@]}"

rm -rf target/wheels
maturin build --quiet --out target/wheels "$@"
pip install --quiet --disable-pip-version-check --force-reinstall target/wheels/pylopper-*-cp310-abi3-*.whl
python -m mypy.stubtest pylopper._native --concise
pytest --quiet -p no:cacheprovider python/tests
