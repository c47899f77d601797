# shellcheck shell=bash
# Sourced by the tests that need the project's history. It sets `checkout`, and enters a temporary
# folder that is removed at the end. Without a git checkout the test is skipped.

checkout=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
if ! command -v git >/dev/null || [[ ! -e $checkout/.git ]]; then
    echo "Skipped: $checkout is not a git checkout."
    exit 77
fi
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder" || exit
