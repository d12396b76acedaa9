// Stating the rules of a finished completion as a convergent model.
#include "propose/prove/saturation.h"

#include "language/certificate/convergent.h"
#include "propose/prove/search.h"

// The kernel tries every rule on every overlap, without an index.
enum {
  EQUATION_LIMIT = 200
};

typedef struct {
  Arena *arena;
  const Search *search;
  ConvergentModel model;
} Statement;

bool saturation_applies(const Claim *claim) {
  for (size_t i = 0; i < claim->hypothesis_count; i++) {
    const Law *law = &claim->hypotheses[i];
    if (!law_is_equation(law) && law->variable_count > 0)
      return false;
  }
  for (size_t i = 0; i < claim->goal_count; i++)
    if (claim->goals[i].premise_count > 0)
      return false;
  return true;
}

// The place in the model's signature of BOTTOM, or of a new or signed symbol.
static uint32_t symbol_of(const Search *search, int code) {
  const Alphabet *alphabet = &search->alphabet;
  if (code >= alphabet->first_signed)
    return alphabet->symbols[code - alphabet->first_signed];
  const uint32_t least = (uint32_t)search->claim.signature->count;
  return code == BOTTOM ? least : least + 1 + (uint32_t)(code - alphabet->first_defined);
}

// Parameters occur only in the values of goals, where they are written as variables.
static const Term *state_term(const Statement *statement, const Cell *term) {
  if (flat_is_variable(term))
    return term_variable(statement->arena, flat_variable(term));
  if (term->symbol != BOTTOM && term->symbol < statement->search->alphabet.first_defined)
    return term_variable(statement->arena, code_parameter(term->symbol));
  const uint32_t symbol = symbol_of(statement->search, term->symbol);
  const uint32_t arity = statement->model.signature->items[symbol].arity;
  const Term **arguments = NEW_ARRAY(statement->arena, const Term *, arity);
  const Cell *argument = term + 1;
  for (uint32_t i = 0; i < arity; i++, argument = flat_next(argument))
    arguments[i] = state_term(statement, argument);
  return term_apply(statement->arena, symbol, arity, arguments);
}

static void state_symbols(Statement *statement) {
  const Search *search = statement->search;
  const Alphabet *alphabet = &search->alphabet;
  const size_t new_count = (size_t)(alphabet->first_signed - alphabet->first_defined);
  uint32_t *arities = NEW_ARRAY(statement->arena, uint32_t, new_count);
  for (size_t i = 0; i < new_count; i++)
    arities[i] = alphabet->definitions[i].arity;
  const Signature *signature =
      convergent_signature(statement->arena, search->claim.signature, arities, new_count);
  SymbolRank *ranks = NEW_ARRAY(statement->arena, SymbolRank, signature->count);
  ranks[symbol_of(search, BOTTOM)] = (SymbolRank){0, 1};
  for (int code = alphabet->first_defined; code < (int)alphabet->count; code++)
    ranks[symbol_of(search, code)] =
        (SymbolRank){(uint32_t)(code - alphabet->first_defined + 1),
                     alphabet->order.weights ? alphabet->order.weights[code] : 1};
  statement->model.signature = signature;
  statement->model.order = (TermOrder){.kind = alphabet->order.kind, .ranks = ranks};
}

// False if there are too many. Completion leaves right sides as they came, so they are tidied here.
static bool state_equations(Statement *statement) {
  Completion *completion = statement->search->completion;
  VEC(Law) equations = {};
  VEC_EACH (entry, completion->facts) {
    const Fact *fact = *entry;
    if (fact->state != FACT_ACTIVE || fact->premise_count > 0)
      continue;
    const Rule *rule = fact->forward.in_use ? &fact->forward : &fact->backward;
    const Cell *right =
        rule->dominance == DOMINANCE_NONE
            ? rule->right
            : rewriter_normalise(&completion->rewriter, rule->right, 1, REWRITE_ORDERED, NULL);
    if (!right || equations.count == EQUATION_LIMIT)
      return false;
    vec_push(statement->arena, &equations,
             law_of_equation(state_term(statement, rule->left), state_term(statement, right)));
  }
  statement->model.equations = equations.items;
  statement->model.equation_count = equations.count;
  return true;
}

static bool propose_model(Attempt *attempt, const Search *search, bool mirrored) {
  Arena *arena = attempt->arena;
  Statement statement = {.arena = arena, .search = search};
  state_symbols(&statement);
  if (!state_equations(&statement))
    return false;
  VEC(size_t) places = {};
  VEC(Equation) values = {};
  VEC_EACH (goal, search->goals.open) {
    vec_push(arena, &places, goal->place);
    vec_push(arena, &values,
             (Equation){state_term(&statement, goal->sides[0]->normal),
                        state_term(&statement, goal->sides[1]->normal)});
  }
  for (size_t i = 0; i < search->claim.goal_count; i++) {
    if (law_is_denial(&search->claim.goals[i])) {
      vec_push(arena, &places, i);
      vec_push(arena, &values, (Equation){});
    }
  }
  statement.model.values = values.items;
  Certificate certificate = {&convergent_kind, search->claim,
                             arena_copy(arena, &statement.model, sizeof statement.model)};
  certificate.claim.goal_count = places.count;
  attempt_propose(attempt, &convergent_kind,
                  mirrored ? convergent_kind.mirror(arena, &certificate) : certificate.body,
                  places.items, places.count);
  return true;
}

bool refute_by_saturation(Attempt *attempt, const Strategy *strategy, bool mirrored,
                          Budget *budget) {
  Arena scratch = {};
  Claim claim = attempt->claim;
  if (mirrored)
    claim = claim_mirror(&scratch, &claim);
  Search *search = search_new(&scratch, &claim, strategy);
  const SearchEnd end = search ? search_run(search, budget) : SEARCH_STUCK;
  const bool finished = end == SEARCH_SATURATED
                            ? propose_model(attempt, search, mirrored)
                            : !search || (end != SEARCH_OUT_OF_BUDGET && end != SEARCH_STUCK);
  arena_free(&scratch);
  return finished;
}
