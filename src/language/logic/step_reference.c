// The primitives that follow CIDs.
#include "language/logic/evaluator.h"

enum {
  CID_DIGITS = 128,
  RESOLVE_TICKS = 100,
};

typedef VEC(Value) Values;

static bool is_cid(Value value) {
  static const char PREFIX[] = "blake3-512:";
  if (value.kind != VALUE_STRING || value.text.size != strlen(PREFIX) + CID_DIGITS ||
      !text_starts_with(value.text, PREFIX))
    return false;
  for (size_t i = strlen(PREFIX); i < value.text.size; i++) {
    char digit = value.text.data[i];
    if (!(digit >= '0' && digit <= '9') && !(digit >= 'a' && digit <= 'f'))
      return false;
  }
  return true;
}

static void gather_cids(Arena *arena, Value value, Values *cids) {
  if (is_cid(value))
    vec_push(arena, cids, value);
  for (size_t i = 0; value_is_compound(value) && i < value.compound->count; i++) {
    if (value.compound->keys)
      gather_cids(arena, value_string(value.compound->keys[i]), cids);
    gather_cids(arena, value.compound->items[i], cids);
  }
}

// Sets `*target` to what the CID names, or to NULL. Each CID is fetched once.
static bool follow(const Application *step, Text cid, const Value **target) {
  Evaluator *evaluator = step->evaluator;
  const MapValue *known = map_find(&evaluator->references, cid);
  if (known) {
    *target = known->constant;
    return true;
  }
  CidResolver resolver = evaluator->resolver;
  const Json *json = resolver.resolve ? resolver.resolve(resolver.context, cid) : NULL;
  Value *value = json ? NEW(evaluator->arena, Value) : NULL;
  if (json && !value_from_json(evaluator->arena, json, value))
    return evaluator_fail(evaluator, FAULT_UNSUPPORTED, step->expr,
                          "holds a number that is past the limit of size");
  map_insert(evaluator->arena, &evaluator->references, cid, NULL)->constant = value;
  *target = value;
  return evaluator_charge(evaluator, step->expr, RESOLVE_TICKS + (json ? value_weight(*value) : 0));
}

static bool add_cids(const Application *step, const Value *holder, Values *cids) {
  if (!holder)
    return true;
  if (!evaluator_charge(step->evaluator, step->expr, value_weight(*holder)))
    return false;
  gather_cids(step->evaluator->arena, *holder, cids);
  return true;
}

// The CIDs that resolve, among those given and, in turn, the `inputCids` of what they name.
static bool reachable(const Application *step, Value *value) {
  Arena *arena = step->evaluator->arena;
  Values pending = {};
  Values reached = {};
  Map seen = {};
  if (!add_cids(step, &step->args[0], &pending))
    return false;
  while (pending.count > 0) {
    Value cid = vec_pop(&pending);
    bool added;
    const Value *target = NULL;
    map_insert(arena, &seen, cid.text, &added);
    if (added && !follow(step, cid.text, &target))
      return false;
    if (!target)
      continue;
    vec_push(arena, &reached, cid);
    const Value *header = value_field(*target, TEXT("header"));
    if (!add_cids(step, value_field(*target, TEXT("inputCids")), &pending) ||
        (header && !add_cids(step, value_field(*header, TEXT("inputCids")), &pending)))
      return false;
  }
  return step_make_set(step, reached.items, reached.count, value);
}

bool step_reference(const Application *step, Value *value) {
  Values cids = {};
  if (step->expr->op == OP_CIDS)
    return add_cids(step, &step->args[0], &cids) &&
           step_make_set(step, cids.items, cids.count, value);
  if (step->expr->op == OP_REACHABLE)
    return reachable(step, value);
  const Value *target = NULL;
  if (!step_expect(step, 0, VALUE_STRING) || !follow(step, step->args[0].text, &target))
    return false;
  if (step->expr->op == OP_RESOLVES)
    *value = value_boolean(target != NULL);
  else if (target)
    *value = *target;
  else
    return evaluator_fail(step->evaluator, FAULT_MISSING_REFERENCE, step->expr,
                          "follows a CID that names nothing at hand");
  return true;
}
