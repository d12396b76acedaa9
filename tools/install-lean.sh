#!/bin/sh
# Installs Lean 4 from conda-forge where Lawbook looks for it, unless Lean is there already.
set -eu

prefix=${XDG_DATA_HOME:-$HOME/.local/share}/lawbook-tools/lean
if command -v lean >/dev/null || [ -x "$prefix/bin/lean" ]; then
  exit 0
elif command -v micromamba >/dev/null; then
  echo "Installing Lean 4 in $prefix" >&2
  micromamba create --yes --quiet --prefix "$prefix" --override-channels -c conda-forge lean4
else
  echo "Lean's tests will be skipped. To run them, put lean or micromamba on PATH." >&2
fi
