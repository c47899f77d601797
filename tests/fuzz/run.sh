#!/usr/bin/env bash
# Fuzzes parsers under AddressSanitizer and UBSan, as many at once as there are processors.
#   tests/fuzz/run.sh [SECONDS [TARGET...]]   by default every target, for 300 s each
# A finding is left in build-fuzz/. Once it is mended, move it into seeds/, where a test replays it.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
source tools/packages.sh

seconds=${1:-300}
targets=("${@:2}")
((${#targets[@]})) || mapfile -t targets < <(ls tests/fuzz/seeds)

install_packages "${build_packages[@]}" "${test_packages[@]}" clang-19 libclang-rt-19-dev
cmake --preset fuzz --log-level=WARNING
cmake --build build-fuzz --parallel "$(nproc)" --target fuzz

fuzz() {
    local status=0
    mkdir -p "build-fuzz/corpus/$2"
    HEXARENA_FUZZ_TARGET=$2 build-fuzz/tests/bin/fuzz -max_total_time="$1" -timeout=20 -max_len=2048 \
        -artifact_prefix="build-fuzz/$2-" "build-fuzz/corpus/$2" "tests/fuzz/seeds/$2" \
        2>"build-fuzz/$2.log" || status=1
    echo "$2: $(tail -n 2 "build-fuzz/$2.log" | grep -E '^Done|Test unit' || echo "see build-fuzz/$2.log")"
    return $status
}
export -f fuzz
printf '%s\n' "${targets[@]}" | xargs -n 1 -P "$(nproc)" bash -c 'fuzz "$@"' fuzz "$seconds"
