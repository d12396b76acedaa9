// Lowers types: each to a sort, and to the formula that a value is of it.
#include "language/aisp/lower/lowering.h"

typedef enum {
  FORM_SET, // none of the others: a value whose members are meant
  FORM_BOOL,
  FORM_NATURAL,
  FORM_INTEGER,
  FORM_REAL,
  FORM_STRING,
  FORM_ANY,
  FORM_FIN,
  FORM_VECTOR,
  FORM_COLLECTION,
  FORM_OPTION,
  FORM_UNKNOWN, // a type of which nothing is known
  FORM_PATTERN,
  FORM_INTERVAL,
  FORM_RECORD,
  FORM_PRODUCT,
  FORM_FUNCTION,
  FORM_UNION,
  FORM_REFINEMENT,
  FORM_RANGE,
} Form;

// A type past its definitions, with the parts that its form takes.
typedef struct {
  Form form;
  const AispNode *node;
  const AispNode *const *parts;
  size_t count;
  const Local *locals;
} Shape;

static Form form_named(Text name, size_t arguments) {
  static const struct {
    const char *names;
    size_t arguments;
    Form form;
  } forms[] = {
      {"𝔹 Bool Boolean", 0, FORM_BOOL},
      {"ℕ Nat", 0, FORM_NATURAL},
      {"ℤ Int Integer", 0, FORM_INTEGER},
      {"ℝ ℚ Real Float Number", 0, FORM_REAL},
      {"𝕊 String Text", 0, FORM_STRING},
      {"Any Json", 0, FORM_ANY},
      {"Fin", 1, FORM_FIN},
      {"Vec", 2, FORM_VECTOR},
      {"List Set Seq Array 𝒫 ℘", 1, FORM_COLLECTION},
      {"Maybe Option", 1, FORM_OPTION},
  };
  for (size_t i = 0; i < COUNT_OF(forms); i++)
    for (Text rest = text_of(forms[i].names), word;
         forms[i].arguments == arguments && text_split(&rest, ' ', &word);)
      if (text_equal(word, name))
        return forms[i].form;
  return FORM_SET;
}

// `[a-z][a-z0-9-]*`, as protocols write the types of their identifiers.
static bool is_pattern(Text text) {
  return text.size > strlen("[a-z]") && text.data[0] == '[' && text.data[2] == '-' &&
         !text_contains(text, " ");
}

static Shape shape_of(AispLowering *lowering, const AispNode *node, const Local *locals);

static Shape named_shape(AispLowering *lowering, Shape shape) {
  const Text name = shape.node->text;
  if (local_value(shape.locals, name))
    return shape;
  Definition *definition = definition_of(lowering, shape.node, NULL);
  const Form built_in = form_named(name, 0);
  // The guide "defines" ℕ and its fellows, which keep their meaning.
  if (definition && !definition->head && !(built_in && (unsigned char)*name.data > 'z') &&
      lowering_enter(lowering)) {
    definition->is_unfolding = true;
    shape = shape_of(lowering, definition->value, NULL);
    definition->is_unfolding = false;
    lowering->depth--;
    return shape;
  }
  shape.form = built_in ? built_in : map_find(&lowering->sorts, name) ? FORM_UNKNOWN : FORM_SET;
  return shape;
}

static Form infix_form(AispLowering *lowering, const AispNode *node, const Local *locals) {
  static const Form forms[AISP_OP_COUNT] = {[AISP_OP_CROSS] = FORM_PRODUCT,
                                            [AISP_OP_ARROW] = FORM_FUNCTION,
                                            [AISP_OP_BAR] = FORM_UNION,
                                            [AISP_OP_RANGE] = FORM_RANGE};
  for (size_t i = 0; node->op == AISP_OP_UNION && i < node->count; i++)
    if (is_type(lowering, node->children[i], locals))
      return FORM_UNION;
  return forms[node->op];
}

