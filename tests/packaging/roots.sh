# shellcheck shell=bash
# Debian roots, for the scripts of this folder. They set `top`, and work in a directory of their
# own, which keeps the untouched root and the downloads for the next run.

this_release() {
    sed -n 's/^VERSION_CODENAME=//p' /etc/os-release
}

# Usage: make_fresh_root RELEASE
# Makes ./fresh from this machine's mirror.
make_fresh_root() {
    local mirror
    "${top:?}/scripts/install-packages" debootstrap
    # shellcheck disable=SC2016 # the field is apt's
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' \
        "Codename: $(this_release)" | sed -n 1p)
    rm -rf --one-file-system unfinished
    mkdir -p downloads
    unshare --mount debootstrap --variant=minbase --cache-dir="$PWD/downloads" "$1" unfinished \
        "${mirror:-http://deb.debian.org/debian}" >debootstrap.log ||
        { tail debootstrap.log; return 1; }
    echo force-unsafe-io >unfinished/etc/dpkg/dpkg.cfg.d/unsafe-io
    mv unfinished fresh
}

# Usage: copy_fresh_root NAME
# The copy has ./sources as its /work.
copy_fresh_root() {
    rm -rf --one-file-system "$1"
    cp -a fresh "$1"
    cp -a sources "$1/work"
    cp "$top/tests/packaging/steps" "$1/work"
}

# Usage: step ROOT FUNCTION
# Runs a function of tests/packaging/steps. Its mounts are private, and end with it.
step() {
    echo "== $2"
    # shellcheck disable=SC2016 # for the inner shell
    unshare --mount --pid --fork --mount-proc="$PWD/$1/proc" sh -ec '
        mount --bind downloads "$1/var/cache/apt/archives"
        exec chroot "$1" env -i PATH=/usr/sbin:/usr/bin bash /work/steps "$2"' sh "$@"
}
