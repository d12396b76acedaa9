// Setting a completion up from a claim, and running it under a budget.
#include "propose/prove/search.h"

#include "propose/prove/inversion.h"

enum {
  // Derived facts may have this many cells, or several times those of the largest law.
  LEAST_CAPACITY = 1024,
  CAPACITY_PER_CELL = 4,
  // The completion counts small operations, of which this many make a tick.
  OPERATIONS_PER_TICK = 2,
  // Completion does at least this many times the work of looking at the goals.
  REFRESH_RATIO = 6,
  OPERATIONS_TO_LOAD_GOAL = 40,
};

static size_t largest_law(const Law *laws, size_t count) {
  size_t largest = 0;
  for (size_t i = 0; i < count; i++) {
    const size_t size = law_size(&laws[i]) + 2;
    largest = MAX(largest, size);
  }
  return largest;
}

static void assume_laws(Search *search) {
  const Claim *claim = &search->claim;
  const Alphabet *alphabet = &search->alphabet;
  for (int code = alphabet->first_defined; code < alphabet->first_signed; code++)
    completion_assume(search->completion, (Origin){.kind = ORIGIN_DEFINITION},
                      alphabet_definition(alphabet, code)->body, 0);
  for (uint32_t i = 0; i < claim->hypothesis_count; i++) {
    const Law *law = &claim->hypotheses[i];
    completion_assume(search->completion, (Origin){.kind = ORIGIN_HYPOTHESIS, .index = i},
                      flatten_law(alphabet, search->arena, law, AS_VARIABLES), law->premise_count);
  }
  for (uint32_t i = 0; i < claim->goals->premise_count; i++) {
    const Law premise = {.conclusion = claim->goals->premises[i]};
    completion_assume(search->completion, (Origin){.kind = ORIGIN_ASSUMPTION, .index = i},
                      flatten_law(alphabet, search->arena, &premise, AS_PARAMETERS), 0);
  }
}

Search *search_new(Arena *arena, const Claim *claim, const Strategy *strategy) {
  const size_t hypothesis_size = largest_law(claim->hypotheses, claim->hypothesis_count);
  const size_t goal_size = largest_law(claim->goals, claim->goal_count);
  const size_t largest = MAX(hypothesis_size, goal_size);
  Search *search = NEW(arena, Search);
  *search = (Search){.arena = arena, .claim = *claim, .strategy = *strategy};
  if (largest > CELL_LIMIT || !alphabet_init(&search->alphabet, arena, claim, strategy))
    return NULL;
  const size_t capacity = MIN(MAX(CAPACITY_PER_CELL * largest, LEAST_CAPACITY), CELL_LIMIT);
  search->completion = completion_new(arena, search->alphabet.order, search->alphabet.count,
                                      capacity, strategy->heuristics);
  assume_laws(search);
  return search;
}

void search_hint(Search *search, const Law *hint) {
  if (law_is_equation(hint) && law_size(hint) < CELL_LIMIT)
    completion_hint(search->completion,
                    flatten_law(&search->alphabet, search->arena, hint, AS_VARIABLES));
}

// Looks at the goals. Returns the work that it took.
static uint64_t refresh(Search *search) {
  Rewriter *rewriter = &search->completion->rewriter;
  const uint64_t before = rewriter->ticks;
  if (search->goals.refresh_count == 0) {
    goals_load(&search->goals, search->arena, &search->alphabet, &search->claim);
    rewriter->ticks += OPERATIONS_TO_LOAD_GOAL * search->claim.goal_count;
  }
  goals_refresh(&search->goals, rewriter);
  return rewriter->ticks - before;
}

static bool all_proved(const Search *search) {
  return search->goals.proved.count == search->claim.goal_count;
}

// The goals are left alone until completion has done more work than loading them takes, so a
// hypothesis that collapses at once never pays for them.
static SearchEnd saturate(Search *search, Budget *budget) {
  Completion *completion = search->completion;
  uint64_t next_refresh = OPERATIONS_TO_LOAD_GOAL * search->claim.goal_count;
  for (uint64_t charged = 0;;) {
    const Progress progress = completion_step(completion);
    if (progress == PROGRESS_NEW_FACT && search->strategy.finite)
      assume_inversions(completion, completion->newest);
    if (progress == PROGRESS_NEW_FACT && completion_ticks(completion) >= next_refresh) {
      next_refresh = REFRESH_RATIO * refresh(search);
      next_refresh += completion_ticks(completion);
    }
    const uint64_t ticks = completion_ticks(completion) / OPERATIONS_PER_TICK;
    const bool may_go_on =
        budget_spend(budget, ticks - charged) && budget_hold(budget, search->arena->bytes);
    charged = ticks;
    if (progress == PROGRESS_COLLAPSE)
      return SEARCH_COLLAPSED;
    if (progress == PROGRESS_CONTRADICTION)
      return SEARCH_CONTRADICTED;
    if (progress == PROGRESS_EXHAUSTED)
      return completion->incomplete ? SEARCH_STUCK : SEARCH_SATURATED;
    if (all_proved(search) || !may_go_on)
      return SEARCH_OUT_OF_BUDGET;
  }
}

SearchEnd search_run(Search *search, Budget *budget) {
  search->end = saturate(search, budget);
  if (search->end == SEARCH_COLLAPSED || search->end == SEARCH_CONTRADICTED)
    return search->end;
  budget_spend(budget, refresh(search) / OPERATIONS_PER_TICK);
  if (all_proved(search))
    search->end = SEARCH_PROVED_ALL;
  return search->end;
}
