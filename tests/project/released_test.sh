#!/usr/bin/env bash
# Whatever the release installed keeps compiling and linking:  released_test.sh BUILD_FOLDER
# Against a new installation it includes each released header, links each released target, and
# builds and runs the release's own tools and example. outside/released/ is that project.
set -euo pipefail
# shellcheck source=tests/project/git_sandbox.sh
source "$(dirname "${BASH_SOURCE[0]}")/git_sandbox.sh"

release=67531ba
if ! git -C "$checkout" cat-file -e "$release^{commit}" 2>/dev/null; then
    echo "Skipped: the history of $checkout lacks the commit $release."
    exit 77
fi

# Not its lib/ and formats/, so that their headers can come only from the installation.
mkdir release
git -C "$checkout" archive $release tools examples | tar -x -C release
# Each target was named after its folder. A program for each includes that folder's headers, and
# after each header names the types and functions that it declared.
mkdir release/uses
git -C "$checkout" ls-tree -r --name-only $release lib formats | grep '\.hpp$' | while read -r header; do
    {
        echo "#include \"$header\""
        git -C "$checkout" show "$release:$header" | sed -nE \
            -e 's/^(class|struct|enum class|using) (\w+) [{:=f].*/namespace names { using all::\2; }/p' \
            -e 's/^[a-zA-Z][^(={]*[ &*](\w+)\(.*/namespace names { using all::\1; }/p'
    } >>"release/uses/$(cut -d/ -f2 <<<"$header").inc"
done

cmake --install "$1" --prefix "$PWD/prefix" --component library >/dev/null
cmake -G Ninja -S "$checkout/tests/project/outside/released" -B made -DRELEASE="$PWD/release" \
    -DCMAKE_PREFIX_PATH="$PWD/prefix"
cmake --build made --parallel "$(nproc)"

PATH=$PWD/made/bin:$PATH
hex-tourney run release/examples/ladder.json --games 2 --db t.db --report live.html >table
grep -q greedy table
grep -q 'Sparring ladder' live.html
[[ $(hex-record convert t.db --to jsonl | wc -l) == 6 ]]
hex-rate table t.db --format json | grep -q '"games":6,'
hex-analyze solve --board 3 --format json | grep -q '"winner":"black"'
[[ $(printf 'a1 swap\nb2 c3\n' | swap-rate -) == '1 of 2 games were swapped' ]]
