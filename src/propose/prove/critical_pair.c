// Superposition and equality resolution.
#include "propose/prove/critical_pair.h"

#include "propose/prove/redundancy.h"

enum {
  // Associativity, commutativity and x(yz) = y(xz) have sides of at most this size. They are
  // what makes the other permutations redundant.
  AC_AXIOM_SIZE = 5,
  HINT_DISCOUNT = 16,
};

bool recipe_is_orphan(const Completion *completion, Recipe recipe) {
  return recipe.kind != RECIPE_RESTATE &&
         (completion_rule(completion, recipe.outer)->fact->state != FACT_ACTIVE ||
          completion_rule(completion, recipe.inner)->fact->state != FACT_ACTIVE);
}

unsigned recipe_depth(const Completion *completion, Recipe recipe) {
  unsigned outer = completion_rule(completion, recipe.outer)->fact->depth;
  unsigned inner = completion_rule(completion, recipe.inner)->fact->depth;
  return (outer > inner ? outer : inner) + (recipe.kind == RECIPE_OVERLAP);
}

static bool find_unifier(Completion *completion, Recipe recipe, const Rule *outer,
                         const Rule *inner) {
  if (recipe.kind == RECIPE_OVERLAP) {
    return unify(&completion->unifier, (Shifted){outer->left + recipe.offset, 0},
                 (Shifted){inner->left, outer->variable_count},
                 (unsigned)outer->variable_count + inner->variable_count);
  }
  const Cell *side = recipe.kind == RECIPE_RESOLUTION ? selected_premise(outer) : outer->left;
  const Cell *other = recipe.kind == RECIPE_RESOLUTION ? flat_next(side) : side;
  return unify(&completion->unifier, (Shifted){side, 0}, (Shifted){other, 0},
               outer->variable_count);
}

// Writes the sides of `rule` and of its premises under the unifier, with `filler` for `hole`.
static Cell *apply_to_rule(Completion *completion, const Rule *rule, const Cell *hole,
                           Shifted filler, Cell *out, Cell **filled) {
  const Cell *limit = out + completion->rewriter.capacity;
  const Cell *term = rule->left;
  for (size_t i = term_count_with(rule->fact->premise_count); i > 0 && out != NULL; i--) {
    out = unifier_apply_around(&completion->unifier, (Shifted){term, 0}, hole, filler, out, limit,
                               filled);
    term = flat_next(term);
  }
  completion->incomplete |= out == NULL;
  return out;
}

// Writes the left side of `rule`, then the right unless `left_only`, to the rewriter's scratch.
static const Cell *instance_of(Completion *completion, const Rule *rule, unsigned offset,
                               bool left_only) {
  Cell *sides = completion->rewriter.work;
  const Cell *limit = sides + completion->rewriter.capacity;
  Cell *end = unifier_apply(&completion->unifier, (Shifted){rule->left, offset}, sides, limit);
  if (end != NULL && !left_only) {
    end = unifier_apply(&completion->unifier, (Shifted){rule->right, offset}, end, limit);
  }
  completion->rewriter.ticks += end != NULL ? (uint64_t)(end - sides) : 0;
  return end != NULL ? sides : NULL;
}

// Whether the unifier makes an unoriented rule point uphill, so that it never rewrites there.
static bool points_uphill(Completion *completion, const Rule *rule, unsigned offset) {
  if (rule->dominance != DOMINANCE_NONE || rule->fact->premise_count > 0)
    return false;
  Rewriter *rewriter = &completion->rewriter;
  const Cell *sides = instance_of(completion, rule, offset, false);
  return sides != NULL && order_dominance(&rewriter->order, flat_next(sides), sides,
                                          &rewriter->ticks) != DOMINANCE_NONE;
}

// An overlap is composite (Kapur, Musser and Narendran) if its redex can be rewritten further in.
static bool is_composite(Completion *completion, const Rule *inner, unsigned offset) {
  const Cell *redex = instance_of(completion, inner, offset, true);
  return redex != NULL && rewriter_reduces_inside(&completion->rewriter, redex);
}

const Cell *recipe_conclusion(Completion *completion, Recipe recipe, Trace *trace) {
  const Rule *outer = completion_rule(completion, recipe.outer);
  const Rule *inner = completion_rule(completion, recipe.inner);
  unsigned offset = outer->variable_count;
  if (!find_unifier(completion, recipe, outer, inner))
    return NULL;
  bool overlaps = recipe.kind == RECIPE_OVERLAP;
  if (overlaps &&
      (points_uphill(completion, inner, offset) || points_uphill(completion, outer, 0) ||
       (completion->heuristics.prime_pairs_only && is_composite(completion, inner, offset))))
    return NULL;
  Cell *terms = completion->conclusion;
  Cell *filled = terms;
  if (apply_to_rule(completion, outer, overlaps ? outer->left + recipe.offset : NULL,
                    (Shifted){inner->right, offset}, terms, &filled) == NULL) {
    return NULL;
  }
  if (overlaps && trace != NULL) {
    vec_push(completion->arena, trace, (Rewrite){inner, (uint32_t)(filled - terms)});
  }
  return terms;
}

