// Checks a model of normal forms. Ordered rewriting ends; if all critical pairs are ground
// joinable, normal forms are unique (Newman's lemma), and so they form an algebra. A law whose
// ground instances all join holds there, and one with an instance whose normal forms differ fails.
#include "verify/kernel/ordered_rewriting.h"

static bool is_valid_order(Check *check, const ConvergentModel *model, uint32_t least) {
  const size_t count = model->signature->count;
  bool *taken = NEW_ARRAY(check->arena, bool, count);
  for (size_t i = 0; i < count; i++) {
    const SymbolRank rank = model->order.ranks[i];
    if (rank.precedence >= count || taken[rank.precedence] || rank.weight == 0)
      return false;
    taken[rank.precedence] = true;
  }
  return least < count && model->signature->items[least].arity == 0 &&
         model->order.ranks[least].precedence == 0 && model->order.ranks[least].weight == 1;
}

static bool is_bound(const Term *term, const Term *const *values) {
  bool bound = !term->is_variable || values[term->index];
  for (uint32_t i = 0; bound && i < term->arity; i++)
    bound = is_bound(term->arguments[i], values);
  return bound;
}

static bool add_rule(RewriteSystem *system, DirectedRule rule) {
  memset(system->bindings, 0, rule.variable_count * sizeof *system->bindings);
  term_match(rule.sides.left, rule.sides.left, system->bindings);
  if (rule.sides.left->is_variable || !is_bound(rule.sides.right, system->bindings))
    return check_fails(system->check, "an equation rewrites a variable, or invents one");
  vec_push(system->check->arena, &system->rules, rule);
  return true;
}

// An equation that never increases from left to right is one rule. Any other is two.
static bool load(RewriteSystem *system, Check *check, Arena *scratch, const Certificate *source) {
  const ConvergentModel *model = source->body;
  *system = (RewriteSystem){check, scratch, &model->order,
                            .least = (uint32_t)source->claim.signature->count};
  if (!is_valid_order(check, model, system->least))
    return check_fails(check, "the term order is not valid");
  uint32_t most_variables = 0;
  for (size_t i = 0; i < model->equation_count; i++)
    most_variables = MAX(most_variables, model->equations[i].variable_count);
  system->bindings = NEW_ARRAY(check->arena, const Term *, most_variables);
  for (const Law *law = model->equations; law < model->equations + model->equation_count; law++) {
    const Term *left = law->conclusion.left, *right = law->conclusion.right;
    if (!law_is_equation(law) || !check_spend(check, law->variable_count))
      return check_fails(check, "the rewrite system has a law that is no equation");
    const bool oriented = is_at_least(system, ANY_TERMS, left, right);
    if (!add_rule(system, (DirectedRule){{left, right}, law->variable_count, oriented}) ||
        (!oriented && !add_rule(system, (DirectedRule){{right, left}, law->variable_count, false})))
      return false;
  }
  return true;
}

static bool occurs(uint32_t variable, const Term *term) {
  bool found = term->is_variable && term->index == variable;
  for (uint32_t i = 0; !found && i < term->arity; i++)
    found = occurs(variable, term->arguments[i]);
  return found;
}

// Two rules with their variables apart, and a substitution that never needs applying twice.
typedef struct {
  const RewriteSystem *system;
  Equation outer, inner;
  const Term **values;
  uint32_t variable_count;
} Overlap;

static bool bind(const Overlap *overlap, uint32_t variable, const Term *term) {
  const RewriteSystem *system = overlap->system;
  if (occurs(variable, term) || !check_spend(system->check, overlap->variable_count))
    return false;
  const Term **only = NEW_ARRAY(system->arena, const Term *, overlap->variable_count);
  only[variable] = term;
  for (uint32_t i = 0; i < overlap->variable_count; i++) {
    if (!overlap->values[i])
      continue;
    overlap->values[i] = term_substitute(system->arena, overlap->values[i], only);
    if (!afford_term(system, overlap->values[i]))
      return false;
  }
  overlap->values[variable] = term;
  return true;
}

static bool unify(const Overlap *overlap, const Term *s, const Term *t) {
  s = term_substitute(overlap->system->arena, s, overlap->values);
  t = term_substitute(overlap->system->arena, t, overlap->values);
  if (!afford_term(overlap->system, s) || !afford_term(overlap->system, t))
    return false;
  if (s->is_variable || t->is_variable)
    return term_equal(s, t) ||
           (s->is_variable ? bind(overlap, s->index, t) : bind(overlap, t->index, s));
  bool unified = s->index == t->index;
  for (uint32_t i = 0; unified && i < s->arity; i++)
    unified = unify(overlap, s->arguments[i], t->arguments[i]);
  return unified;
}

// The way from the root of the outer left side down to a subterm, innermost step first.
typedef struct Context {
  const Term *parent;
  uint32_t place;
  const struct Context *outside;
} Context;

static const Term *fill(Arena *arena, const Context *context, const Term *term) {
  for (; context; context = context->outside) {
    const Term *parent = context->parent;
    const Term **arguments =
        arena_copy(arena, parent->arguments, parent->arity * sizeof *arguments);
    arguments[context->place] = term;
    term = term_apply(arena, parent->index, parent->arity, arguments);
  }
  return term;
}

static Equation instance_of(const Overlap *overlap, Equation equation) {
  return (Equation){term_substitute(overlap->system->arena, equation.left, overlap->values),
                    term_substitute(overlap->system->arena, equation.right, overlap->values)};
}

