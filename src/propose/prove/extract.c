// Deciding how each fact appears in the proof, and stating the lemmas.
#include "propose/prove/extract.h"

#include "propose/prove/replay.h"

typedef struct {
  Replay replay;
  VEC(Lemma) lemmas;
  VEC(Chain) chains;
  Extract extract;
} Extraction;

static Chain chain_of(Steps steps) {
  return (Chain){steps.items, (uint32_t)steps.count};
}

static Appearance *appearance_of(const Replay *replay, const Rule *rule) {
  return &replay->appearances[rule->fact->id];
}

static void mark_rewrites(const Replay *replay, const Rewrite *rewrites, size_t count) {
  for (size_t i = 0; i < count; i++)
    appearance_of(replay, rewrites[i].rule)->role = ROLE_CITED;
}

// Parents are older than their children, so one pass from the newest fact finds all ancestors.
static void mark_ancestors(const Replay *replay) {
  const Search *search = replay->search;
  for (size_t id = search->completion->facts.count; id-- > 0;) {
    if (replay->appearances[id].role == ROLE_UNUSED)
      continue;
    const Origin *origin = &search->completion->facts.items[id]->origin;
    if (origin->parent)
      appearance_of(replay, origin->parent)->role = ROLE_CITED;
    mark_rewrites(replay, origin->rewrites, origin->rewrite_count);
  }
}

// Makes a new variable of the lemma for each variable and parameter that `term` brings.
static void take_atoms(const Replay *replay, const Cell *term, Scope scope, Appearance *lemma) {
  const Alphabet *alphabet = &replay->search->alphabet;
  for (const Cell *cell = term; cell < flat_next(term); cell++) {
    const Definition *definition = alphabet_definition(alphabet, cell->symbol);
    if (definition && definition->arity == 0)
      take_atoms(replay, definition->body, scope, lemma);
    if (cell->symbol >= alphabet->first_defined)
      continue;
    const Term **value = flat_is_variable(cell) ? &scope.variables[flat_variable(cell)]
                                                : &scope.parameters[code_parameter(cell->symbol)];
    if (!*value) {
      *value = term_variable(replay->arena, (uint32_t)lemma->atoms.count);
      vec_push(replay->arena, &lemma->atoms, *cell);
    }
  }
}

static Equation state_equation(const Replay *replay, const Cell *sides, Scope scope,
                               Appearance *lemma) {
  take_atoms(replay, sides, scope, lemma);
  take_atoms(replay, flat_next(sides), scope, lemma);
  return (Equation){replay_term(replay, sides, scope),
                    replay_term(replay, flat_next(sides), scope)};
}

static Law state_lemma(const Replay *replay, const Fact *fact, Scope scope) {
  Appearance *lemma = &replay->appearances[fact->id];
  const Law *goal = replay->search->claim.goals;
  Law law = {.premise_count = lemma->assumes ? goal->premise_count : 0};
  Equation *premises = NEW_ARRAY(replay->arena, Equation, law.premise_count);
  for (uint32_t i = 0; i < law.premise_count; i++) {
    const Cell *sides = flatten_law(&replay->search->alphabet, replay->arena,
                                    &(Law){.conclusion = goal->premises[i]}, AS_PARAMETERS);
    premises[i] = state_equation(replay, sides, scope, lemma);
  }
  law.premises = premises;
  law.conclusion = state_equation(replay, fact->forward.left, scope, lemma);
  law.variable_count = (uint32_t)lemma->atoms.count;
  return law;
}

static const Inversion *state_inversion(const Replay *replay, const Fact *fact, Scope scope) {
  const Cell *variable = flat_next(fact->origin.instance), *outer = flat_next(variable);
  const Inversion inversion = {replay_term(replay, outer, scope),
                               replay_term(replay, flat_next(outer), scope),
                               replay_term(replay, variable, scope)->index};
  return arena_copy(replay->arena, &inversion, sizeof inversion);
}

