// The primitives on sets, lists and records.
#include "language/logic/evaluator.h"

#include "support/base/utf8.h"

enum {
  SHORT_LIST = 8,  // is searched in order
  SEARCH_STEPS = 8 // what a search or a sort is charged, for each item that it places
};

static bool charge(const Application *step, uint64_t ticks) {
  return evaluator_charge(step->evaluator, step->expr, ticks);
}

static Value *copy_items(const Application *step, const Value *items, size_t count) {
  Value *copy = NEW_ARRAY(step->evaluator->arena, Value, count);
  for (size_t i = 0; i < count; i++)
    copy[i] = items[i];
  return copy;
}

static bool compares_functions(const Application *step) {
  return evaluator_fail(step->evaluator, FAULT_UNSUPPORTED, step->expr, "compares functions");
}

bool step_make_set(const Application *step, Value *items, size_t count, Value *set) {
  for (size_t i = 0; i < count; i++) {
    if (!value_is_comparable(items[i]))
      return compares_functions(step);
    if (!charge(step, SEARCH_STEPS * value_weight(items[i])))
      return false;
  }
  *set = value_set(step->evaluator->arena, items, count);
  return true;
}

// A list is sorted once, however often it is searched.
bool step_as_set(const Application *step, Value collection, Value *set) {
  Evaluator *evaluator = step->evaluator;
  const Compound *list = collection.compound;
  const MapValue *known = map_find(&evaluator->indexes, KEY_OF(list));
  if (collection.kind == VALUE_SET || known) {
    *set = (Value){.kind = VALUE_SET, .compound = known ? known->constant : list};
    return true;
  }
  if (!step_make_set(step, copy_items(step, list->items, list->count), list->count, set))
    return false;
  map_insert(evaluator->arena, &evaluator->indexes, KEY_OF(list), NULL)->constant = set->compound;
  return true;
}

static bool make_list(const Application *step, const Value *items, size_t count, Value *list) {
  *list = value_list(step->evaluator->arena, items, count);
  return charge(step, value_weight(*list));
}

static bool member(const Application *step, Value item, Value collection, Value *value) {
  if (!value_is_comparable(item) || !value_is_comparable(collection))
    return compares_functions(step);
  if (!charge(step, SEARCH_STEPS * value_weight(item)))
    return false;
  *value = value_boolean(false);
  if (collection.compound->count <= SHORT_LIST) {
    for (size_t i = 0; i < collection.compound->count && !value->boolean; i++)
      value->boolean = value_compare(item, collection.compound->items[i]) == 0;
    return true;
  }
  Value set;
  if (!step_as_set(step, collection, &set))
    return false;
  value->boolean = value_set_has(set, item);
  return true;
}

// Subset, union, intersection and difference.
static bool combine_sets(const Application *step, Value *value) {
  Primitive op = step->expr->op;
  Value left;
  Value right;
  if (!step_as_set(step, step->args[0], &left) || !step_as_set(step, step->args[1], &right) ||
      !charge(step, SEARCH_STEPS * value_weight(left)))
    return false;
  VEC(Value) kept = {};
  for (size_t i = 0; i < left.compound->count; i++)
    if (value_set_has(right, left.compound->items[i]) == (op == OP_INTERSECTION))
      vec_push(step->evaluator->arena, &kept, left.compound->items[i]);
  if (op == OP_SUBSET) {
    *value = value_boolean(kept.count == 0);
    return true;
  }
  for (size_t i = 0; op == OP_UNION && i < right.compound->count; i++)
    vec_push(step->evaluator->arena, &kept, right.compound->items[i]);
  return step_make_set(step, kept.items, kept.count, value);
}

static bool integers_between(const Application *step, Number first, Number last, Value *value) {
  int64_t span;
  if (first.large || last.large || ckd_sub(&span, last.small, first.small) || span >= INT32_MAX)
    return evaluator_fail(step->evaluator, FAULT_UNSUPPORTED, step->expr,
                          "is no short range of integers");
  size_t count = span < 0 ? 0 : (size_t)span + 1;
  if (!charge(step, SEARCH_STEPS * count))
    return false;
  Value *items = NEW_ARRAY(step->evaluator->arena, Value, count);
  for (size_t i = 0; i < count; i++)
    items[i] = value_integer(first.small + (int64_t)i);
  *value = value_set(step->evaluator->arena, items, count);
  return true;
}

static bool size_of(const Application *step, Value measured, Value *value) {
  if (value_is_compound(measured)) {
    *value = value_integer((int64_t)measured.compound->count);
  } else if (measured.kind == VALUE_NUMBER) {
    bool negative = number_sign(measured.number) < 0;
    *value =
        negative ? value_number(number_negate(step->evaluator->arena, measured.number)) : measured;
  } else if (measured.kind == VALUE_STRING) {
    *value = value_integer(0);
    for (size_t i = 0; i < measured.text.size; i++)
      value->number.small += !utf8_continues(measured.text.data[i]);
  } else {
    return step_undefined(step, "is undefined: the value has no size");
  }
  return value_is_compound(measured) || charge(step, value_weight(measured));
}

