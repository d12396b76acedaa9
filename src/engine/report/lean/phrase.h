// The phrases that writers share with the files that hold their work.
#pragma once

#include "engine/report/lean/writer.h"

// A way to write over the signature, with a name for each symbol that no other name can capture.
Lean lean_over(Arena *arena, Buffer *out, const Signature *signature);
// Appends the letters and digits of the user's text, with an underscore for each run of the rest.
void lean_identifier(Buffer *out, Text text);
// ` (op : G → G → G) (e : G)`
void lean_symbol_binders(Lean *lean);
// ` op e`
void lean_symbols(Lean *lean);
// ` h1 h2`, or the like with another stem.
void lean_numbered(Lean *lean, const char *stem, size_t count);
// `theorem claim : ¬ ... :=`
void lean_begin_refutation(Lean *lean, const Claim *claim);
// `fun G point op h1 h2 =>`, which begins a proof of the claim that a refutation denies.
void lean_assume(Lean *lean, const Claim *claim);
// ` fun x y p1 =>` for the law's variables and premises, or nothing if it has none.
void lean_introduce(Lean *lean, const Law *law);
// `def op (x y : Carrier) : Carrier :=`, for which Lean need make no code.
void lean_begin_operation(Lean *lean, size_t symbol);
