// AISP statements as the invariants of a grammar.
#include "language/aisp/lower/theory.h"
#include "language/aisp/parse.h"

const Invariants *aisp_invariants(Arena *arena, Text source, Diagnostics *diagnostics) {
  const AispDocument *document = aisp_parse(arena, source, diagnostics);
  Map *variables = NEW(arena, Map);
  map_insert(arena, variables, TEXT("body"), NULL);
  const AispTheory *theory = aisp_lower(arena, document, variables, diagnostics);
  VEC(Invariant) list = {};
  VEC_EACH (meaning, theory->meanings) {
    const AispStatement *statement = meaning->statement;
    const Expr *formula = meaning->formula;
    const bool is_rule = meaning->role == AISP_ROLE_RULE || meaning->role == AISP_ROLE_DECLARATION;
    // A named formula is an invariant too, unless another statement builds on it.
    const bool is_named =
        meaning->role == AISP_ROLE_DEFINITION && !aisp_is_used(theory, statement->name);
    if ((is_rule || is_named) && meaning->obstacle)
      diagnose_error(diagnostics, "invariant", aisp_place(statement->span),
                     "this cannot be checked: %s", meaning->obstacle);
    else if (formula && (is_rule || (is_named && expr_is_formula(formula))))
      vec_push(arena, &list,
               (Invariant){statement->name.size ? statement->name
                                                : aisp_span_text(document, statement->span),
                           formula});
  }
  if (!list.count && !diagnostics_error(diagnostics))
    diagnose_error(diagnostics, "invariant", NO_SPAN, "this states no invariant");
  return diagnostics_error(diagnostics) ? NULL : invariants_make(arena, list.items, list.count);
}
