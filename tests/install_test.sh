#!/usr/bin/env bash
# An installed copy works on its own: the program, its manual, and the library from C and Python.
set -euo pipefail

examples=$PWD/examples/library
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cmake --install "$1" --prefix "$work/usr" >/dev/null
cd "$work"
libraries=$(dirname "$(find "$work/usr" -name liblawbook.a)")
export LAWBOOK_HOME=$work/book PKG_CONFIG_PATH=$libraries/pkgconfig LD_LIBRARY_PATH=$libraries

expect() {
  local output
  output=$("${@:2}")
  [[ $output == *"$1"* ]] || { echo "${*:2} did not print $1" >&2; exit 1; }
}

expect 'true' usr/bin/lawbook decide 'x*y = x' 'x*x = x'
expect '.SS pocket search' cat usr/share/man/man1/lawbook.1
expect 'search' bash -c '. usr/share/bash-completion/completions/lawbook
  COMP_WORDS=(lawbook pocket se); COMP_CWORD=2; _lawbook; echo "${COMPREPLY[@]}"'

foreign=$( (nm -D --defined-only "$libraries/liblawbook.so"; nm -g --defined-only "$libraries/liblawbook.a") |
  awk 'NF == 3 && $3 !~ /^lawbook_/')
[[ -z $foreign ]] || { echo "the library exports: $foreign" >&2; exit 1; }

cc "$examples/decide.c" $(pkg-config --cflags --libs lawbook) -o shared
expect '"boundary":"remembered"' ./shared 'x*y = x' 'x*x = x'

cc "$examples/decide.c" $(pkg-config --cflags --libs --static lawbook | sed 's/-llawbook/-l:liblawbook.a/') -o static
expect '"verdict":"false"' env -u LD_LIBRARY_PATH ./static 'x*y = y*x' 'x*x = x'

cmake -S "$examples" -B built -G Ninja -DCMAKE_PREFIX_PATH="$work/usr" >/dev/null
cmake --build built >/dev/null
expect '"verdict":"true"' built/decide E4 E8

expect 'false verified' python3 "$examples/decide.py" E43 E4512
