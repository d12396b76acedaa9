// Replaying rewrites: each is matched again, which recovers its position and its substitution.
#include "propose/prove/replay.h"

static const Cell bottom = {BOTTOM, 1};

const Term *replay_term(const Replay *replay, const Cell *term, Scope scope) {
  const Alphabet *alphabet = &replay->search->alphabet;
  if (term->symbol < alphabet->first_defined) {
    const Term *value = flat_is_variable(term) ? scope.variables[flat_variable(term)]
                                               : scope.parameters[code_parameter(term->symbol)];
    return value ? value : replay->anything;
  }
  const Term *few[2];
  const Definition *definition = alphabet_definition(alphabet, term->symbol);
  const uint32_t symbol = definition ? 0 : alphabet->symbols[term->symbol - alphabet->first_signed];
  const uint32_t arity =
      definition ? definition->arity : replay->search->claim.signature->items[symbol].arity;
  const Term **arguments =
      arity <= COUNT_OF(few) ? few : NEW_ARRAY(replay->arena, const Term *, arity);
  const Cell *argument = term + 1;
  for (uint32_t i = 0; i < arity; i++, argument = flat_next(argument))
    arguments[i] = replay_term(replay, argument, scope);
  return definition ? replay_term(replay, definition->body, (Scope){arguments, scope.parameters})
                    : term_apply(replay->arena, symbol, arity, arguments);
}

static void append(const Replay *replay, Steps *steps, const Step *from, size_t count) {
  for (size_t i = 0; i < count; i++)
    vec_push(replay->arena, steps, from[i]);
}

static void append_reversed(const Replay *replay, Steps *steps, Steps from) {
  for (size_t i = from.count; i-- > 0;) {
    vec_push(replay->arena, steps, from.items[i]);
    vec_last(steps).reversed ^= true;
  }
}

// A lemma that rests on the goal's premises has them as its own, and so has whatever cites it.
static const Chain *assumed_premises(const Replay *replay, uint32_t count) {
  Chain *chains = NEW_ARRAY(replay->arena, Chain, count);
  Step *steps = NEW_ARRAY(replay->arena, Step, count);
  for (uint32_t i = 0; i < count; i++) {
    steps[i] = (Step){.cites = CITES_PREMISE, .index = i};
    chains[i] = (Chain){&steps[i], 1};
  }
  return chains;
}

void replay_use(const Replay *replay, const Rule *rule, Scope scope, const Chain *premises,
                Steps *steps) {
  const Appearance *appearance = &replay->appearances[rule->fact->id];
  if (appearance->role == ROLE_UNFOLDED) {
    Steps own = {};
    replay_origin(replay, rule->fact, scope, premises, rule->reversed ? &own : steps);
    append_reversed(replay, steps, own);
  }
  if (appearance->role != ROLE_CITED)
    return;
  const Term **values = NEW_ARRAY(replay->arena, const Term *, appearance->atoms.count);
  for (size_t i = 0; i < appearance->atoms.count; i++)
    values[i] = replay_term(replay, &appearance->atoms.items[i], scope);
  Step step = {.cites = appearance->cites,
               .index = appearance->index,
               .reversed = rule->reversed,
               .value_count = (uint32_t)appearance->atoms.count,
               .values = values,
               .premise_count = rule->fact->premise_count,
               .premises = premises};
  if (appearance->cites == CITES_LEMMA && appearance->assumes) {
    step.premise_count = replay->search->claim.goals->premise_count;
    step.premises = assumed_premises(replay, step.premise_count);
  }
  vec_push(replay->arena, steps, step);
}

// The scope of a fact whose variables are bound to terms of `scope`.
static Scope bound_scope(const Replay *replay, const Fact *fact, const Cell *const *bindings,
                         Scope scope) {
  const Term **values = NEW_ARRAY(replay->arena, const Term *, fact->forward.variable_count);
  for (size_t i = 0; i < fact->forward.variable_count; i++)
    values[i] = replay_term(replay, bindings[i] ? bindings[i] : &bottom, scope);
  return (Scope){values, scope.parameters};
}

// Steps on their way from the root of a redex to its place in a whole term.
typedef struct {
  const Replay *replay;
  const Cell *redex;
  Steps at_root;
  VEC(uint32_t) path;
  Steps *steps;
} Placement;

static void place(Placement *placement, const Cell *term);

// Follows each occurrence in `body` of the variable that stands for `argument`.
static void place_in_body(Placement *placement, const Cell *body, uint32_t variable,
                          const Cell *argument) {
  if (flat_is_variable(body) && flat_variable(body) == variable)
    place(placement, argument);
  uint32_t i = 0;
  for (const Cell *inner = body + 1; inner < flat_next(body); inner = flat_next(inner)) {
    vec_push(placement->replay->arena, &placement->path, i++);
    place_in_body(placement, inner, variable, argument);
    placement->path.count--;
  }
}