static Shape shape_of(AispLowering *lowering, const AispNode *node, const Local *locals) {
  Shape shape = {FORM_SET, node, node->children, node->count, locals};
  const AispNode *head = node->count ? node->children[0] : node;
  if (is_pattern(aisp_span_text(lowering->theory->document, node->span)) &&
      node->kind != AISP_LIST) {
    shape.form = FORM_PATTERN;
  } else if (node->kind == AISP_NAME) {
    return named_shape(lowering, shape);
  } else if (node->kind >= AISP_CALL && node->kind <= AISP_APPLY && head->kind == AISP_NAME) {
    const Form base = form_named(head->text, 0);
    const bool is_bounded =
        node->kind == AISP_INDEX && node->count == 3 && base >= FORM_NATURAL && base <= FORM_REAL;
    shape = (Shape){is_bounded ? FORM_INTERVAL : form_named(head->text, node->count - 1), node,
                    node->children + 1, node->count - 1, locals};
    if (!shape.form && (node->kind == AISP_GENERIC || node->kind == AISP_APPLY))
      shape.form = FORM_UNKNOWN;
  } else if (node->kind == AISP_POSTFIX) {
    shape.form = node->op == AISP_OP_OPTIONAL ? FORM_OPTION
                 : node->op == AISP_OP_TIMES  ? FORM_COLLECTION
                                              : FORM_UNKNOWN;
  } else if (node->kind == AISP_INTERVAL ||
             (node->kind == AISP_LIST && node->count == 2 && head->kind != AISP_STRING)) {
    shape.form = FORM_INTERVAL;
  } else if (node->kind == AISP_INFIX) {
    shape.form = infix_form(lowering, node, locals);
  } else if (node->kind == AISP_COMPREHENSION) {
    const bool binds = (aisp_is_infix(head, AISP_OP_IN) || aisp_is_infix(head, AISP_OP_COLON)) &&
                       head->children[0]->kind == AISP_NAME;
    shape.form = binds && is_type(lowering, head->children[1], locals) ? FORM_REFINEMENT : FORM_SET;
  } else if (aisp_is_record(node) && aisp_is_infix(head, AISP_OP_COLON)) {
    shape.form = FORM_RECORD;
  }
  return shape;
}

bool is_type(AispLowering *lowering, const AispNode *node, const Local *locals) {
  if (!lowering_enter(lowering))
    return false;
  const Form form = shape_of(lowering, node, locals).form;
  lowering->depth--;
  return form != FORM_SET && form != FORM_RANGE;
}

int64_t vector_length(AispLowering *lowering, const AispNode *type) {
  const Shape shape = shape_of(lowering, type, NULL);
  const Expr *length =
      shape.form == FORM_VECTOR ? lower_value(lowering, shape.parts[0], NULL) : NULL;
  return length && length->value.kind == VALUE_NUMBER && !length->value.number.large
             ? length->value.number.small
             : -1;
}

static const Sort *function_sort(AispLowering *lowering, Shape shape) {
  VEC(const Sort *) sorts = {};
  for (; shape.form == FORM_FUNCTION && budget_spend(&lowering->budget, 1);
       shape = shape_of(lowering, shape.parts[shape.count - 1], shape.locals)) {
    const Shape from = shape_of(lowering, shape.parts[0], shape.locals);
    for (size_t i = 0; i < (from.form == FORM_PRODUCT ? from.count : 1); i++)
      vec_push(
          lowering->arena, &sorts,
          lower_sort(lowering, from.form == FORM_PRODUCT ? from.parts[i] : from.node, from.locals));
  }
  vec_push(lowering->arena, &sorts, lower_sort(lowering, shape.node, shape.locals));
  return sort_compound(lowering->arena, SORT_FUNCTION, sorts.items, sorts.count);
}

static const Sort *sort_of_shape(AispLowering *lowering, Shape shape) {
  switch (shape.form) {
  case FORM_BOOL:
    return &BOOL_SORT;
  case FORM_NATURAL:
  case FORM_INTEGER:
  case FORM_FIN:
  case FORM_RANGE:
    return &INT_SORT;
  case FORM_REAL:
    return &REAL_SORT;
  case FORM_STRING:
  case FORM_PATTERN:
    return &STRING_SORT;
  case FORM_INTERVAL:
    return shape.node->kind == AISP_INDEX
               ? lower_sort(lowering, shape.node->children[0], shape.locals)
               : &REAL_SORT;
  case FORM_VECTOR:
  case FORM_COLLECTION:
    return sort_collection(lowering->arena, SORT_LIST,
                           lower_sort(lowering, shape.parts[shape.count - 1], shape.locals));
  case FORM_UNKNOWN:
    return sort_named(lowering->arena,
                      aisp_span_text(lowering->theory->document, shape.node->span));
  case FORM_FUNCTION:
    return function_sort(lowering, shape);
  case FORM_REFINEMENT:
    return lower_sort(lowering, shape.parts[0]->children[1], shape.locals);
  default:
    return &ANY_SORT;
  }
}

