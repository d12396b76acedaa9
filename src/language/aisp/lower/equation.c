// From formulas to laws.
#include "language/aisp/lower/equation.h"

#include "language/logic/typing.h"
#include "support/base/limits.h"

typedef struct {
  Arena *arena;
  Typing typing;
  Signature *signature;
  Text carrier; // the type of every term
  Map variables;
} Reader;

static const Term *term_from(Reader *reader, const Expr *expr) {
  const Type *type = typing_of(&reader->typing, expr);
  const Text name = type_text(reader->arena, type);
  if (!reader->carrier.data)
    reader->carrier = name;
  if (expr->kind != EXPR_SYMBOL || (type->kind != TYPE_UNKNOWN && type->kind != TYPE_NAMED) ||
      !text_equal(name, reader->carrier))
    return NULL;
  const MapValue *variable = map_find(&reader->variables, expr->name);
  if (variable)
    return term_variable(reader->arena, (uint32_t)variable->number);
  const Term **arguments = NEW_ARRAY(reader->arena, const Term *, expr->count);
  for (size_t i = 0; i < expr->count; i++)
    if (!(arguments[i] = term_from(reader, expr->args[i])))
      return NULL;
  const uint32_t arity = (uint32_t)expr->count;
  return term_apply(reader->arena,
                    signature_add(reader->arena, reader->signature, expr->name, arity), arity,
                    arguments);
}

static bool equation_from(Reader *reader, const Expr *expr, Equation *equation) {
  return expr_is(expr, OP_EQUAL) && (equation->left = term_from(reader, expr->args[0])) &&
         (equation->right = term_from(reader, expr->args[1]));
}

static bool law_from(Reader *reader, const Expr *formula, Law *law) {
  Exprs premises = {};
  *law = (Law){};
  reader->variables = (Map){};
  if (formula->size > LIMIT_LAW_SYMBOLS)
    return false;
  for (; formula->kind == EXPR_FOR_ALL; formula = expr_body(formula))
    map_insert(reader->arena, &reader->variables, formula->name, NULL)->number =
        law->variable_count++;
  for (; expr_is(formula, OP_IMPLIES); formula = formula->args[1])
    expr_conjuncts(reader->arena, formula->args[0], &premises);
  if (expr_is(formula, OP_NOT))
    expr_conjuncts(reader->arena, formula->args[0], &premises);
  else if (!equation_from(reader, formula, &law->conclusion))
    return false;
  Equation *equations = NEW_ARRAY(reader->arena, Equation, premises.count);
  law->premises = equations;
  VEC_EACH (premise, premises)
    if (!equation_from(reader, *premise, &equations[law->premise_count++]))
      return false;
  return true;
}

bool equational_claim(Arena *arena, const Map *declared, Exprs assumptions, const Expr *goal,
                      Claim *claim, bool *is_whole) {
  Reader reader = {arena, {arena, .declared = declared}, .signature = NEW(arena, Signature)};
  Law *laws = NEW_ARRAY(arena, Law, assumptions.count + 1);
  bool *is_typed = NEW_ARRAY(arena, bool, assumptions.count);
  if (!typing_add(&reader.typing, goal))
    return false;
  for (size_t i = 0; i < assumptions.count; i++)
    is_typed[i] = typing_add(&reader.typing, assumptions.items[i]);
  if (!law_from(&reader, goal, laws))
    return false;
  *claim = (Claim){reader.signature, laws + 1, 0, laws, 1};
  for (size_t i = 0; i < assumptions.count; i++)
    claim->hypothesis_count +=
        is_typed[i] && law_from(&reader, assumptions.items[i], &laws[1 + claim->hypothesis_count]);
  if (!reader.signature->count)
    *reader.signature = magma_signature;
  *is_whole = claim->hypothesis_count == assumptions.count;
  return true;
}
