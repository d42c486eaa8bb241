# shellcheck shell=bash
# Sourced by the other scripts: installs what is missing, and builds.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# Each is a Debian package and a command that succeeds if what it provides is here, however it came.
to_build=(
    'build-essential: command -v cc && command -v make'
    'cmake: command -v cmake'
    'esbuild: command -v esbuild'
    'pkg-config: command -v pkg-config'
    'libmicrohttpd-dev: pkg-config --exists libmicrohttpd'
    'libsqlite3-dev: pkg-config --exists sqlite3'
    'libcjson-dev: pkg-config --exists libcjson'
    'libglib2.0-dev: pkg-config --exists glib-2.0'
    'libsodium-dev: pkg-config --exists libsodium'
    'libutf8proc-dev: pkg-config --exists libutf8proc'
    'libqrencode-dev: pkg-config --exists libqrencode'
    'zlib1g-dev: pkg-config --exists zlib'
    'libssl-dev: pkg-config --exists libcrypto'
    'libcurl4-openssl-dev: pkg-config --exists libcurl'
    'libgettextpo-dev: test -f /usr/include/gettext-po.h'
    'curl: command -v curl'
    'jq: command -v jq'
)

# Installs the packages for building, and any others given in the same form.
install_missing() {
    local need missing=() as_root=()
    for need in "${to_build[@]}" "$@"; do
        PATH=$PATH:/usr/sbin bash -c "${need#*:}" >/dev/null 2>&1 || missing+=("${need%%:*}")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo)
    if ! command -v apt-get >/dev/null || ! command -v "${as_root[0]:-apt-get}" >/dev/null; then
        echo "Please install these, or your system's equivalents, and run this again: ${missing[*]}" >&2
        exit 1
    fi
    echo "Installing ${missing[*]}" >&2
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --yes --no-install-recommends "${missing[@]}" >/dev/null
}

# build FOLDER [CMAKE_FLAG...] builds everything there, or only $target. It is silent unless it fails.
build() {
    local folder=$root/$1 output
    shift
    output=$({ cmake -S "$root" -B "$folder" "$@" &&
        cmake --build "$folder" --parallel "$(nproc)" --target "${target:-all}"; } 2>&1) && return
    echo "$output" >&2
    return 1
}

# Puts a program on the PATH from the first of the packages that Debian has, without installing it:
# these packages would also start a server.
unpack_missing() {
    local program=$1 tools=$root/build/tools package
    shift
    export PATH=$PATH:/usr/sbin:$tools/usr/bin:$tools/usr/sbin
    for package; do
        command -v "$program" >/dev/null && return
        mkdir -p "$tools"
        (cd "$tools" && apt-get download -qq "$package" 2>/dev/null && dpkg -x "$package"_*.deb . && rm ./*.deb) || true
    done
    command -v "$program" >/dev/null || { echo "Please install $program, and run this again." >&2 && exit 1; }
}

# Puts a program that Debian lacks on the PATH from conda-forge, if micromamba is here to fetch it. The tests
# that need it say that they were skipped if it is not.
conda_forge_missing() {
    local prefix=$root/build/tools/$1
    export PATH=$PATH:$prefix/bin
    command -v "$1" >/dev/null || ! command -v micromamba >/dev/null ||
        micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "$1=$2" >&2 || true
}
