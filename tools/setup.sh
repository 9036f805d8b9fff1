#!/bin/sh
# Usage: tools/setup.sh JOB...
# Installs the packages that tools/packages.txt lists for those jobs. Where it cannot, it names
# them and lets the build try, since they may be there in another form.
set -eu

is_installed() {
    case $1 in
    # Node and Rust often come from elsewhere, and Debian's would clash with them.
    nodejs) command -v node >/dev/null ;;
    npm) command -v npm >/dev/null ;;
    cargo | rustfmt) command -v "$1" >/dev/null ;;
    rust-clippy) command -v cargo-clippy >/dev/null ;;
    *) [ "$(dpkg-query -W -f '${db:Status-Status}\n' "$1" 2>/dev/null | sort | head -n 1)" = installed ] ;;
    esac
}

missing=
for job in "$@"; do
    packages=$(sed -n "s/^$job: //p" "$(dirname "$0")/packages.txt")
    [ -n "$packages" ] || { echo "tools/packages.txt lists no job \"$job\"" >&2; exit 2; }
    for package in $packages; do
        case "$missing " in *" $package "*) continue ;; esac
        is_installed "$package" || missing="$missing $package"
    done
done
[ -n "$missing" ] || exit 0

if ! command -v apt-get >/dev/null; then
    echo "This needs what Debian calls:$missing" >&2
    exit 0
fi

apt() {
    set -- env DEBIAN_FRONTEND=noninteractive apt-get -qq -y -o DPkg::Lock::Timeout=300 "$@"
    if [ "$(id -u)" = 0 ]; then
        "$@"
    elif [ -t 0 ]; then
        sudo "$@"
    else
        sudo -n "$@"
    fi
}

echo "Installing:$missing"
apt update || true # one source that is out of reach need not stop the others
# shellcheck disable=SC2086 # one word a package
apt install --no-install-recommends $missing >/dev/null ||
    echo "They could not be installed. As root, run: apt-get install$missing" >&2
