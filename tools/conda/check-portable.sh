#!/usr/bin/env bash
# Checks that the programs and libraries of an unpacked portable archive need only each other and
# the oldest glibc that Hexarena supports, wherever the folder is moved.
#   tools/conda/check-portable.sh FOLDER
set -euo pipefail
shopt -s nullglob
checkout=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
cd "${1:?name the folder of an unpacked archive}"
export LC_ALL=C
readelf=${READELF:-readelf}
glibc=$(sed -n 's/^set(HEXARENA_MINIMUM_glibc \(.*\))/\1/p' "$checkout/tools/cmake/dependencies.cmake")
status=0

fault() {
    echo "$file: error: $*" >&2
    status=1
}

is_part_of_glibc() {
    [[ $1 =~ ^(ld-linux[-a-z0-9]*|lib(c|dl|m|pthread|rt|util))\.so\.[0-9]+$ ]]
}

# dynamic_entries TAG: the values of the file's entries with that tag.
dynamic_entries() {
    "$readelf" --wide --dynamic "$file" | sed -nE "s/.*\(($1)\).*\[(.*)\]$/\2/p"
}

# A line "LIBRARY VERSION" for each symbol version that the file needs.
needed_versions() {
    "$readelf" --wide --version-info "$file" | awk '
        /^Version / { needs = $2 == "needs" }
        needs && $4 == "File:" { library = $5 }
        needs && $2 == "Name:" { print library, $3 }'
}

check_libraries() {
    local library search_path expected=\$ORIGIN
    [[ $file != bin/* ]] || expected+=/../lib/hexarena
    search_path=$(dynamic_entries 'RPATH|RUNPATH')
    [[ $search_path == "$expected" ]] || fault "its library search path is '$search_path', not '$expected'"
    while read -r library; do
        is_part_of_glibc "$library" || [[ $library != */* && -f lib/hexarena/$library ]] ||
            fault "needs $library, which is neither part of glibc nor in the archive"
    done < <(dynamic_entries NEEDED)
}

check_versions() {
    local library version newest=none
    while read -r library version; do
        if is_part_of_glibc "$library"; then
            newest=$version
            # Names such as GLIBC_PRIVATE and GLIBC_ABI_DT_RELR sort after every number.
            printf '%s\n' "$version" "GLIBC_$glibc" | sort --version-sort --check=quiet ||
                fault "needs $version, which glibc $glibc lacks"
        elif [[ -f lib/hexarena/$library ]]; then
            grep -qE "Index: .* Name: $version$" <("$readelf" --wide --version-info "lib/hexarena/$library") ||
                fault "needs $version, which the archive's $library lacks"
        fi
    done < <(needed_versions | sort --key=2 --version-sort)
    printf '%-36s %s\n' "$file" "$newest"
}

programs=(bin/*)
file=$PWD
((${#programs[@]})) || fault "there are no programs in bin/"
for file in "${programs[@]}" lib/hexarena/*; do
    check_libraries
    check_versions
done
exit "$status"
