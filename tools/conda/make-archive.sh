#!/usr/bin/env bash
# Makes the portable archive: the tools, with every library that they need except glibc.
# Run it in the activated environment of environment.yml. It prints the archive's path.
#   tools/conda/make-archive.sh [BUILD_FOLDER]   default: build-portable in the checkout
set -euo pipefail
shopt -s inherit_errexit
checkout=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
build=$(realpath --canonicalize-missing "${1:-$checkout/build-portable}")

fail() {
    echo "error: $*" >&2
    exit 1
}

# bundle_needs_of FILE: copies the environment's libraries that FILE needs, and those that they need.
bundle_needs_of() {
    local needs needed library
    needs=$(patchelf --print-needed "$1")
    while read -r needed; do
        [[ -f $CONDA_PREFIX/lib/${needed##*/} ]] || continue
        # Some conda libraries name another by the full path of a link to it.
        library=$(patchelf --print-soname "$CONDA_PREFIX/lib/${needed##*/}")
        library=${library:-${needed##*/}}
        [[ $needed == "$library" ]] || patchelf --replace-needed "$needed" "$library" "$1"
        if [[ ! -e $libraries/$library ]]; then
            install -m 755 "$CONDA_PREFIX/lib/$library" "$libraries/$library"
            "${STRIP:-strip}" --strip-unneeded "$libraries/$library"
            # shellcheck disable=SC2016 # The loader expands $ORIGIN.
            patchelf --force-rpath --set-rpath '$ORIGIN' "$libraries/$library"
            bundle_needs_of "$libraries/$library"
        fi
    done <<<"$needs"
}

# forget_environment FILE...: overwrites the environment's path with as many slashes. Otherwise OpenSSL
# would read its configuration, which can load code, from a path that on another machine may be anyone's.
forget_environment() (
    export LC_ALL=C
    # shellcheck disable=SC2001 # The replacement refers to the match.
    pattern=$(sed 's/[][\.*^$|]/\\&/g' <<<"$CONDA_PREFIX")
    sed -i "s|$pattern|${CONDA_PREFIX//?//}|g" "$@"
)

# field RECORD KEY: a text from conda's record of an installed package.
field() {
    sed -nE "s/^ {2,4}\"$2\": \"(.*)\",?$/\1/p" "$1"
}

# copy_licence_of PATH: copies the licence of the package that installed PATH, and describes it.
copy_licence_of() {
    local record name package
    record=$(grep -lF "\"$1\"" "$CONDA_PREFIX"/conda-meta/*.json) || fail "no conda package holds $1"
    name=$(field "$record" name)
    package=$(field "$record" extracted_package_dir)
    [[ -d $package/info ]] ||
        fail "conda's cache no longer holds $name and its licence; create the environment again"
    if [[ -d $package/info/licenses ]]; then
        cp -rT "$package/info/licenses" "$licences/$name"
    elif [[ -d $package/share/licenses ]]; then
        cp -rT "$package/share/licenses" "$licences/$name"
    elif [[ $(field "$record" license) != blessing ]]; then # SQLite is in the public domain.
        fail "the conda package $name has no licence text"
    fi
    echo "$name $(field "$record" version) $(field "$record" build): $(field "$record" license)"
}

copy_licences() {
    local path
    mkdir -p "$licences"
    cat <<'END'
The libraries in lib/hexarena, and those compiled into the tools, come from these conda-forge
packages. Only symbol tables and built-in paths were changed. Each package's recipe, in its
info/recipe folder, names its source code. Any file in lib/hexarena may be replaced with a
compatible one.

END
    {
        for path in "$libraries"/*; do
            copy_licence_of "lib/${path##*/}"
        done
        for path in boost/version.hpp CLI/CLI.hpp eigen3/Eigen/Core nlohmann/json.hpp \
            range/v3/version.hpp; do
            copy_licence_of "include/$path"
        done
    } | sort -u
}

if [[ -z ${CONDA_PREFIX:-} || -z ${CONDA_BUILD_SYSROOT:-} ]] || ! command -v patchelf >/dev/null; then
    fail "activate the environment of tools/conda/environment.yml first; see docs/building.md"
fi

cmake -S "$checkout" -B "$build" --preset release --log-level=WARNING >&2
cmake --build "$build" --parallel "$(nproc)" \
    --target hex-analyze hex-engine hex-rate hex-record hex-tourney >&2

version=$("$build/bin/hex-engine" --version)
name=hexarena-${version##* }-linux-$(uname -m)
root=$build/archive/$name
libraries=$root/lib/hexarena
licences=$root/share/doc/hexarena/licences
rm -rf "$build/archive" "$build/$name.tar.gz"
cmake --install "$build" --component tools --strip --prefix "$root" >/dev/null
mkdir -p "$libraries"

for tool in "$root"/bin/*; do
    # RPATH and not RUNPATH, so that a cluster's LD_LIBRARY_PATH cannot put an older library first.
    # shellcheck disable=SC2016 # The loader expands $ORIGIN.
    patchelf --force-rpath --set-rpath '$ORIGIN/../lib/hexarena' "$tool"
    bundle_needs_of "$tool"
done
forget_environment "$libraries"/*
copy_licences >"$build/archive/licences.txt"
mv "$build/archive/licences.txt" "$licences/README.txt"

"$checkout/tools/conda/check-portable.sh" "$root" >&2
tar --create --gzip --file "$build/$name.tar.gz" --directory "$build/archive" \
    --sort=name --owner=0 --group=0 --numeric-owner --mode=go-w "$name"
echo "$build/$name.tar.gz"