static void appear_as_lemma(Extraction *extraction, const Fact *fact) {
  const Replay *replay = &extraction->replay;
  Appearance *appearance = &replay->appearances[fact->id];
  const Scope scope = {
      NEW_ARRAY(replay->arena, const Term *, fact->forward.variable_count),
      NEW_ARRAY(replay->arena, const Term *, replay->search->alphabet.parameter_count)};
  Lemma lemma = {.law = state_lemma(replay, fact, scope)};
  if (term_equal(lemma.law.conclusion.left, lemma.law.conclusion.right)) {
    appearance->role = ROLE_SILENT;
    return;
  }
  Steps steps = {};
  replay_origin(replay, fact, scope, NULL, &steps);
  lemma.chain = chain_of(steps);
  if (fact->origin.kind == ORIGIN_INVERSION)
    lemma.inversion = state_inversion(replay, fact, scope);
  if (steps.count == 1 && fact->origin.rewrite_count <= 1 && steps.items->premise_count == 0 &&
      !lemma.inversion) {
    appearance->role = ROLE_UNFOLDED; // it is a mere instance
    return;
  }
  appearance->cites = CITES_LEMMA;
  appearance->index = (uint32_t)extraction->lemmas.count;
  vec_push(replay->arena, &extraction->lemmas, lemma);
}

static void appear_as_hypothesis(const Replay *replay, const Fact *fact) {
  Appearance *appearance = &replay->appearances[fact->id];
  const Law *law = &replay->search->claim.hypotheses[fact->origin.index];
  const Cell *written = flatten_law(&replay->search->alphabet, replay->arena, law, AS_VARIABLES);
  appearance->cites = CITES_HYPOTHESIS;
  appearance->index = fact->origin.index;
  for (uint32_t i = 0; i < law->variable_count; i++)
    vec_push(replay->arena, &appearance->atoms, (Cell){BOTTOM, 1});
  for (size_t i = flat_length(written, term_count_with(law->premise_count)); i-- > 0;)
    if (flat_is_variable(&written[i]))
      appearance->atoms.items[flat_variable(&written[i])] = fact->forward.left[i];
}

static void appear(Extraction *extraction, const Fact *fact) {
  const Replay *replay = &extraction->replay;
  const Origin *origin = &fact->origin;
  Appearance *appearance = &replay->appearances[fact->id];
  appearance->assumes = origin->parent && appearance_of(replay, origin->parent)->assumes;
  for (size_t i = 0; i < origin->rewrite_count; i++)
    appearance->assumes |= appearance_of(replay, origin->rewrites[i].rule)->assumes;
  if (origin->kind == ORIGIN_HYPOTHESIS)
    appear_as_hypothesis(replay, fact);
  else if (origin->kind == ORIGIN_ASSUMPTION)
    *appearance = (Appearance){ROLE_CITED, CITES_PREMISE, origin->index, .assumes = true};
  else if (origin->kind == ORIGIN_DEFINITION)
    appearance->role = ROLE_SILENT;
  else if (fact->premise_count > 0 || fact->forward.left->symbol == FALSITY)
    appearance->role = ROLE_UNFOLDED;
  else
    appear_as_lemma(extraction, fact);
}

static Scope goal_scope(const Replay *replay, const Law *goal, const Term *const *variables) {
  const Term **parameters =
      NEW_ARRAY(replay->arena, const Term *, replay->search->alphabet.parameter_count);
  memcpy(parameters, variables, goal->variable_count * sizeof *parameters);
  return (Scope){NULL, parameters};
}

// With x = t, where x is not in t, any two terms equal the same instance of t.
static Chain join_by_collapse(const Replay *replay, Equation ends, Scope scope) {
  const Fact *fact = replay->search->completion->newest;
  const bool on_left = flat_is_variable(fact->forward.left) &&
                       !flat_contains(fact->forward.right, fact->forward.left->symbol);
  const uint32_t variable = flat_variable(on_left ? fact->forward.left : fact->forward.right);
  scope.variables = NEW_ARRAY(replay->arena, const Term *, fact->forward.variable_count);
  Steps steps = {};
  scope.variables[variable] = ends.left;
  if (on_left && flat_is_variable(fact->forward.right)) {
    scope.variables[flat_variable(fact->forward.right)] = ends.right;
    replay_use(replay, &fact->forward, scope, NULL, &steps);
    return chain_of(steps);
  }
  replay_use(replay, on_left ? &fact->forward : &fact->backward, scope, NULL, &steps);
  scope.variables[variable] = ends.right;
  replay_use(replay, on_left ? &fact->backward : &fact->forward, scope, NULL, &steps);
  return chain_of(steps);
}

