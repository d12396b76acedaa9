#!/bin/sh
# Takes part of Lean's own library into the book: outline, allowlist, verification, review, memory.
set -eu
book=lean
. "$(dirname "$0")/tour.sh"
PATH=$PATH:${XDG_DATA_HOME:-$HOME/.local/share}/lawbook-tools/lean/bin
command -v lean >/dev/null || { echo "Put lean or micromamba on PATH." >&2; exit 1; }
source=$(lean --print-prefix)/src/lean/Init/Data/Sum
out=$LAWBOOK_HOME
mkdir -p "$out"

say "A proof that compiles, but of something else than was asked."
show check examples/lean/Weaker.lean --statement examples/lean/Statement.lean || test $? = 1
show check examples/lean/Solution.lean --statement examples/lean/Statement.lean
say "What a part of Lean's library declares. Nothing is compiled, so this is advice."
show check "$source" --discover "$out/allowlist.json" --graph "$out/graph.dot"
say "Verify just those theorems. They wait for review."
show check "$source" --allowlist "$out/allowlist.json" --remember | tail -n 4
show review accept --all | tail -n 2
say "Now the book answers, until a source or an import changes."
show check "$source" --allowlist "$out/allowlist.json" | tail -n 4
