#!/usr/bin/env bash
# Builds the optimised tools into build/bin/. With apt-get it first installs missing packages.
# Without it, or in a conda environment that has a compiler, it names what is missing and stops.
#   tools/setup.sh              every tool, and the library
#   tools/setup.sh hex-record   only the tools named
#   tools/setup.sh --python     every tool, and the Python package in build/python/
#   tools/setup.sh --tests      all of these, and the tests
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
source tools/packages.sh

# has PROGRAM...: whether any of them is on the PATH.
has() {
    command -v "$@" >/dev/null
}

# Stops unless CMake can run. CMake then names the libraries that are missing.
require_build_programs() {
    local missing=() minimum found compiler=${CXX:-}
    minimum=$(sed -n 's/^cmake_minimum_required(VERSION \([0-9.]*[0-9]\))/\1/p' CMakeLists.txt)
    if ! has cmake; then
        missing+=("CMake $minimum or newer")
    else
        found=$(cmake --version | sed -n 's/^cmake.* version //p')
        printf '%s\n' "$minimum" "$found" | sort --version-sort --check=quiet ||
            missing+=("CMake $minimum or newer (found $found)")
    fi
    if [[ -n $compiler ]]; then
        has "${compiler%% *}" || missing+=("the C++ compiler $compiler, which CXX names")
    else
        has c++ g++ clang++ || missing+=("a C++ compiler: g++ or clang++")
    fi
    has ninja make || missing+=("ninja or make")
    ((${#missing[@]})) || return 0
    {
        echo "Hexarena needs these, which are missing or too old:"
        printf '  %s\n' "${missing[@]}"
        echo "Install them and run this again, which then checks the libraries."
        echo "docs/building.md shows how to get them all without root."
    } >&2
    exit 1
}

# The tests build without these, so their absence stops nothing.
name_missing_test_programs() {
    local missing=() program
    for program in bwrap chromium git node npm pgrep python3 script ssh strace zip; do
        has "$program" || missing+=("$program")
    done
    has firefox-esr firefox || missing+=(firefox)
    has sshd /usr/sbin/sshd || missing+=(sshd)
    ((${#missing[@]} == 0)) || echo "Some tests will fail or be skipped without: ${missing[*]}" >&2
}

# cached NAME: its value in an earlier configuration, if there is one.
cached() {
    [[ ! -f build/CMakeCache.txt ]] || sed -n "s/^$1:[A-Z]*=//p" build/CMakeCache.txt
}

packages=("${build_packages[@]}")
options=(-DHEXARENA_WERROR="${HEXARENA_WERROR:-OFF}")
every_tool=(hex-analyze hex-engine hex-rate hex-record hex-tourney)
targets=("$@")
if [[ ${1:-} == --tests ]]; then
    packages+=("${test_packages[@]}")
    has node || packages+=(nodejs)
    has npm || packages+=(npm)
    has chromium || packages+=(chromium)
    has firefox-esr firefox || packages+=(firefox-esr)
    options+=(-DHEXARENA_TESTS=ON -DHEXARENA_PYTHON=ON)
    targets=(all)
elif [[ ${1:-} == --python ]]; then
    packages+=("${python_packages[@]}")
    options+=(-DHEXARENA_PYTHON=ON)
    targets=("${every_tool[@]}" hexarena_python)
elif ((${#targets[@]} == 0)); then
    targets=("${every_tool[@]}" hexarena_library)
fi

if uses_debian_packages; then
    install_packages "${packages[@]}"
else
    require_build_programs
    [[ ${1:-} != --tests ]] || name_missing_test_programs
fi
if [[ ${1:-} == --tests ]] && has npm; then
    install_node_modules || echo "The browser tests will be skipped, since npm failed." >&2
fi

# CMake ignores CXX once it has chosen a compiler, as in an attempt before conda was activated.
generator=$(cached CMAKE_GENERATOR)
if [[ -n $generator && -n ${CXX:-} && $(cached CMAKE_CXX_COMPILER) != "$(command -v "${CXX%% *}")" ]]; then
    echo "Configuring afresh, since the compiler is now $CXX." >&2
    options+=(--fresh)
    generator=
fi
if [[ -z $generator ]]; then
    generator=Ninja
    has ninja || generator="Unix Makefiles"
fi

[[ -f build/CMakeCache.txt ]] ||
    echo "The first build takes a few minutes. Each line counts the steps and the seconds." >&2
export NINJA_STATUS=${NINJA_STATUS:-[%f/%t, %e s] }
cmake --preset release -G "$generator" --log-level=WARNING "${options[@]}" >&2
cmake --build build --parallel "$(nproc)" --target "${targets[@]}" >&2
