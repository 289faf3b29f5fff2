#!/usr/bin/env bash
# tools/debian.sh ROOT SDK [COMMAND...] runs a command in a copy of the checkout, in a Debian 13 root that starts with
# nothing but the .NET SDK. Without a command it makes the root anew, and runs the README's two.
# ./dev debian runs it as root from the root of the checkout, in a mount namespace that ends with it.
set -euo pipefail
root=$1 sdk=$2
shift 2

inside() {
    chroot "$root" env -i -C /creator HOME=/root LANG=C.UTF-8 PATH=/usr/sbin:/usr/bin DEBIAN_FRONTEND=noninteractive "$@"
}

if (($# == 0)); then
    rm -rf --one-file-system "$root"
    set -- sh -c './dev run && ./dev test'
fi
if [[ ! -f $root/etc/debian_version || -d $root/debootstrap ]]; then
    mkdir -p "$root"
    debootstrap --variant=minbase trixie "$root"
fi

# The checkout's files keep their times, so a second build is incremental.
mkdir -p "$root/creator" "$root/usr/share/dotnet" "$root/usr/local/share/ca-certificates"
find "$root/creator" -mindepth 1 -maxdepth 1 ! -name 'build*' -exec rm -rf --one-file-system {} +
git -c safe.directory="$PWD" ls-files -z --cached --others --exclude-standard |
    tar --null --files-from=- --ignore-failed-read -c | tar -x --no-same-owner -C "$root/creator"

# The root reaches the network as this machine does.
cp -L /etc/hosts /etc/resolv.conf "$root/etc"
if [[ -d /usr/local/share/ca-certificates ]]; then
    cp -rLT /usr/local/share/ca-certificates "$root/usr/local/share/ca-certificates"
fi

mount --bind -o ro "$sdk" "$root/usr/share/dotnet"
mount --rbind /dev "$root/dev"
mount -t proc proc "$root/proc"
# What the SDK's own instructions ask for.
if ! inside dpkg-query -s ca-certificates libicu76 &>/dev/null; then
    inside apt-get update -qq
    inside apt-get install -y -qq --no-install-recommends ca-certificates libicu76
fi
inside "$@"
