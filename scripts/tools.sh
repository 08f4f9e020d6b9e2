# shellcheck shell=bash
# Finds or installs the tools that only developers need. Source this file.

TOOLS="${XDG_CACHE_HOME:-$HOME/.cache}/lopper"

# conda NAME PROGRAM PACKAGE...: puts conda-forge packages in $TOOLS/NAME, unless PROGRAM is there.
conda() {
    local prefix="$TOOLS/$1" program=$2
    shift 2
    [ -x "$prefix/bin/$program" ] && return
    if ! command -v micromamba >/dev/null; then
        echo "Install micromamba, so that it can fetch: $*" >&2
        return 1
    fi
    micromamba create --yes --prefix "$prefix" --channel conda-forge "$@" | tail -n 5 >&2
}

# debian PACKAGE...: installs Debian packages.
debian() {
    local as_root=()
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes \
        --no-install-recommends "$@" >/dev/null
}

# need PROGRAM PACKAGE...: installs Debian packages, unless PROGRAM is on the PATH.
need() {
    command -v "$1" >/dev/null || debian "${@:2}"
}

# with_target TARGET COMMAND...: runs a command with a Rust toolchain that can build for TARGET.
with_target() {
    local target=$1 version=1.94.0 host
    shift
    if [ -d "$(rustc --print target-libdir --target "$target")" ]; then
        "$@"
        return
    fi
    host=$(rustc --print host-tuple)
    conda "rust-$target" rustc --no-deps "rust=$version" "rust-std-$host=$version" \
        "rust-std-$target=$version"
    PATH="$TOOLS/rust-$target/bin:$PATH" "$@"
}
