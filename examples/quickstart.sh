#!/usr/bin/env bash
# Sets up, plays rungs of the bundled engine, prints their Elo table and writes a report.
#   examples/quickstart.sh [FOLDER]   where the games and the report go (default: build/quickstart)
set -euo pipefail
checkout=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
out=${1:-$checkout/build/quickstart}

"$checkout/tools/setup.sh" hex-engine hex-rate hex-tourney
export PATH="$checkout/build/bin:$PATH"
mkdir -p "$out"

# Off a terminal, each game would get a line.
quiet=()
[[ -t 2 ]] || quiet=(--quiet)

# Running this again resumes. The flag lets it do so after hex-engine has been rebuilt.
hex-tourney run "$checkout/examples/ladder.json" --db "$out/ladder.db" --accept-changes "${quiet[@]}"
hex-rate report "$out/ladder.db" -o "$out/report.html"
echo "Open $out/report.html in a browser. The tools are in $checkout/build/bin." >&2
