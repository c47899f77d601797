#!/usr/bin/env bash
# Installs missing packages and builds the optimised tools into build/bin/.
#   tools/setup.sh              every tool
#   tools/setup.sh hex-record   only the tools named
#   tools/setup.sh --tests      every tool and the tests
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
source tools/packages.sh

packages=("${build_packages[@]}")
options=(-DHEXARENA_WERROR="${HEXARENA_WERROR:-OFF}")
targets=("$@")
if [[ ${1:-} == --tests ]]; then
    packages+=("${test_packages[@]}")
    command -v node >/dev/null || packages+=(nodejs)
    command -v chromium >/dev/null || packages+=(chromium)
    options+=(-DHEXARENA_TESTS=ON)
    targets=(all)
elif ((${#targets[@]} == 0)); then
    targets=(hex-analyze hex-engine hex-rate hex-record hex-tourney)
fi

install_packages "${packages[@]}"
cmake --preset release --log-level=WARNING "${options[@]}" >&2
cmake --build build --parallel "$(nproc)" --target "${targets[@]}" >&2
