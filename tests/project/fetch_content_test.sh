#!/usr/bin/env bash
# A project that gets the last commit with FetchContent, in the plainest way. To keep the test short it
# links only the modules that read records. A program on the whole library is compiled here, and is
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
add_executable(to-sgf \${hexarena_SOURCE_DIR}/examples/library/to_sgf.cpp)
target_link_libraries(to-sgf PRIVATE hexarena::records)
END

cmake -B build -G 'Unix Makefiles' -DHEXARENA_WERROR="${HEXARENA_WERROR:-OFF}"
cmake --build build --parallel "$(nproc)" --target to-sgf
cmake --build build --target rate-games/fast

# The build type, the batching and the packaging stay the outer project's own.
[[ -n $(find build/CMakeFiles/to-sgf.dir -name to_sgf.cpp.o) ]]
grep -qx 'CMAKE_BUILD_TYPE:STRING=' build/CMakeCache.txt
[[ ! -e build/CPackConfig.cmake ]]

echo 'a1 swap' >game.txt
build/to-sgf game.txt | grep -F 'B[a1]'