// Checks the critical pairs at `subterm` and below it.
static bool overlaps_join(const Overlap *overlap, const Term *subterm, const Context *context) {
  const RewriteSystem *system = overlap->system;
  if (subterm->is_variable)
    return true;
  memset(overlap->values, 0, overlap->variable_count * sizeof *overlap->values);
  if (check_spend(system->check, overlap->variable_count) &&
      unify(overlap, subterm, overlap->inner.left)) {
    const Equation outer = instance_of(overlap, overlap->outer);
    const Equation inner = instance_of(overlap, overlap->inner);
    const Equation pair = {fill(system->arena, context, overlap->inner.right),
                           overlap->outer.right};
    const bool never_rewrites = is_at_least(system, ANY_TERMS, outer.right, outer.left) ||
                                is_at_least(system, ANY_TERMS, inner.right, inner.left);
    if (!never_rewrites && !is_ground_joinable_pair(system, instance_of(overlap, pair)))
      return check_fails(system->check, "a critical pair does not join");
  }
  for (uint32_t i = 0; i < subterm->arity; i++)
    if (!overlaps_join(overlap, subterm->arguments[i], &(Context){subterm, i, context}))
      return false;
  return !system->check->fault;
}

static bool is_confluent(const RewriteSystem *system) {
  VEC_EACH (outer, system->rules) {
    VEC_EACH (inner, system->rules) {
      arena_reset(system->arena);
      const uint32_t count = outer->variable_count + inner->variable_count;
      Overlap overlap = {system, outer->sides, inner->sides,
                         NEW_ARRAY(system->arena, const Term *, count), count};
      for (uint32_t i = 0; i < inner->variable_count; i++)
        overlap.values[i] = term_variable(system->arena, outer->variable_count + i);
      overlap.inner = instance_of(&overlap, inner->sides);
      if (!overlaps_join(&overlap, outer->sides.left, NULL))
        return false;
    }
  }
  return true;
}

// The values of both sides with the least constant for variable 0 and generators for the others.
// They are NULL if the check has failed.
static Equation evaluate(const RewriteSystem *system, const Law *law, Equation sides) {
  const Term **values = NEW_ARRAY(system->arena, const Term *, law->variable_count + 1);
  values[0] = term_apply(system->arena, system->least, 0, NULL);
  return (Equation){
      normal_form(system, GENERATORS, term_substitute(system->arena, sides.left, values)),
      normal_form(system, GENERATORS, term_substitute(system->arena, sides.right, values))};
}

static bool is_satisfied(const RewriteSystem *system, const Law *law, Equation sides) {
  const Equation values = evaluate(system, law, sides);
  return !system->check->fault && term_equal(values.left, values.right);
}

static Standing judge(const RewriteSystem *system, const Law *law) {
  arena_reset(system->arena);
  bool fails = law_is_denial(law) || !is_satisfied(system, law, law->conclusion);
  for (uint32_t i = 0; fails && i < law->premise_count; i++)
    fails = is_satisfied(system, law, law->premises[i]);
  const bool holds =
      !fails && (law->variable_count == 0 ||
                 (!law_is_denial(law) && is_ground_joinable_pair(system, law->conclusion)));
  return system->check->fault ? LAW_UNJUDGED : fails ? LAW_FAILS : holds ? LAW_HOLDS : LAW_UNJUDGED;
}

static bool refutes(const RewriteSystem *system, const Law *goal, Equation stated) {
  if (goal->premise_count > 0 || law_is_denial(goal) || !stated.left)
    return goal->premise_count == 0 && law_is_denial(goal) && !stated.left;
  arena_reset(system->arena);
  const Equation values = evaluate(system, goal, goal->conclusion);
  return !system->check->fault && term_equal(values.left, stated.left) &&
         term_equal(values.right, stated.right) && !term_equal(values.left, values.right);
}

static bool is_countermodel(const RewriteSystem *system, const Certificate *certificate) {
  const Claim *claim = &certificate->claim;
  const ConvergentModel *model = certificate->body;
  for (size_t i = 0; i < claim->hypothesis_count; i++)
    if (judge(system, &claim->hypotheses[i]) != LAW_HOLDS)
      return check_fails(system->check, "hypothesis %zu does not join", i + 1);
  for (size_t i = 0; i < claim->goal_count; i++)
    if (!refutes(system, &claim->goals[i], model->values[i]))
      return check_fails(system->check, "goal %zu does not have the values stated", i + 1);
  return true;
}

static bool check_model(Check *check, const Certificate *certificate) {
  Arena scratch = {};
  RewriteSystem system;
  const bool valid = load(&system, check, &scratch, certificate) && is_confluent(&system) &&
                     is_countermodel(&system, certificate);
  arena_free(&scratch);
  return valid;
}

static void survey(Check *check, const Certificate *model, const Law *laws, size_t count,
                   uint8_t *standings) {
  Check own = *check; // running out of budget leaves laws unjudged, and is no fault
  Arena scratch = {};
  RewriteSystem system;
  const bool loaded = load(&system, &own, &scratch, model);
  for (size_t i = 0; loaded && !own.fault && i < count; i++)
    if (standings[i] == LAW_UNJUDGED)
      standings[i] = (uint8_t)judge(&system, &laws[i]);
  arena_free(&scratch);
}

static const void *retarget(Check *check, const Certificate *model, const Claim *claim) {
  RewriteSystem system;
  if (!load(&system, check, check->arena, model))
    return NULL;
  Equation *values = NEW_ARRAY(check->arena, Equation, claim->goal_count);
  for (size_t i = 0; i < claim->goal_count; i++) {
    if (claim->goals[i].premise_count > 0)
      return NULL;
    if (!law_is_denial(&claim->goals[i]))
      values[i] = evaluate(&system, &claim->goals[i], claim->goals[i].conclusion);
  }
  ConvergentModel *body = arena_copy(check->arena, model->body, sizeof *body);
  body->values = values;
  return check->fault ? NULL : body;
}

const Checker convergent_checker = {&convergent_kind, check_model, survey, retarget};
