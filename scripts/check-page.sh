#!/usr/bin/env bash
# Checks the lesson's page: that it is as new as its sources, its lints and types, and how it behaves
# in Chromium and in Firefox. The tests use target/debug/lopper, or the command that LOPPER names.
# If FIREFOX_TESTS is set, Firefox runs only the tests whose names match that pattern, or none if it is empty.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=scripts/tools.sh
source scripts/tools.sh

scripts/build-page.sh --check
need chromium chromium
[ -d web/node_modules ] || npm ci --prefix web --ignore-scripts
npm run --prefix web lint
PAGE_BROWSER=chromium npm run --prefix web test
[ -n "${FIREFOX_TESTS-.}" ] || exit 0
need firefox firefox-esr
cd web
PAGE_BROWSER=firefox node --test --test-reporter=spec --test-name-pattern="${FIREFOX_TESTS:-.}" tests/page.test.mjs