// Where all terms are equal, the premises of any denial hold. False if no hypothesis is one.
static bool contradict_by_collapse(const Replay *replay, Scope scope, Chain *chain) {
  const Claim *claim = &replay->search->claim;
  uint32_t index = 0;
  while (index < claim->hypothesis_count && !law_is_denial(&claim->hypotheses[index]))
    index++;
  if (index == claim->hypothesis_count)
    return false;
  const Law *denial = &claim->hypotheses[index];
  const Term **values = NEW_ARRAY(replay->arena, const Term *, denial->variable_count);
  for (uint32_t i = 0; i < denial->variable_count; i++)
    values[i] = replay->anything;
  Chain *premises = NEW_ARRAY(replay->arena, Chain, denial->premise_count);
  const Step step = {CITES_HYPOTHESIS,
                     index,
                     .value_count = denial->variable_count,
                     .values = values,
                     .premise_count = denial->premise_count,
                     .premises = premises};
  for (uint32_t i = 0; i < denial->premise_count; i++)
    premises[i] =
        join_by_collapse(replay, step_instance(replay->arena, &step, denial->premises[i]), scope);
  *chain = (Chain){arena_copy(replay->arena, &step, sizeof step), 1};
  return true;
}

static void add_goal(Extraction *extraction, size_t place, Chain chain) {
  vec_push(extraction->replay.arena, &extraction->extract.goals, place);
  vec_push(extraction->replay.arena, &extraction->chains, chain);
}

// Shows the goal at `place` from a collapse or a contradiction.
static void settle_outright(Extraction *extraction, size_t place, Scope scope) {
  const Replay *replay = &extraction->replay;
  const Law *goal = &replay->search->claim.goals[place];
  Chain chain;
  if (replay->search->end == SEARCH_CONTRADICTED) {
    Steps steps = {};
    replay_use(replay, &replay->search->completion->newest->forward, scope, NULL, &steps);
    add_goal(extraction, place, chain_of(steps));
  } else if (!law_is_denial(goal)) {
    add_goal(extraction, place, join_by_collapse(replay, goal->conclusion, scope));
  } else if (contradict_by_collapse(replay, scope, &chain)) {
    add_goal(extraction, place, chain);
  }
}

static void mark_needed(const Replay *replay, bool outright) {
  if (outright)
    replay->appearances[replay->search->completion->newest->id].role = ROLE_CITED;
  else
    VEC_EACH (goal, replay->search->goals.proved)
      for (size_t i = 0; i < 2; i++)
        mark_rewrites(replay, goal->sides[i]->trace.items, goal->step_counts[i]);
  mark_ancestors(replay);
}

Extract extract_proof(const Search *search) {
  const bool outright = search->end == SEARCH_COLLAPSED || search->end == SEARCH_CONTRADICTED;
  if (!outright && search->goals.proved.count == 0)
    return (Extract){};
  Arena *arena = search->arena;
  const size_t fact_count = search->completion->facts.count;
  Extraction extraction = {
      .replay = {arena, search, NEW_ARRAY(arena, Appearance, fact_count), term_variable(arena, 0)}};
  const Replay *replay = &extraction.replay;
  mark_needed(replay, outright);
  for (size_t id = 0; id < fact_count; id++)
    if (replay->appearances[id].role != ROLE_UNUSED)
      appear(&extraction, search->completion->facts.items[id]);

  const Term **variables = NEW_ARRAY(arena, const Term *, search->alphabet.parameter_count);
  for (uint32_t i = 0; i < search->alphabet.parameter_count; i++)
    variables[i] = term_variable(arena, i);
  const Law *goals = search->claim.goals;
  for (size_t i = 0; outright && i < search->claim.goal_count; i++)
    settle_outright(&extraction, i, goal_scope(replay, &goals[i], variables));
  for (size_t i = 0; !outright && i < search->goals.proved.count; i++) {
    const Goal *goal = &search->goals.proved.items[i];
    Steps steps = {};
    replay_goal(replay, goal, goal_scope(replay, &goals[goal->place], variables), &steps);
    add_goal(&extraction, goal->place, chain_of(steps));
  }
  const Proof proof = {extraction.lemmas.items, extraction.lemmas.count, extraction.chains.items};
  extraction.extract.proof = arena_copy(arena, &proof, sizeof proof);
  return extraction.extract;
}