static void place(Placement *placement, const Cell *term) {
  Arena *arena = placement->replay->arena;
  if (term == placement->redex) {
    VEC_EACH (step, placement->at_root) {
      const uint32_t depth = (uint32_t)placement->path.count;
      uint32_t *path = NEW_ARRAY(arena, uint32_t, depth + step->path_length);
      for (uint32_t i = 0; i < depth + step->path_length; i++)
        path[i] = i < depth ? placement->path.items[i] : step->path[i - depth];
      vec_push(arena, placement->steps, *step);
      vec_last(placement->steps).path = path;
      vec_last(placement->steps).path_length += depth;
    }
    return;
  }
  uint32_t i = 0;
  const Cell *argument = term + 1;
  for (; flat_next(argument) <= placement->redex; argument = flat_next(argument))
    i++;
  const Definition *definition =
      alphabet_definition(&placement->replay->search->alphabet, term->symbol);
  if (definition) {
    place_in_body(placement, definition->body, i, argument);
    return;
  }
  vec_push(arena, &placement->path, i);
  place(placement, argument);
  placement->path.count--;
}

// A copy of the `count` terms with `filler` in place of the subterm at `offset`.
static const Cell *splice(Arena *arena, const Cell *terms, size_t count, size_t offset,
                          const Cell *filler) {
  const size_t length = flat_length(terms, count), after = offset + terms[offset].size;
  Cell *result = flat_reserve(arena, length + filler->size);
  for (size_t i = 0; i < offset; i++) {
    result[i] = terms[i];
    if (i + terms[i].size > offset)
      result[i].size = (uint16_t)(terms[i].size + filler->size - terms[offset].size);
  }
  memcpy(flat_copy(result + offset, filler), terms + after, (length - after) * sizeof *terms);
  return result;
}

// Applies the rewrites to `count` terms, and appends each step to the chain of its term. Returns
// what the terms become.
static const Cell *replay_rewrites(const Replay *replay, const Cell *terms, size_t count,
                                   const Rewrite *rewrites, size_t rewrite_count, Scope scope,
                                   Steps *chains) {
  for (size_t i = 0; i < rewrite_count; i++) {
    const Rule *rule = rewrites[i].rule, *forward = &rule->fact->forward;
    Placement placement = {replay, terms + rewrites[i].offset, .steps = chains};
    const Cell *bindings[FACT_VARIABLE_LIMIT];
    memset(bindings, 0, forward->variable_count * sizeof *bindings);
    flat_match(rule->reversed ? forward->right : forward->left, placement.redex, bindings);
    replay_use(replay, rule, bound_scope(replay, rule->fact, bindings, scope), NULL,
               &placement.at_root);
    const Cell *term = terms;
    for (; flat_next(term) <= placement.redex; term = flat_next(term))
      placement.steps++;
    place(&placement, term);

    // The search built this same contractum, so it fits.
    Cell *contractum = replay->search->completion->rewriter.work;
    flat_instantiate(rule->reversed ? forward->left : forward->right, bindings, contractum,
                     contractum + replay->search->completion->rewriter.capacity);
    terms = splice(replay->arena, terms, count, rewrites[i].offset, contractum);
  }
  return terms;
}

static Scope parent_scope(const Replay *replay, const Origin *origin, Scope scope) {
  const Rule *forward = &origin->parent->fact->forward;
  const Cell *bindings[FACT_VARIABLE_LIMIT];
  memset(bindings, 0, forward->variable_count * sizeof *bindings);
  const Cell *pattern = forward->left, *term = origin->instance;
  if (origin->parent->reversed) {
    flat_match(forward->right, term, bindings);
    flat_match(forward->left, flat_next(term), bindings);
  } else {
    for (size_t i = term_count_with(forward->fact->premise_count); i > 0; i--) {
      flat_match(pattern, term, bindings);
      pattern = flat_next(pattern);
      term = flat_next(term);
    }
  }
  return bound_scope(replay, forward->fact, bindings, scope);
}

void replay_origin(const Replay *replay, const Fact *fact, Scope scope, const Chain *premises,
                   Steps *steps) {
  const Origin *origin = &fact->origin;
  const size_t premise_count = origin->parent->fact->premise_count;
  const size_t count = term_count_with(premise_count);
  Steps *chains = NEW_ARRAY(replay->arena, Steps, count);
  const Cell *sides = replay_rewrites(replay, origin->instance, count, origin->rewrites,
                                      origin->rewrite_count, scope, chains);
  // Each premise of the parent was rewritten to one of this fact, or until its sides met.
  Chain *shown = NEW_ARRAY(replay->arena, Chain, premise_count);
  for (size_t i = 0; i < premise_count; i++) {
    sides += flat_length(sides, 2);
    Steps *chain = &chains[2 * i + 2];
    if (!flat_equal(sides, flat_next(sides))) {
      append(replay, chain, premises->steps, premises->count);
      premises++;
    }
    append_reversed(replay, chain, chain[1]);
    shown[i] = (Chain){chain->items, (uint32_t)chain->count};
  }
  append_reversed(replay, steps, chains[0]);
  replay_use(replay, origin->parent, parent_scope(replay, origin, scope), shown, steps);
  append(replay, steps, chains[1].items, chains[1].count);
}

void replay_goal(const Replay *replay, const Goal *goal, Scope scope, Steps *steps) {
  Steps back = {};
  for (size_t i = 0; i < 2; i++)
    replay_rewrites(replay, goal->sides[i]->original, 1, goal->sides[i]->trace.items,
                    goal->step_counts[i], scope, i == 0 ? steps : &back);
  append_reversed(replay, steps, back);
}
