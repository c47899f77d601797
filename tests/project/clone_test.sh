#!/usr/bin/env bash
# The main job, built from nothing in a clone of the last commit and run from outside that clone.
set -euo pipefail
checkout=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
if ! command -v git >/dev/null || [[ ! -e $checkout/.git ]]; then
    echo "Skipped: $checkout is not a git checkout."
    exit 77
fi
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"

git clone --quiet --depth 1 "file://$checkout" 'a clone'
'a clone/examples/quickstart.sh' out >table
[[ $(awk '/Elo/ { found = 1 } found && $1 ~ /^[123]$/ { printf "%s ", $2 }' table) == 'mcts greedy random ' ]]
grep -q 'Sparring ladder' out/report.html
[[ -z $(git -C 'a clone' status --porcelain) ]]
