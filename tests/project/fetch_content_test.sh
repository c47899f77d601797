#!/usr/bin/env bash
# A project that gets the last commit with FetchContent, in the plainest way. To keep the test short it
# links only the modules that read sources. A program on the whole library is compiled here, and is
# linked and run by the test of the installation.
set -euo pipefail
# shellcheck source=tests/project/git_sandbox.sh
source "$(dirname "${BASH_SOURCE[0]}")/git_sandbox.sh"

cat >CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.25)
project(Outside LANGUAGES CXX)
include(FetchContent)
FetchContent_Declare(Hexarena GIT_REPOSITORY "file://$checkout" GIT_TAG $(git -C "$checkout" rev-parse HEAD))
FetchContent_MakeAvailable(Hexarena)

add_library(rate-games OBJECT \${hexarena_SOURCE_DIR}/examples/library/rate_games.cpp)
target_link_libraries(rate-games PRIVATE hexarena::hexarena)
add_executable(released released.cpp)
target_link_libraries(released PRIVATE hexarena::source)
END
cat >released.cpp <<'END'
#include "lib/source/source_reader.hpp"
int main() { return hexarena::read_sources({.sources = {"-"}}, [](const auto&) {}).games == 1 ? 0 : 1; }
END

cmake -B build -G 'Unix Makefiles' -DHEXARENA_WERROR="${HEXARENA_WERROR:-OFF}"
cmake --build build --parallel "$(nproc)" --target released
cmake --build build --target rate-games/fast

# The build type, the batching and the packaging stay the outer project's own.
[[ -e build/CMakeFiles/released.dir/released.cpp.o ]]
grep -qx 'CMAKE_BUILD_TYPE:STRING=' build/CMakeCache.txt
[[ ! -e build/CPackConfig.cmake ]]

echo 'a1 swap' | build/released
