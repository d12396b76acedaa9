// Reading and checking sets of invariants.
#include "language/logic/invariants.h"

#include "language/logic/proofir.h"

#define BODY TEXT("body")

struct Invariants {
  const Invariant *list;
  size_t count;
  // A misspelt name must not hide in a branch that most bodies never reach.
  const Invariant *unsupported;
  Text unknown_symbol;
};

const Invariants *invariants_make(Arena *arena, const Invariant *list, size_t count) {
  Invariants *invariants = NEW(arena, Invariants);
  *invariants = (Invariants){.list = list, .count = count};
  for (size_t i = 0; i < count && !invariants->unsupported; i++) {
    FreeSymbols symbols = {};
    expr_free_symbols(arena, list[i].formula, &symbols);
    VEC_EACH (use, symbols.uses) {
      if (!text_equal((*use)->name, BODY) && !invariants->unsupported) {
        invariants->unsupported = &list[i];
        invariants->unknown_symbol = (*use)->name;
      }
    }
  }
  return invariants;
}

const Invariants *invariants_from_json(Arena *arena, const Json *json, Diagnostics *diagnostics) {
  const Json *listed = json_get(json, "invariants");
  if (listed)
    json = listed;
  size_t count = json->kind == JSON_ARRAY ? json->count : 1;
  Invariant *list = NEW_ARRAY(arena, Invariant, count);
  for (size_t i = 0; i < count; i++) {
    const Json *item = json->kind == JSON_ARRAY ? &json->items[i] : json;
    const Json *formula = json_get(item, "formula");
    Text name = json_as_text(formula ? json_get(item, "name") : NULL);
    list[i].name = name.size ? name : text_format(arena, "%zu", i + 1);
    list[i].formula = proofir_read_formula(arena, formula ? formula : item, diagnostics);
    if (!list[i].formula)
      return NULL;
  }
  return invariants_make(arena, list, count);
}

Json invariants_to_json(Arena *arena, const Invariants *invariants) {
  Json list = json_array();
  for (size_t i = 0; i < invariants->count; i++) {
    Json item = json_object();
    json_set(arena, &item, "name", json_text(invariants->list[i].name));
    json_set(arena, &item, "formula", proofir_write_formula(arena, invariants->list[i].formula));
    json_push(arena, &list, item);
  }
  Json set = json_object();
  json_set(arena, &set, "invariants", list);
  return set;
}

static InvariantsResult failure(Arena *arena, InvariantsStatus status, const Invariant *invariant,
                                Text reason) {
  const char *verb = status == INVARIANTS_VIOLATED ? "is violated" : "cannot be checked";
  Text message = text_format(arena, "invariant %.*s %s: %.*s", TEXT_ARGS(invariant->name), verb,
                             TEXT_ARGS(reason));
  return (InvariantsResult){.status = status, .name = invariant->name, .message = message};
}

static InvariantsResult check_one(Evaluator *evaluator, const Invariant *invariant) {
  static const InvariantsStatus STATUSES[] = {
      [FAULT_UNDEFINED] = INVARIANTS_VIOLATED,
      [FAULT_MISSING_REFERENCE] = INVARIANTS_MISSING_REFERENCE,
      [FAULT_UNSUPPORTED] = INVARIANTS_UNSUPPORTED,
      [FAULT_OUT_OF_FUEL] = INVARIANTS_OUT_OF_FUEL,
  };
  Truth truth = evaluate_formula(evaluator, invariant->formula);
  if (truth == TRUTH_TRUE)
    return (InvariantsResult){.status = INVARIANTS_HOLD};
  Fault fault = evaluator->fault;
  InvariantsStatus status = truth == TRUTH_FALSE ? INVARIANTS_VIOLATED : STATUSES[fault.kind];
  if (status == INVARIANTS_UNSUPPORTED || status == INVARIANTS_OUT_OF_FUEL)
    return failure(evaluator->arena, status, invariant, fault_text(evaluator->arena, fault));
  Explanation explanation = explain_failure(evaluator, invariant->formula);
  InvariantsResult result = failure(evaluator->arena, status, invariant, explanation.message);
  result.facts = explanation.facts;
  return result;
}

InvariantsResult invariants_check(const Invariants *invariants, Arena *arena, const Json *body,
                                  CidResolver resolver, Budget *budget) {
  InvariantsResult result = {.status = INVARIANTS_HOLD};
  if (invariants->count == 0)
    return result;
  if (invariants->unsupported)
    return failure(arena, INVARIANTS_UNSUPPORTED, invariants->unsupported,
                   text_format(arena, "%.*s is neither `body` nor a known function",
                               TEXT_ARGS(invariants->unknown_symbol)));
  Value value;
  if (!value_from_json(arena, body, &value))
    return failure(arena, INVARIANTS_UNSUPPORTED, &invariants->list[0],
                   TEXT("the body holds a number that is past the limit of size"));
  Model model = {};
  model_define(arena, &model, BODY, value);
  Evaluator evaluator = {.arena = arena, .budget = budget, .model = &model, .resolver = resolver};
  for (size_t i = 0; i < invariants->count; i++) {
    InvariantsResult next = check_one(&evaluator, &invariants->list[i]);
    if (next.status == INVARIANTS_VIOLATED)
      return next;
    if (result.status == INVARIANTS_HOLD)
      result = next;
  }
  return result;
}
