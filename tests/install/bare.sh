#!/bin/sh
# usage: bare.sh SUITE [MIRROR]
# Runs the README's two commands on a bare system with only make and GCC 16, from the last commit.
# It needs root. KEEP=DIR creates the system there, and keeps it for inspection.
# APT_CONF=FILE adds settings for its apt, such as those that a mirror or a proxy needs.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
system=${KEEP:-$(mktemp -d)}
[ -n "${KEEP:-}" ] || trap 'rm -rf --one-file-system "$system"' EXIT

# An older debootstrap has no script for a newer suite, and every Debian suite uses that of sid.
script=$([ -e "/usr/share/debootstrap/scripts/$1" ] && echo "$1" || echo sid)
debootstrap --variant=minbase --include=make,gcc-16 "$1" "$system" "${2:-}" "$script" >/dev/null
[ -z "${APT_CONF:-}" ] || cp "$APT_CONF" "$system/etc/apt/apt.conf.d/99local"
chmod 755 "$system"
git -C "$root" archive --prefix=ninesight/ HEAD | tar -xC "$system"

# The mounts are in a private namespace, and are removed with it.
# shellcheck disable=SC2016
unshare --mount sh -ec '
    mount -t proc proc "$0/proc"
    mount --rbind /dev "$0/dev"
    env -i HOME=/root PATH=/usr/sbin:/usr/bin ${http_proxy:+http_proxy="$http_proxy"} \
        chroot "$0" sh -ec "cd /ninesight; make demo; make test"' "$system"
