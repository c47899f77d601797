#!/usr/bin/env bash
# A project that gets the last commit with FetchContent, and builds it in the plainest way.
set -euo pipefail
# shellcheck source=tests/project/git_sandbox.sh
source "$(dirname "${BASH_SOURCE[0]}")/git_sandbox.sh"

cat >CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.25)
project(Outside LANGUAGES CXX)
include(FetchContent)
FetchContent_Declare(Hexarena GIT_REPOSITORY "file://$checkout" GIT_TAG $(git -C "$checkout" rev-parse HEAD))
FetchContent_MakeAvailable(Hexarena)

add_executable(rate-games \${hexarena_SOURCE_DIR}/examples/library/rate_games.cpp)
target_link_libraries(rate-games PRIVATE hexarena::hexarena)
add_executable(released released.cpp)
target_link_libraries(released PRIVATE hexarena::source)
END
cat >released.cpp <<'END'
#include "lib/source/source_reader.hpp"
int main() { return hexarena::read_sources({.sources = {"-"}}, [](const auto&) {}).games == 1 ? 0 : 1; }
END

cmake -B build -DHEXARENA_WERROR="${HEXARENA_WERROR:-OFF}"
cmake --build build --parallel "$(nproc)" --target rate-games released hex-rate

# The build type, the batching and the packaging stay the outer project's own.
[[ -e build/CMakeFiles/released.dir/released.cpp.o ]]
grep -qx 'CMAKE_BUILD_TYPE:STRING=' build/CMakeCache.txt
[[ ! -e build/CPackConfig.cmake ]]

printf '%s\n' first,second,winner ada,bo,ada bo,ada,ada ada,bo,bo bo,ada,ada >results.csv
[[ $(build/rate-games results.csv | cut -d' ' -f1 | xargs) == 'ada bo' ]]
echo 'a1 swap' | build/released
build/_deps/hexarena-build/bin/hex-rate table results.csv | grep -q '4 games, 2 players'
