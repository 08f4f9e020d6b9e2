#!/usr/bin/env bash
# Formats the Rust code. With --check it changes nothing, and fails if anything is unformatted.
set -euo pipefail
cd "$(dirname "$0")/.."

cargo fmt "$@"
# cargo fmt cannot see the modules that the list of problems declares, as that list is a macro.
rustfmt --edition 2024 "$@" crates/lopper-problems/src/*/mod.rs
