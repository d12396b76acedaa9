// A proof for finite carriers is a rewrite proof, some of whose lemmas are inversions.
#include "engine/report/lean/proof_lean.h"

const LeanWriter finite_proof_lean = {&finite_proof_kind, lean_write_proof};
