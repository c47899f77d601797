#!/usr/bin/env bash
# Runs the main job from a portable archive, in a root that holds only the archive, /proc, /dev and
# the libraries of the conda environment's glibc: no shell, no locales and no gconv modules.
# Run it in the activated environment. It needs user namespaces, but not root.
#   tools/conda/try-archive.sh ARCHIVE
set -euo pipefail
archive=$(realpath "${1:?name the archive that make-archive.sh made}")
sysroot=${CONDA_BUILD_SYSROOT:?activate the environment of tools/conda/environment.yml first}
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
root=$folder/root
home='/opt/hex tools'

# bare TOOL ARGUMENT...: runs a tool of the archive in that root, with an empty environment.
bare() {
    # shellcheck disable=SC2016 # The inner shell expands these.
    unshare --map-root-user --mount sh -ec '
        mount --rbind /proc "$0/proc"
        mount --rbind /dev "$0/dev"
        exec env -i "$(PATH=$PATH:/usr/sbin:/sbin command -v chroot)" "$0" "$@"' \
        "$root" "$home/bin/$1" "${@:2}"
}

# expect PATTERN FILE
expect() {
    grep -qE "$1" "$2" || {
        echo "error: nothing matches '$1' in this result:" >&2
        head -c 2000 "$2" >&2
        exit 1
    }
}

mkdir -p "$root"/{dev,proc,tmp,lib64} "$root$home"
cp -L "$sysroot"/lib64/{ld-linux*.so.?,lib{c,dl,m,pthread,rt,util}.so.?} "$root/lib64"
tar --extract --file "$archive" --directory "$root$home" --strip-components=1 --no-same-owner
cd "$folder"

bare hex-tourney run "$home/share/doc/hexarena/examples/ladder.json" \
    --db /tmp/ladder.db --report /tmp/live.html --serve 0 >log 2>&1 || { tail log >&2 && exit 1; }
expect '^Watch it at http://' log
expect 'Sparring ladder' "$root/tmp/live.html"
bare hex-rate table /tmp/ladder.db | tee table
expect '^ +1 +mcts-1600 ' table
expect '^ +5 +greedy ' table
bare hex-rate report /tmp/ladder.db -o /tmp/report.html
expect 'Sparring ladder' "$root/tmp/report.html"

bare hex-analyze solve --board 4 --all --format json >solution
expect '"d1"' solution

printf '(;FF[4]GM[11]CA[Shift_JIS]SZ[5]PB[\x8eR\x93c]PW[b];B[a1])' >japanese.sgf
printf '(;FF[4]GM[11]CA[ISO-8859-1]SZ[5]PB[Ren\xe9]PW[b];B[a1])' >René.sgf
LC_ALL=C.UTF-8 cmake -E tar cf "$root/tmp/games.zip" --format=zip japanese.sgf René.sgf
bare hex-record convert /tmp/games.zip --to jsonl | tee games
expect '"first":"山田"' games
expect '"first":"René"' games

libc=$(realpath "$sysroot/lib64/libc.so.6")
echo "The archive works in a root that holds only glibc (${libc##*/})."