Cell *recipe_instance(Completion *completion, Recipe recipe) {
  Cell *terms = completion->conclusion;
  const Cell *end = apply_to_rule(completion, completion_rule(completion, recipe.outer), NULL,
                                  (Shifted){}, terms, NULL);
  return end != NULL ? arena_copy(completion->arena, terms, (size_t)(end - terms) * sizeof *terms)
                     : NULL;
}

static bool generalises(const Cell *left, const Cell *right, const Cell *sides) {
  if (left->size > sides->size || right->size > flat_next(sides)->size)
    return false;
  const Cell *bindings[OVERLAP_VARIABLE_LIMIT] = {};
  return flat_match(left, sides, bindings) && flat_match(right, flat_next(sides), bindings);
}

static bool matches_hint(Completion *completion, const Cell *sides) {
  completion->rewriter.ticks += 4 * completion->hints.count;
  for (size_t i = 0; i < completion->hints.count; i++) {
    const Cell *hint = completion->hints.items[i];
    if (generalises(sides, flat_next(sides), hint) || generalises(flat_next(sides), sides, hint))
      return true;
  }
  return false;
}

void recipe_queue(Completion *completion, Recipe recipe) {
  const Cell *terms = recipe_conclusion(completion, recipe, NULL);
  if (terms == NULL)
    return;
  const Heuristics *heuristics = &completion->heuristics;
  size_t premise_count = completion_rule(completion, recipe.outer)->fact->premise_count;
  terms = rewriter_normalise(&completion->rewriter, terms, term_count_with(premise_count),
                             heuristics->pair_rewriting, NULL);
  if (terms == NULL) {
    completion->incomplete = true;
    return;
  }
  if (flat_equal(terms, flat_next(terms)) || (completion->has_ac && terms->size > AC_AXIOM_SIZE &&
                                              is_ac_trivial(completion->is_ac, terms)))
    return;
  unsigned depth = recipe_depth(completion, recipe);
  recipe.score = score_clause(&heuristics->scoring, terms, premise_count, depth);
  // A clause that was only simplified, or lost a premise, goes on where it left off.
  if (premise_count > 0 && recipe.kind != RECIPE_OVERLAP &&
      (terms->symbol == FALSITY || recipe.kind == RECIPE_RESTATE))
    recipe.score = 0;
  if (premise_count == 0 && matches_hint(completion, terms))
    recipe.score /= HINT_DISCOUNT;
  if (passive_admits(&completion->passive, recipe.score))
    passive_push(&completion->passive, completion->arena, recipe);
}

static void queue_overlap(Completion *completion, const Rule *outer, const Cell *subterm,
                          const Rule *inner) {
  recipe_queue(completion, (Recipe){.kind = RECIPE_OVERLAP,
                                    .outer = outer->id,
                                    .inner = inner->id,
                                    .offset = (uint16_t)(subterm - outer->left)});
}

// Overlaps the listed left sides with `subterm` of `outer`.
static void overlap_subterm(Completion *completion, const Rule *outer, const Cell *subterm) {
  const SiteList *list = &completion->left_sides[subterm->symbol];
  Fingerprint clashes = fingerprint_clashes(fingerprint_of(subterm));
  completion->rewriter.ticks += list->count;
  for (const Site *site = list->items; site < list->items + list->count; site++)
    if ((site->fingerprint & clashes) == 0 && site->rule->fact->state == FACT_ACTIVE)
      queue_overlap(completion, outer, subterm, site->rule);
}

// Overlaps the left side of `inner` with the listed subterms.
static void overlap_left_side(Completion *completion, const Rule *inner) {
  SiteList *list = &completion->subterms[inner->left->symbol];
  sites_sweep(list);
  Fingerprint clashes = fingerprint_clashes(fingerprint_of(inner->left));
  completion->rewriter.ticks += list->count;
  for (const Site *site = list->items; site < list->items + list->count; site++)
    if ((site->fingerprint & clashes) == 0)
      queue_overlap(completion, site->rule, site_term(site), inner);
}

// Lists the subterms in [first, end) of `rule`, and overlaps the listed left sides with them.
static void open_sites(Completion *completion, const Rule *rule, const Cell *first,
                       const Cell *end) {
  for (const Cell *cell = first; cell < end; cell++) {
    if (flat_is_variable(cell))
      continue;
    sites_add(completion->subterms, completion->arena, rule, cell);
    // Overlaps of two whole left sides are symmetric, and overlap_left_side has drawn them.
    if (cell != rule->left)
      overlap_subterm(completion, rule, cell);
  }
}

void critical_pairs_queue(Completion *completion, Fact *fact) {
  if (fact->premise_count > 0) {
    const Rule *clause = &fact->forward;
    const Cell *premise = selected_premise(clause);
    recipe_queue(completion,
                 (Recipe){.kind = RECIPE_RESOLUTION, .outer = clause->id, .inner = clause->id});
    open_sites(completion, clause, premise, premise + flat_length(premise, 2));
    return;
  }
  const Rule *rules[] = {&fact->forward, &fact->backward};
  for (size_t i = 0; i < 2; i++) {
    const Rule *rule = rules[i];
    if (rule->in_use) {
      overlap_left_side(completion, rule);
      sites_add(completion->left_sides, completion->arena, rule, rule->left);
      open_sites(completion, rule, rule->left, rule->right);
    }
  }
}
