// The given-clause loop: select the best conclusion, simplify it, and simplify the rest with it.
#include "propose/prove/completion.h"

#include "propose/prove/critical_pair.h"
#include "propose/prove/redundancy.h"

enum {
  TICKS_PER_SELECTION = 100
};

Completion *completion_new(Arena *arena, Order order, size_t symbol_count, size_t capacity,
                           Heuristics heuristics) {
  Completion *completion = NEW(arena, Completion);
  completion->arena = arena;
  completion->heuristics = heuristics;
  rewriter_init(&completion->rewriter, arena, order, capacity);
  completion->subterms = NEW_ARRAY(arena, SiteList, symbol_count);
  completion->left_sides = NEW_ARRAY(arena, SiteList, symbol_count);
  completion->commutes = NEW_ARRAY(arena, bool, symbol_count);
  completion->associates = NEW_ARRAY(arena, bool, symbol_count);
  completion->is_ac = NEW_ARRAY(arena, bool, symbol_count);
  completion->conclusion = flat_reserve(arena, capacity);
  return completion;
}

// Records `terms`, which the fact keeps, with `renaming` set to how their variables were renamed.
// NULL if they have too many variables.
static Fact *record(Completion *completion, Cell *terms, size_t premise_count, Renaming *renaming) {
  flat_rename(terms, flat_length(terms, term_count_with(premise_count)), renaming);
  if (renaming->count > FACT_VARIABLE_LIMIT) {
    completion->incomplete = true;
    return NULL;
  }
  Fact *fact = NEW(completion->arena, Fact);
  fact->id = (uint32_t)completion->facts.count;
  fact->premise_count = (uint16_t)premise_count;
  fact->forward = (Rule){.left = terms,
                         .right = flat_next(terms),
                         .fact = fact,
                         .id = 2 * fact->id,
                         .variable_count = (uint16_t)renaming->count};
  vec_push(completion->arena, &completion->facts, fact);
  return fact;
}

static Recipe restatement(const Fact *fact) {
  return (Recipe){.kind = RECIPE_RESTATE, .outer = fact->forward.id, .inner = fact->forward.id};
}

void completion_assume(Completion *completion, Origin origin, const Cell *terms,
                       size_t premise_count) {
  Arena *arena = completion->arena;
  Cell *copy = flat_keep(arena, terms, term_count_with(premise_count));
  Renaming renaming = {};
  Fact *fact = record(completion, copy, premise_count, &renaming);
  if (fact == NULL)
    return;
  fact->origin = origin;
  fact->depth = origin.parent != NULL ? origin.parent->fact->depth : 0;
  if (origin.instance != NULL) {
    size_t count = origin.kind == ORIGIN_INVERSION ? 4 : 2;
    Cell *instance = flat_keep(arena, origin.instance, count);
    flat_rename_or_ground(instance, flat_length(instance, count), &renaming);
    fact->origin.instance = instance;
  }
  passive_push(&completion->passive, arena, restatement(fact));
}

void completion_hint(Completion *completion, const Cell *sides) {
  vec_push(completion->arena, &completion->hints, sides);
}

static void add_backward_rule(Completion *completion, Fact *fact) {
  const Rule *forward = &fact->forward;
  size_t length = flat_length(forward->left, 2);
  Cell *sides = flat_reserve(completion->arena, length);
  flat_copy(flat_copy(sides, forward->right), forward->left);
  flat_rename(sides, length, &(Renaming){});
  fact->backward = (Rule){.left = sides,
                          .right = flat_next(sides),
                          .fact = fact,
                          .id = forward->id + 1,
                          .variable_count = forward->variable_count,
                          .reversed = true};
}

// The variables of a rule's left side come first, so the others are those numbered after them.
static unsigned left_variable_count(const Rule *rule) {
  unsigned count = 0;
  for (const Cell *cell = rule->left; cell < rule->right; cell++)
    count += flat_is_variable(cell) && flat_variable(cell) == count;
  return count;
}

// Replaces l = r, where r has variables that l lacks, by l = r' and r = r', where r' has BOTTOM for
// them. Then no rule in use invents a variable, and the second says that r ignores them.
static void split(Completion *completion, const Rule *rule) {
  size_t right_size = rule->right->size;
  Cell *cells = flat_reserve(completion->arena, rule->left->size + 2 * right_size);
  Cell *grounded = flat_copy(cells, rule->left);
  flat_copy(flat_copy(grounded, rule->right), rule->right);
  unsigned bound = left_variable_count(rule);
  for (Cell *cell = grounded; cell < grounded + right_size; cell++) {
    if (flat_is_variable(cell) && flat_variable(cell) >= bound) {
      *cell = (Cell){BOTTOM, 1};
    }
  }
  Origin origin = {.kind = ORIGIN_INFERENCE, .parent = rule, .instance = cells};
  completion_assume(completion, origin, cells, 0);

  Rewrite first = {rule, 0};
  origin.instance = rule->left;
  origin.rewrites = arena_copy(completion->arena, &first, sizeof first);
  origin.rewrite_count = 1;
  completion_assume(completion, origin, grounded, 0);
}

