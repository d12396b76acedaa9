#!/bin/sh
# Installs what the named jobs of tools/packages.txt lack. Away from Debian, it prints the list.
set -eu

wanted=$(for job in "$@"; do sed -n "s/^$job  *//p" "$(dirname "$0")/packages.txt"; done)

if ! command -v apt-get >/dev/null; then
  echo "This is not Debian. Install your system's equivalents of:" $wanted >&2
  exit 0
fi

missing=
for package in $wanted; do
  dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' ||
    missing="$missing $package"
done
[ -n "$missing" ] || exit 0

echo "Installing:$missing" >&2
as_root=
[ "$(id -u)" -eq 0 ] || as_root=sudo
$as_root apt-get update -qq
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