const Sort *lower_sort(AispLowering *lowering, const AispNode *type, const Local *locals) {
  if (!lowering_enter(lowering))
    return &ANY_SORT;
  const Sort *sort = sort_of_shape(lowering, shape_of(lowering, type, locals));
  lowering->depth--;
  return sort;
}

static const Expr *both(AispLowering *lowering, const Expr *first, const Expr *second) {
  return first && second ? expr_both(lowering->arena, first, second) : NULL;
}

// A variable of the sort needs no test.
static const Expr *test(AispLowering *lowering, Primitive op, SortKind kind, const Expr *value) {
  const Sort *sort = expr_is_variable(value) ? value->sort : NULL;
  const bool is_known =
      sort && (sort->kind == kind || (kind == SORT_REAL && sort->kind == SORT_INT));
  return is_known ? expr_boolean(lowering->arena, true) : folded_one(lowering, op, value);
}

static const Expr *compare(AispLowering *lowering, Primitive op, const Expr *value, Shape shape,
                           size_t part) {
  return folded_pair(lowering, op, value, lower_value(lowering, shape.parts[part], shape.locals));
}

static const Expr *is_natural(AispLowering *lowering, const Expr *value) {
  return both(lowering, test(lowering, OP_IS_INT, SORT_INT, value),
              folded_pair(lowering, OP_AT_LEAST, value, expr_integer(lowering->arena, 0)));
}

// A part of a type. There, a name that nothing defines is a type, and a value stands for itself.
static const Expr *part_holds(AispLowering *lowering, const AispNode *part, const Expr *value,
                              const Local *locals) {
  const Shape shape = shape_of(lowering, part, locals);
  const AispKind kind = shape.node->kind;
  if (shape.form == FORM_SET &&
      (kind == AISP_STRING || kind == AISP_NUMBER || map_find(&lowering->atoms, shape.node->text)))
    return folded_pair(lowering, OP_EQUAL, value, lower_value(lowering, shape.node, shape.locals));
  if (shape.form == FORM_SET && kind != AISP_SET && kind != AISP_COMPREHENSION &&
      !map_find(&lowering->types, shape.node->text))
    return text_is(shape.node->text, "∅") ? folded_one(lowering, OP_IS_EMPTY, value)
                                          : expr_boolean(lowering->arena, true);
  return lower_membership(lowering, part, value, locals);
}

static const Expr *items_hold(AispLowering *lowering, Shape shape, const Expr *value) {
  const Expr *item = fresh_variable(lowering, TEXT("item"), &ANY_SORT);
  const Expr *each = part_holds(lowering, shape.parts[shape.count - 1], item, shape.locals);
  if (each && !expr_is_true(each))
    each = expr_binder(lowering->arena, EXPR_FOR_ALL, item->name, &ANY_SORT,
                       expr_binary(lowering->arena, OP_IMPLIES,
                                   expr_binary(lowering->arena, OP_MEMBER, item, value), each));
  const Expr *all = both(lowering, folded_one(lowering, OP_IS_LIST, value), each);
  return shape.form == FORM_VECTOR
             ? both(lowering, all,
                    compare(lowering, OP_EQUAL, folded_one(lowering, OP_SIZE, value), shape, 0))
             : all;
}

static const Expr *fields_hold(AispLowering *lowering, Shape shape, const Expr *value) {
  const Expr *all = folded_one(lowering, OP_IS_RECORD, value);
  for (size_t i = 0; all && i < shape.count; i++) {
    const AispNode *type = shape.parts[i]->children[1];
    const Expr *name = expr_string(lowering->arena, shape.parts[i]->children[0]->text);
    const Expr *has = folded_pair(lowering, OP_HAS, value, name),
               *field = folded_pair(lowering, OP_FIELD, value, name);
    const Expr *holds = field ? part_holds(lowering, type, field, shape.locals) : NULL;
    const bool is_optional = shape_of(lowering, type, shape.locals).form == FORM_OPTION;
    all = both(lowering, all,
               is_optional ? folded_pair(lowering, OP_IMPLIES, has, holds)
                           : both(lowering, has, holds));
  }
  return all;
}

