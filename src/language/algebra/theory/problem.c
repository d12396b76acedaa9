// Turns a set of clauses that should contradict each other into a claim with a goal.
#include "language/algebra/theory/clauses.h"

typedef enum {
  USE_NONE,
  USE_IN_GOAL,
  USE_IN_HYPOTHESIS,
} Use;

typedef struct {
  Arena *arena;
  Use *uses;
  const Term **images; // for each old symbol, its variable or an application of its new symbol
} Renamer;

static void note_term(Use *uses, const Term *term, Use use) {
  if (term && !term->is_variable)
    uses[term->index] = MAX(uses[term->index], use);
  for (uint32_t i = 0; term && i < term->arity; i++)
    note_term(uses, term->arguments[i], use);
}

static void note_law(Use *uses, const Law *law, Use use) {
  for (uint32_t i = 0; i <= law->premise_count; i++) {
    const Equation sides = i < law->premise_count ? law->premises[i] : law->conclusion;
    note_term(uses, sides.left, use);
    note_term(uses, sides.right, use);
  }
}

// NULL if it has a symbol that the claim lacks, as a hint may.
static const Term *renamed(const Renamer *renamer, const Term *term) {
  if (!term || term->is_variable)
    return term;
  const Term *image = renamer->images[term->index];
  const Term **arguments = NEW_ARRAY(renamer->arena, const Term *, term->arity);
  for (uint32_t i = 0; image && i < term->arity; i++)
    if (!(arguments[i] = renamed(renamer, term->arguments[i])))
      return NULL;
  return !image || image->is_variable
             ? image
             : term_apply(renamer->arena, image->index, term->arity, arguments);
}

static Law renamed_law(const Renamer *renamer, Law law) {
  Equation *premises = NEW_ARRAY(renamer->arena, Equation, law.premise_count);
  for (uint32_t i = 0; i < law.premise_count; i++)
    premises[i] =
        (Equation){renamed(renamer, law.premises[i].left), renamed(renamer, law.premises[i].right)};
  law.premises = premises;
  law.conclusion =
      (Equation){renamed(renamer, law.conclusion.left), renamed(renamer, law.conclusion.right)};
  return law;
}

static size_t goal_place(Laws laws) {
  for (size_t i = laws.count; i-- > 0;)
    if (law_is_denial(&laws.items[i]) && laws.items[i].premise_count == 1 &&
        laws.items[i].variable_count == 0)
      return i;
  return SIZE_MAX;
}

TheoryProblem problem_of_laws(Arena *arena, const Clausifier *clausifier, Laws laws, Laws hints,
                              bool keeps_denials) {
  const Signature *old = &clausifier->signature;
  const Renamer renamer = {arena, NEW_ARRAY(arena, Use, old->count),
                           NEW_ARRAY(arena, const Term *, old->count)};
  const size_t place = keeps_denials ? SIZE_MAX : goal_place(laws);
  Signature *signature = NEW(arena, Signature);
  TheoryProblem problem = {};
  Law *goal = NEW(arena, Law);
  Laws hypotheses = {};
  for (size_t i = 0; i < laws.count; i++)
    note_law(renamer.uses, &laws.items[i], i == place ? USE_IN_GOAL : USE_IN_HYPOTHESIS);
  for (int skolems = 0; skolems < 2; skolems++) {
    problem.own_symbols = signature->count;
    for (uint32_t symbol = 0; symbol < old->count; symbol++) {
      if (!renamer.uses[symbol] ||
          (map_find(&clausifier->skolems, KEY_OF(symbol)) != NULL) != skolems)
        continue;
      const bool varies = renamer.uses[symbol] == USE_IN_GOAL && old->items[symbol].arity == 0;
      renamer.images[symbol] = varies ? term_variable(arena, goal->variable_count++)
                                      : term_apply(arena, (uint32_t)signature->count, 0, NULL);
      if (!varies)
        vec_push(arena, signature, old->items[symbol]);
    }
  }
  for (size_t i = 0; i < laws.count; i++)
    if (i == place)
      goal->conclusion = renamed_law(&renamer, laws.items[i]).premises[0];
    else
      vec_push(arena, &hypotheses, renamed_law(&renamer, laws.items[i]));
  VEC_EACH (hint, hints) {
    const Law law = law_is_equation(hint) ? renamed_law(&renamer, *hint) : (Law){};
    if (law.conclusion.left && law.conclusion.right)
      vec_push(arena, &problem.hints, law_of_equation(law.conclusion.left, law.conclusion.right));
  }
  problem.claim = (Claim){signature->count ? signature : &magma_signature, hypotheses.items,
                          hypotheses.count, goal, 1};
  return problem;
}