static bool field_of(const Application *step, Value *value) {
  if (step->args[0].kind != VALUE_RECORD)
    return step_undefined(step, "is undefined: only a record has fields");
  if (!step_expect(step, 1, VALUE_STRING))
    return false;
  const Value *field = value_field(step->args[0], step->args[1].text);
  if (field)
    *value = *field;
  return field || step_undefined(step, "is undefined: there is no such field");
}

static bool item_at(const Application *step, Value list, Value index, Value *value) {
  if (list.kind == VALUE_RECORD)
    return field_of(step, value);
  if (list.kind != VALUE_LIST || index.kind != VALUE_NUMBER)
    return step_undefined(step, "is undefined: it needs a list and a number");
  if (index.number.large || (uint64_t)index.number.small >= list.compound->count)
    return step_undefined(step, "is undefined: the index is out of range");
  *value = list.compound->items[index.number.small];
  return true;
}

static bool concatenate(const Application *step, Value *value) {
  bool strings = step->args[0].kind == VALUE_STRING;
  if (!step_expect(step, 0, strings ? VALUE_STRING : VALUE_LIST))
    return false;
  Buffer text = {.arena = step->evaluator->arena};
  VEC(Value) items = {};
  for (size_t i = 0; i < step->expr->count; i++) {
    Value part = step->args[i];
    if (!charge(step, SEARCH_STEPS * value_weight(part)))
      return false;
    if (strings)
      buffer_add(&text, part.text);
    for (size_t j = 0; !strings && j < part.compound->count; j++)
      vec_push(step->evaluator->arena, &items, part.compound->items[j]);
  }
  *value = strings ? value_string(buffer_text(&text))
                   : value_list(step->evaluator->arena, items.items, items.count);
  return true;
}

bool step_collection(const Application *step, Value *value) {
  const Value *args = step->args;
  size_t count = step->expr->count;
  switch (step->expr->op) {
  case OP_SET:
    return step_make_set(step, copy_items(step, args, count), count, value);
  case OP_LIST:
    return make_list(step, copy_items(step, args, count), count, value);
  case OP_RANGE:
    return step_expect(step, 0, VALUE_NUMBER) &&
           integers_between(step, args[0].number, args[1].number, value);
  case OP_ELEMENTS:
    return step_expect(step, 0, VALUE_LIST) && step_as_set(step, args[0], value);
  case OP_MEMBER:
    return step_expect(step, 1, VALUE_LIST) && member(step, args[0], args[1], value);
  case OP_SIZE:
    return size_of(step, args[0], value);
  case OP_AT:
    return item_at(step, args[0], args[1], value);
  case OP_CONCATENATE:
    return concatenate(step, value);
  default:
    return step_expect(step, 0, VALUE_LIST) && combine_sets(step, value);
  }
}

// The arguments are keys and values in turn.
static bool make_record(const Application *step, Value *value) {
  static const char MALFORMED[] = "is undefined: it needs distinct keys, each with a value";
  size_t count = step->expr->count / 2;
  Field *fields = NEW_ARRAY(step->evaluator->arena, Field, count);
  for (size_t i = 0; i < count; i++) {
    if (step->args[2 * i].kind != VALUE_STRING)
      return step_undefined(step, MALFORMED);
    fields[i] = (Field){step->args[2 * i].text, step->args[2 * i + 1]};
  }
  *value = value_record(step->evaluator->arena, fields, count);
  for (size_t i = 1; i < count; i++)
    if (text_equal(fields[i - 1].key, fields[i].key))
      return step_undefined(step, MALFORMED);
  return step->expr->count % 2 ? step_undefined(step, MALFORMED)
                               : charge(step, value_weight(*value));
}

static bool keys_of(const Application *step, const Compound *record, Value *value) {
  Value *keys = NEW_ARRAY(step->evaluator->arena, Value, record->count);
  for (size_t i = 0; i < record->count; i++)
    keys[i] = value_string(record->keys[i]);
  return step_make_set(step, keys, record->count, value);
}

bool step_record(const Application *step, Value *value) {
  const Value *args = step->args;
  switch (step->expr->op) {
  case OP_RECORD:
    return make_record(step, value);
  case OP_FIELD:
    return field_of(step, value);
  case OP_HAS:
    if (!step_expect(step, 1, VALUE_STRING))
      return false;
    *value = value_boolean(value_field(args[0], args[1].text) != NULL);
    return true;
  case OP_KEYS:
    return step_expect(step, 0, VALUE_RECORD) && keys_of(step, args[0].compound, value);
  default:
    return step_expect(step, 0, VALUE_RECORD) &&
           make_list(step, args[0].compound->items, args[0].compound->count, value);
  }
}
