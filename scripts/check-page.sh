#!/usr/bin/env bash
# Checks the lesson's page: that it is as new as its sources, its lints and types, and how it behaves
# in Chromium and in Firefox. The tests use target/debug/lopper, or the command that LOPPER names.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=scripts/tools.sh
source scripts/tools.sh

scripts/build-page.sh --check
need chromium chromium
need firefox firefox-esr
[ -d web/node_modules ] || npm ci --prefix web --ignore-scripts
npm run --prefix web lint
for browser in chromium firefox; do
    PAGE_BROWSER=$browser npm run --prefix web test
done