static void retire(Completion *completion, Fact *fact) {
  fact->state = FACT_INACTIVE;
  Rule *rules[] = {&fact->forward, &fact->backward};
  for (size_t i = 0; i < 2; i++) {
    if (rules[i]->in_use) {
      rules[i]->in_use = false;
      rewriter_remove(&completion->rewriter, rules[i]);
    }
  }
}

// Sends back to the queue each active fact that `rule` rewrites where it overlaps, or subsumes.
static void simplify_backward(Completion *completion, const Rule *rule) {
  const SiteList *list = &completion->subterms[rule->left->symbol];
  Fingerprint required = fingerprint_of(rule->left);
  completion->rewriter.ticks += list->count;
  for (const Site *site = list->items; site < list->items + list->count; site++) {
    if ((required & ~site->fingerprint) != 0 || site->size < rule->left->size ||
        site->rule->fact->state != FACT_ACTIVE)
      continue;
    const Cell *bindings[FACT_VARIABLE_LIMIT];
    memset(bindings, 0, rule->variable_count * sizeof *bindings);
    completion->rewriter.ticks += rule->left->size;
    if (!flat_match(rule->left, site_term(site), bindings))
      continue;
    if (rewriter_decreases(&completion->rewriter, rule, site_term(site), bindings) ||
        (site->offset == 0 && flat_match(rule->right, site->rule->right, bindings))) {
      retire(completion, site->rule->fact);
      recipe_queue(completion, restatement(site->rule->fact));
    }
  }
}

static bool has_shape(const Rule *rule, const int *shape, size_t length) {
  bool same = flat_length(rule->left, 2) == length;
  for (size_t i = 0; same && i < length; i++)
    same = rule->left[i].symbol == (shape[i] < 0 ? shape[i] : rule->left->symbol);
  return same;
}

static void notice_ac(Completion *completion, const Rule *rule) {
  enum {
    F = 0,
    X = -1,
    Y = -2,
    Z = -3
  };
  static const int commutativity[] = {F, X, Y, F, Y, X};
  static const int associativity[] = {F, F, X, Y, Z, F, X, F, Y, Z};
  int symbol = rule->left->symbol;
  completion->commutes[symbol] |= has_shape(rule, commutativity, COUNT_OF(commutativity));
  completion->associates[symbol] |= has_shape(rule, associativity, COUNT_OF(associativity));
  completion->is_ac[symbol] = completion->commutes[symbol] && completion->associates[symbol];
  completion->has_ac |= completion->is_ac[symbol];
}

static bool is_collapse(const Rule *rule) {
  return flat_is_variable(rule->left) && !flat_contains(rule->right, rule->left->symbol);
}

// Decides which directions of an equation rewrite. False if it was split instead.
static bool orient(Completion *completion, Fact *fact) {
  Rewriter *rewriter = &completion->rewriter;
  Rule *rules[] = {&fact->forward, &fact->backward};
  for (size_t i = 0; i < 2; i++) {
    Rule *rule = rules[i];
    rule->dominance = order_dominance(&rewriter->order, rule->left, rule->right, &rewriter->ticks);
    if (rule->dominance != DOMINANCE_NONE) {
      rule->in_use = true;
      return true;
    }
  }
  for (size_t i = 0; i < 2; i++) {
    if (left_variable_count(rules[i]) < rules[i]->variable_count) {
      split(completion, rules[i]);
      return false;
    }
  }
  fact->forward.in_use = true;
  fact->backward.in_use = !flat_equal(fact->forward.left, fact->backward.left) ||
                          !flat_equal(fact->forward.right, fact->backward.right);
  return true;
}

static Progress activate_equation(Completion *completion, Fact *fact) {
  if (fact->backward.left == NULL)
    add_backward_rule(completion, fact);
  if (is_collapse(&fact->forward) || is_collapse(&fact->backward)) {
    completion->newest = fact;
    return PROGRESS_COLLAPSE;
  }
  bool joinable =
      is_ground_joinable(&completion->rewriter, fact->forward.left, fact->forward.variable_count);
  if (!orient(completion, fact))
    return PROGRESS_NONE;
  fact->state = joinable ? FACT_REWRITING : FACT_ACTIVE;
  Rule *rules[] = {&fact->forward, &fact->backward};
  for (size_t i = 0; i < 2; i++) {
    if (rules[i]->in_use) {
      rewriter_add(&completion->rewriter, rules[i]);
      notice_ac(completion, rules[i]);
    }
  }
  for (size_t i = 0; i < 2 && !joinable; i++)
    if (rules[i]->in_use)
      simplify_backward(completion, rules[i]);
  completion->newest = fact;
  return PROGRESS_NEW_FACT;
}

