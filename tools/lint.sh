#!/usr/bin/env bash
# The formatter check and the linters.
#   tools/lint.sh [PATTERN]   with a pattern, clang-tidy reads only the matching modules
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
source tools/packages.sh
install_packages "${build_packages[@]}" "${test_packages[@]}" clang-format-19 \
    clang-tidy-19 flake8 mypy shellcheck

find lib formats tools tests examples -name node_modules -prune -o -name '*.[ch]pp' -print0 |
    xargs -0 clang-format-19 --dry-run --Werror
find lib formats tools tests examples -name node_modules -prune -o -name '*.sh' -print0 |
    xargs -0 shellcheck --external-sources .ci/run
flake8 --max-line-length 100 --extend-exclude node_modules lib tools tests examples
mypy --strict --cache-dir build-lint/mypy lib/engines/python examples/starters

command -v npm >/dev/null || install_packages nodejs npm
npm ci --prefix tools/js --ignore-scripts --no-audit --no-fund --loglevel error
tools/js/node_modules/.bin/eslint --config tools/js/eslint.config.js lib tests tools
tools/js/node_modules/.bin/tsc --project tools/js
tools/js/node_modules/.bin/tsc --project tools/js/tsconfig.node.json

cmake --preset lint --log-level=WARNING >/dev/null
# Templates are parsed only where they are used, which saves a tenth of the time.
run-clang-tidy-19 -p build-lint -quiet -j "$(nproc)" -extra-arg=-fdelayed-template-parsing \
    -extra-arg=-Wno-delayed-template-parsing-in-cxx20 "(${1:-.}).*/Unity/" 2>&1 |
    sed -E '/warnings? generated\.$|^$/d'
