#!/usr/bin/env bash
# The main job, built from nothing in a clone of the last commit and run from outside that clone.
set -euo pipefail
# shellcheck source=tests/project/git_sandbox.sh
source "$(dirname "${BASH_SOURCE[0]}")/git_sandbox.sh"

# If the builds go through ccache, as in CI, this lets it recognise the same files in another place.
export CCACHE_BASEDIR=$PWD

git clone --quiet --depth 1 "file://$checkout" 'a clone'
'a clone/examples/quickstart.sh' out >table
grep -qx 'Champion: mcts-1600.' table
grep -q 'Sparring ladder' out/report.html
[[ -z $(git -C 'a clone' status --porcelain) ]]
