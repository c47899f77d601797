#!/usr/bin/env bash
# Sets up and runs every benchmark, beside the peers that the environment names.
#   tests/bench/run.sh [BENCHMARK [PART...]]   only one of the folders here, or parts of it
# docs/performance.md lists the variables and the parts.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."

tools/setup.sh --tests
if (($#)); then
    exec "build/bench/$1" "${@:2}"
fi
status=0
for folder in tests/bench/*/; do
    name=$(basename "$folder")
    printf '\n== %s\n' "$name"
    "build/bench/$name" || status=1
done
exit $status
