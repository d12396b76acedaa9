// Innermost normalisation. A right side is normalised as it is instantiated, so the bindings, which
// are already normal, are copied and never searched again.
#include "propose/prove/rewrite.h"

enum {
  BINDING_STACK_SIZE = 1024,
  RECURSION_LIMIT = 2048,
  STEP_LIMIT = 100000
};

// One call of rewriter_normalise.
typedef struct {
  Rewriter *rewriter;
  RewriteMode mode;
  Trace *trace;
  const Cell *limit;
  const Cell **free_bindings;
  // A contractum is built past its redex. `out - origin` is its place in the term being rewritten.
  const Cell *origin;
  unsigned depth;
} Pass;

bool rewriter_decreases(Rewriter *rewriter, const Rule *rule, const Cell *term,
                        const Cell *const *bindings) {
  if (rule->dominance == DOMINANCE_STRICT)
    return true;
  Cell *result = rewriter->contractum;
  if (flat_instantiate(rule->right, bindings, result, result + rewriter->capacity) == NULL)
    return false;
  rewriter->ticks += result->size;
  return !flat_equal(term, result) &&
         (rule->dominance == DOMINANCE_WEAK ||
          order_dominance(&rewriter->order, term, result, &rewriter->ticks) != DOMINANCE_NONE);
}

static bool is_decreasing(void *rewriter, const Rule *rule, const Cell *term,
                          const Cell *const *bindings) {
  return rewriter_decreases(rewriter, rule, term, bindings);
}

void rewriter_init(Rewriter *rewriter, Arena *arena, Order order, size_t capacity) {
  *rewriter = (Rewriter){
      .arena = arena,
      .order = order,
      .capacity = capacity,
      .work = flat_reserve(arena, capacity),
      .contractum = flat_reserve(arena, capacity),
      .bindings = arena_reserve(arena, BINDING_STACK_SIZE * sizeof(const Cell *)),
  };
}

static Index *index_for(Rewriter *rewriter, const Rule *rule) {
  return rule->dominance == DOMINANCE_NONE ? &rewriter->unoriented : &rewriter->oriented;
}

void rewriter_add(Rewriter *rewriter, Rule *rule) {
  index_insert(index_for(rewriter, rule), rewriter->arena, rule);
}

void rewriter_remove(Rewriter *rewriter, const Rule *rule) {
  index_remove(index_for(rewriter, rule), rule);
}

static bool is_strict(void *, const Rule *rule, const Cell *, const Cell *const *) {
  return rule->dominance == DOMINANCE_STRICT;
}

bool rewriter_reduces_inside(Rewriter *rewriter, const Cell *term) {
  Retrieval retrieval = {rewriter->bindings, is_strict, NULL, &rewriter->ticks};
  for (const Cell *cell = flat_next(term) - 1; cell > term; cell--)
    if (!flat_is_variable(cell) && index_find(&rewriter->oriented, cell, &retrieval) != NULL)
      return true;
  return false;
}

typedef struct {
  const Cell *right;
  const Cell **bindings;
} WantedSide;

// Every variable of an indexed right side is bound by its left side, so this binds nothing new.
static bool has_right_side(void *context, const Rule *rule, const Cell *, const Cell *const *) {
  const WantedSide *wanted = context;
  return flat_match(rule->right, wanted->right, wanted->bindings);
}

bool rewriter_has_equation(Rewriter *rewriter, const Cell *left, const Cell *right) {
  WantedSide wanted = {right, rewriter->bindings};
  Retrieval retrieval = {rewriter->bindings, has_right_side, &wanted, &rewriter->ticks};
  return index_find(&rewriter->unoriented, left, &retrieval) != NULL;
}

static const Rule *find_rule(const Pass *pass, const Cell *term) {
  Rewriter *rewriter = pass->rewriter;
  Retrieval retrieval = {pass->free_bindings, is_decreasing, rewriter, &rewriter->ticks};
  const Rule *rule = index_find(&rewriter->oriented, term, &retrieval);
  if (rule == NULL && pass->mode == REWRITE_ORDERED && rewriter->unoriented.roots != NULL)
    rule = index_find(&rewriter->unoriented, term, &retrieval);
  return rule;
}

static Cell *build(Pass *pass, const Cell *pattern, const Cell *const *bindings, Cell *out);

// Writes the head of `pattern` over the normal forms of its arguments.
static inline Cell *build_arguments(Pass *pass, const Cell *pattern, const Cell *const *bindings,
                                    Cell *out) {
  if (out == pass->limit || ++pass->depth > RECURSION_LIMIT)
    return NULL;
  Cell *end = out + 1;
  for (const Cell *argument = pattern + 1; argument < flat_next(pattern);
       argument = flat_next(argument)) {
    if (!flat_is_variable(argument)) {
      end = build(pass, argument, bindings, end);
    } else {
      const Cell *value = bindings == NULL ? argument : bindings[flat_variable(argument)];
      end = value->size <= pass->limit - end ? flat_copy(end, value) : NULL;
    }
    if (end == NULL)
      return NULL;
  }
  pass->depth--;
  *out = (Cell){pattern->symbol, (uint16_t)(end - out)};
  return end;
}

// Replaces `redex` by the right side of `rule`, with normal arguments.
static Cell *contract(Pass *pass, const Rule *rule, Cell *redex) {
  Rewriter *rewriter = pass->rewriter;
  if (pass->trace != NULL) {
    vec_push(rewriter->arena, pass->trace, (Rewrite){rule, (uint32_t)(redex - pass->origin)});
  }
  rewriter->ticks += redex->size;
  const Cell **bindings = pass->free_bindings;
  if (flat_is_variable(rule->right)) {
    rewriter->step_count++;
    return flat_copy(redex, bindings[flat_variable(rule->right)]);
  }
  size_t used = (size_t)(bindings - rewriter->bindings) + rule->variable_count;
  if (used + FACT_VARIABLE_LIMIT > BINDING_STACK_SIZE || ++rewriter->step_count > STEP_LIMIT)
    return NULL;
  Cell *result = redex + redex->size;
  pass->free_bindings += rule->variable_count;
  pass->origin += redex->size;
  Cell *end = build_arguments(pass, rule->right, bindings, result);
  pass->origin -= redex->size;
  pass->free_bindings = bindings;
  return end != NULL ? flat_copy(redex, result) : NULL;
}

// Writes the normal form of `pattern`, which is no variable, under `bindings` (NULL for none).
static Cell *build(Pass *pass, const Cell *pattern, const Cell *const *bindings, Cell *out) {
  Cell *end = build_arguments(pass, pattern, bindings, out);
  while (end != NULL) {
    const Rule *rule = find_rule(pass, out);
    if (rule == NULL)
      break;
    end = contract(pass, rule, out);
    if (flat_is_variable(rule->right))
      break;
  }
  return end;
}

Cell *rewriter_normalise(Rewriter *rewriter, const Cell *terms, size_t count, RewriteMode mode,
                         Trace *trace) {
  Cell *work = rewriter->work;
  Pass pass = {rewriter, mode, trace, work + rewriter->capacity, rewriter->bindings, work, 0};
  rewriter->step_count = 0;
  Cell *out = work;
  for (size_t i = 0; i < count && out != NULL; i++, terms = flat_next(terms)) {
    rewriter->ticks += terms->size;
    if (!flat_is_variable(terms)) {
      out = build(&pass, terms, NULL, out);
    } else {
      out = out < pass.limit ? flat_copy(out, terms) : NULL;
    }
  }
  return out != NULL ? work : NULL;
}
