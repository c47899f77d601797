#!/usr/bin/env bash
# Three classical results about Hex, each computed by the solver on the boards from 2x2 up.
# Usage: examples/classical-results.sh [LARGEST_SIDE]     (6 by default; 7 takes minutes)
set -euo pipefail
PATH=$PATH:$(dirname "$0")/../build/bin

# The winner with best play on the board $1 after the moves $2.
winner() {
    hex-analyze solve --board "$1" --moves "$2" --format json | cut -d'"' -f4
}

# On the board $1, the second player answers each first move by swapping or by playing on.
answer_every_opening() {
    local columns=({a..z}) swapped=0 kept=0 row column
    for ((row = 1; row <= $1; ++row)); do
        for column in "${columns[@]:0:$1}"; do
            if [[ $(winner "$1" "$column$row swap") == white ]]; then
                ((++swapped))
            elif [[ $(winner "$1" "$column$row") == white ]]; then
                ((++kept))
            else
                echo "no win for white was found after $column$row"
                return
            fi
        done
    done
    echo "white wins, by swapping $swapped openings and playing on after $kept"
}

for ((side = 2; side <= ${1:-6}; ++side)); do
    echo "${side}x$side"
    echo "  From the empty board (Nash):     $(winner "$side" "") wins"
    echo "  After the acute corner (Beck):   $(winner "$side" a1) wins"
    echo "  With the swap rule:              $(answer_every_opening "$side")"
done