static const Expr *parts_hold(AispLowering *lowering, Shape shape, const Expr *value) {
  const bool is_union = shape.form == FORM_UNION;
  const Expr *all = is_union ? expr_boolean(lowering->arena, false)
                             : folded_pair(lowering, OP_EQUAL, folded_one(lowering, OP_SIZE, value),
                                           expr_integer(lowering->arena, (int64_t)shape.count));
  for (size_t i = 0; all && i < shape.count; i++) {
    const Expr *part =
        is_union ? value
                 : folded_pair(lowering, OP_AT, value, expr_integer(lowering->arena, (int64_t)i));
    all = folded_pair(lowering, is_union ? OP_OR : OP_AND, all,
                      part ? part_holds(lowering, shape.parts[i], part, shape.locals) : NULL);
  }
  return all;
}

static const Expr *interval_holds(AispLowering *lowering, Shape shape, const Expr *value) {
  const bool is_half_open = shape.node->kind == AISP_INTERVAL,
             opens_left = is_half_open && text_is(shape.node->text, "(");
  const Expr *within =
      both(lowering, compare(lowering, opens_left ? OP_GREATER : OP_AT_LEAST, value, shape, 0),
           compare(lowering, is_half_open && !opens_left ? OP_LESS : OP_AT_MOST, value, shape, 1));
  if (shape.form == FORM_RANGE)
    return both(lowering, test(lowering, OP_IS_INT, SORT_INT, value), within);
  return shape.node->kind == AISP_INDEX
             ? both(lowering,
                    lower_membership(lowering, shape.node->children[0], value, shape.locals),
                    within)
             : within;
}

static const Expr *refinement_holds(AispLowering *lowering, Shape shape, const Expr *value) {
  const AispNode *const *pattern = shape.parts[0]->children;
  const Expr *all = lower_membership(lowering, pattern[1], value, shape.locals);
  for (size_t i = 1; i < shape.count; i++)
    all = both(lowering, all,
               lower_value(lowering, shape.parts[i],
                           local_add(lowering, shape.locals, pattern[0]->text, value)));
  return all;
}

static const Expr *shape_holds(AispLowering *lowering, Shape shape, const Expr *value) {
  Arena *arena = lowering->arena;
  switch (shape.form) {
  case FORM_SET:
    return folded_pair(lowering, OP_MEMBER, value, lower_value(lowering, shape.node, shape.locals));
  case FORM_BOOL:
    return test(lowering, OP_IS_BOOL, SORT_BOOL, value);
  case FORM_NATURAL:
    return is_natural(lowering, value);
  case FORM_INTEGER:
    return test(lowering, OP_IS_INT, SORT_INT, value);
  case FORM_REAL:
    return test(lowering, OP_IS_REAL, SORT_REAL, value);
  case FORM_STRING:
    return test(lowering, OP_IS_STRING, SORT_STRING, value);
  case FORM_FIN:
    return both(lowering, is_natural(lowering, value), compare(lowering, OP_LESS, value, shape, 0));
  case FORM_VECTOR:
  case FORM_COLLECTION:
    return items_hold(lowering, shape, value);
  case FORM_OPTION:
    return folded_pair(lowering, OP_OR, folded_one(lowering, OP_IS_EMPTY, value),
                       part_holds(lowering, shape.parts[0], value, shape.locals));
  case FORM_PATTERN:
    return folded_pair(
        lowering, OP_MATCHES, value,
        expr_string(arena, text_format(arena, "^(?:%.*s)$",
                                       TEXT_ARGS(aisp_span_text(lowering->theory->document,
                                                                shape.node->span)))));
  case FORM_INTERVAL:
  case FORM_RANGE:
    return interval_holds(lowering, shape, value);
  case FORM_RECORD:
    return fields_hold(lowering, shape, value);
  case FORM_PRODUCT:
  case FORM_UNION:
    return parts_hold(lowering, shape, value);
  case FORM_REFINEMENT:
    return refinement_holds(lowering, shape, value);
  case FORM_UNKNOWN: // only a variable of the type is known to be of it
    if (value->sort && sort_equal(value->sort, sort_of_shape(lowering, shape)))
      return expr_boolean(arena, true);
    return expr_binary(
        arena, OP_MEMBER, value,
        expr_variable(arena, aisp_span_text(lowering->theory->document, shape.node->span)));
  default:
    return shape.form == FORM_ANY ? expr_boolean(arena, true) : NULL;
  }
}

const Expr *lower_membership(AispLowering *lowering, const AispNode *type, const Expr *value,
                             const Local *locals) {
  if (!lowering_enter(lowering))
    return lower_stuck(lowering, type);
  const Expr *formula = shape_holds(lowering, shape_of(lowering, type, locals), value);
  lowering->depth--;
  return formula && !expr_is_oversized(formula) ? formula : lower_stuck(lowering, type);
}
