#!/bin/sh
# Witnesses Lawbook's own records under the grammars that ship, and verifies that with the core alone.
set -eu
book=conformance
. "$(dirname "$0")/tour.sh"
out=$LAWBOOK_HOME
mkdir -p "$out"

say "The extension's record: its spec, grammar, parser and policy."
show publish "${GCP_SPEC:-docs/grammars.md}" --grammar gcp-claim --bundle "$out/extension.proof"
say "A witness and a refusal of our own."
show check examples/grammar/order.json --grammar examples/grammar/order.schema.json --witness "$out/witness.proof"
show check examples/grammar/bad-order.json --grammar examples/grammar/order.schema.json --witness "$out/refusal.proof" || test $? = 1
say "Their records conform to the protocol."
show check "$out/witness.proof" "$out/refusal.proof" --grammar gcp-claim --witness "$out/claims.proof"
show check "$out/refusal.proof" --grammar gcp-refusal --witness "$out/refusals.proof"
show check "$out/witness.proof" --grammar gcp-witness --invariants gcp-graph \
  --requires "$out/claims.proof" --requires "$out/refusals.proof" --witness "$out/self.proof"
say "The core verifies that witness, and links no parser."
"$lawbook-verify" "$out/self.proof"