static bool clause_generalises(const Rule *general, const Rule *clause) {
  const Cell *bindings[FACT_VARIABLE_LIMIT];
  memset(bindings, 0, general->variable_count * sizeof *bindings);
  const Cell *pattern = general->left;
  const Cell *term = clause->left;
  bool matches = general->fact->premise_count <= clause->fact->premise_count;
  for (size_t i = term_count_with(general->fact->premise_count); matches && i > 0; i--) {
    matches = flat_match(pattern, term, bindings);
    pattern = flat_next(pattern);
    term = flat_next(term);
  }
  return matches;
}

static Progress activate_clause(Completion *completion, Fact *fact) {
  completion->rewriter.ticks += 4 * completion->clauses.count;
  for (size_t i = 0; i < completion->clauses.count; i++) {
    const Rule *clause = completion->clauses.items[i];
    if (clause->fact->state == FACT_ACTIVE && clause_generalises(clause, &fact->forward))
      return PROGRESS_NONE;
  }
  fact->state = FACT_ACTIVE;
  vec_push(completion->arena, &completion->clauses, &fact->forward);
  completion->newest = fact;
  return PROGRESS_NEW_FACT;
}

static bool same_equation(const Cell *a, const Cell *b) {
  return (flat_equal(a, b) && flat_equal(flat_next(a), flat_next(b))) ||
         (flat_equal(a, flat_next(b)) && flat_equal(flat_next(a), b));
}

// Closes up the premises whose sides are equal. False if the clause says nothing.
static bool tidy(Cell *terms, size_t *premise_count) {
  Cell *out = terms + flat_length(terms, 2);
  const Cell *premise = out;
  for (size_t i = *premise_count; i > 0; i--) {
    const Cell *other = flat_next(premise);
    const Cell *next = flat_next(other);
    if (same_equation(terms, premise))
      return false;
    if (flat_equal(premise, other)) {
      --*premise_count;
    } else {
      out = flat_copy(flat_copy(out, premise), other);
    }
    premise = next;
  }
  return !flat_equal(terms, flat_next(terms));
}

// The fact that `recipe` gives once it is fully simplified, or NULL if that is redundant.
static Fact *conclude(Completion *completion, Recipe recipe) {
  const Rule *parent = completion_rule(completion, recipe.outer);
  size_t premise_count = parent->fact->premise_count;
  size_t term_count = term_count_with(premise_count);
  Trace *trace = &completion->trace;
  trace->count = 0;
  const Cell *raw = recipe_conclusion(completion, recipe, trace);
  if (raw == NULL)
    return NULL;
  Cell *terms = rewriter_normalise(&completion->rewriter, raw, term_count, REWRITE_ORDERED, trace);
  completion->incomplete |= terms == NULL;
  if (terms == NULL || !tidy(terms, &premise_count) || is_subsumed(&completion->rewriter, terms))
    return NULL;
  if (recipe.kind == RECIPE_RESTATE && trace->count == 0 &&
      premise_count == parent->fact->premise_count)
    return parent->fact;
  Arena *arena = completion->arena;
  terms = flat_keep(arena, terms, term_count_with(premise_count));
  Cell *instance = recipe_instance(completion, recipe);
  Renaming renaming = {};
  Fact *fact = instance != NULL ? record(completion, terms, premise_count, &renaming) : NULL;
  if (fact != NULL) {
    flat_rename_or_ground(instance, flat_length(instance, term_count), &renaming);
    fact->depth = (uint16_t)recipe_depth(completion, recipe);
    fact->origin =
        (Origin){.kind = ORIGIN_INFERENCE,
                 .parent = parent,
                 .instance = instance,
                 .rewrites = arena_copy(arena, trace->items, trace->count * sizeof(Rewrite)),
                 .rewrite_count = (uint32_t)trace->count};
  }
  return fact;
}

Progress completion_step(Completion *completion) {
  if (completion->newest != NULL && completion->newest->state == FACT_ACTIVE)
    critical_pairs_queue(completion, completion->newest);
  completion->newest = NULL;
  completion->rewriter.ticks += TICKS_PER_SELECTION;
  Recipe recipe;
  if (!passive_pop(&completion->passive, &recipe)) {
    completion->incomplete |= completion->passive.ceiling != 0 || completion->unifier.gave_up;
    return PROGRESS_EXHAUSTED;
  }
  Fact *fact = recipe_is_orphan(completion, recipe) ? NULL : conclude(completion, recipe);
  if (fact == NULL)
    return PROGRESS_NONE;
  if (fact->premise_count == 0 && fact->forward.left->symbol == FALSITY) {
    completion->newest = fact;
    return PROGRESS_CONTRADICTION;
  }
  return fact->premise_count > 0 ? activate_clause(completion, fact)
                                 : activate_equation(completion, fact);
}
