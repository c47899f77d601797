# shellcheck shell=bash
# Sourced by the project's scripts.

# shellcheck disable=SC2034 # The scripts that source this file use them.
{
    build_packages=(g++ cmake ninja-build make pkgconf dpkg-dev file libarchive-dev libboost-dev
        libcli11-dev libeigen3-dev libfmt-dev libmicrohttpd-dev librange-v3-dev libsqlite3-dev
        libsqlitecpp-dev libssl-dev libutf8proc-dev nlohmann-json3-dev zlib1g-dev librsvg2-bin
        bubblewrap python3)
    python_packages=(pybind11-dev python3-dev python3-numpy)
    test_packages=("${python_packages[@]}" libgtest-dev libgmock-dev librapidcheck-dev bsdutils git
        procps python3-jsonschema python3-pytest strace zip zstd)
}

# Whether Debian's packages can be installed, and are of use: conda's compiler does not see them.
uses_debian_packages() {
    command -v apt-get >/dev/null && command -v dpkg-query >/dev/null &&
        [[ -z ${CONDA_BUILD_SYSROOT:-} ]]
}

# install_packages NAME...: installs those Debian packages that are missing, and says which.
install_packages() {
    local missing=() package sudo=()
    if ! uses_debian_packages; then
        echo "Not using apt-get here; assuming the equivalents of these Debian packages: $*" >&2
        return
    fi
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing: ${missing[*]}" >&2
    ((EUID == 0)) || sudo=(sudo)
    "${sudo[@]}" apt-get update -qq >&2
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# Installs what tools/js pins, unless that is there already.
install_node_modules() {
    local stamp=tools/js/node_modules/.installed-lock.json
    ! cmp -s tools/js/package-lock.json "$stamp" || return 0
    npm ci --prefix tools/js --ignore-scripts --no-audit --no-fund --loglevel error >&2
    cp tools/js/package-lock.json "$stamp"
}
