#!/bin/sh
# run.sh BUILD SECONDS [READER...]: fuzzes each reader, starting from the project's files of its kind.
set -eu
build=$1 seconds=$2
shift 2

"$build/fuzz_readers" | while read -r reader extension; do
  case " ${*:-$reader} " in *" $reader "*) ;; *) continue ;; esac
  corpus=$build/corpus/$reader
  mkdir -p "$corpus"
  find examples fuzz/seeds src -name "*$extension" -size -20k -exec cp {} "$corpus" \;
  echo "$reader"
done | xargs -P "$(nproc)" -I % sh -c '
  READER=% "$0/fuzz_readers" "$0/corpus/%" -max_total_time="$1" -max_len=8192 -timeout=40 -rss_limit_mb=3000 \
    -artifact_prefix="$0/%-" >"$0/%.log" 2>&1 && echo "%: $(tail -n 1 "$0/%.log")" || { echo "%: see $0/%.log"; exit 1; }
' "$build" "$seconds"
