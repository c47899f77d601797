#!/usr/bin/env bash
# The formatter check and the linters.
#   tools/lint.sh           all of them
#   tools/lint.sh PATTERN   only clang-tidy and tools/check_each_file.py, on the paths that match
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
source tools/packages.sh
install_packages "${build_packages[@]}" "${test_packages[@]}" clang-format-19 \
    clang-tidy-19 flake8 mypy shellcheck

pattern=${1:-}

if [[ -z $pattern ]]; then
    find lib formats tools tests examples -name node_modules -prune -o -name '*.[ch]pp' -print0 |
        xargs -0 clang-format-19 --dry-run --Werror
    find lib formats tools tests examples -name node_modules -prune -o -name '*.sh' -print0 |
        xargs -0 shellcheck --external-sources .ci/run
    flake8 --max-line-length 100 --extend-exclude node_modules lib tools tests examples
    mypy --strict --cache-dir build-lint/mypy lib/engines/python examples/starters
    mypy --strict --cache-dir build-lint/mypy lib/python/hexarena

    command -v npm >/dev/null || install_packages nodejs npm
    install_node_modules
    tools/js/node_modules/.bin/eslint --config tools/js/eslint.config.js lib tests tools
    tools/js/node_modules/.bin/tsc --project tools/js
    tools/js/node_modules/.bin/tsc --project tools/js/tsconfig.node.json
fi

cmake --preset lint --log-level=WARNING >/dev/null
tools/check_each_file.py build-lint "$pattern"

# The other checks read a module as one unit, since most of their time goes on headers. Templates
# are parsed only where they are used, which saves a tenth of the time.
mapfile -t units < <(grep -oP '"file": "\K.*/Unity/[^"]*' build-lint/compile_commands.json |
    xargs -d '\n' grep -lP "^#include \"\Q$PWD\E/.*(?:$pattern)" | sed 's|.*/build-lint/||')
run-clang-tidy-19 -p build-lint -quiet -j "$(nproc)" -checks='-clang-analyzer-*' \
    -extra-arg=-fdelayed-template-parsing -extra-arg=-Wno-delayed-template-parsing-in-cxx20 \
    "${units[@]}" 2>&1 | sed -E '/warnings? generated\.$|^$/d'
