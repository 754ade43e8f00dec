#!/bin/bash
# Installs the Debian packages that are missing, builds libprof in ./build, and runs or tests it.
set -euo pipefail

top=$(cd "$(dirname "$0")" && pwd)
build=$top/build

build_packages=(autoconf automake gcc libc6-dev libcapstone-dev libdw-dev libiberty-dev
    libjson-c-dev make pkg-config valgrind zlib1g-dev)
test_packages=(bash-completion binutils-gold cargo chromium chromium-driver clang cmake dwz
    firefox-esr g++ gdb git lcov libc++-dev libc++abi-dev libclang-rt-dev libcurl4 libdebuginfod1
    libssl-dev libtool-bin lld llvm locales meson mold musl-tools nginx-light python3-pytest
    python3-pytest-xdist python3-selenium rustc sqlite3 strace)
if [ "$(uname -m)" = x86_64 ]; then
    build_packages+=(gcc-multilib)
    test_packages+=(g++-multilib lib32z1)
fi

usage() {
    cat <<END
Usage: ./quickstart.sh run [OPTION]... PROGRAM [ARGUMENT]...   profile a program
       ./quickstart.sh test                                    run the tests
END
}

build_libprof() {
    [ -f "$top/configure" ] || "$top/autogen.sh"
    mkdir -p "$build"
    [ -f "$build/Makefile" ] || (cd "$build" && ../configure --quiet)
    make -s -C "$build" -j"$(nproc)"
}

case ${1-} in
run)
    [ $# -gt 1 ] || { usage >&2; exit 2; }
    # Standard input and output are the program's.
    { "$top/scripts/install-packages" "${build_packages[@]}"; build_libprof; } </dev/null >&2
    exec "$build/bin/libprof" "$@"
    ;;
test)
    "$top/scripts/install-packages" "${build_packages[@]}" "${test_packages[@]}"
    build_libprof
    status=0
    make -s -C "$build" -j"$(nproc)" check 2>&1 | tee "$build/check.log" || status=$?
    "$top/scripts/tally" "$build/check.log"
    exit $status
    ;;
-h | --help)
    usage
    ;;
*)
    usage >&2
    exit 2
    ;;
esac
