// Fingerprints, after Schulz, and the lists of sites.
#include "propose/prove/sites.h"

#include <limits.h>

enum {
  SAMPLED_POSITIONS = sizeof(Fingerprint)
};

// Positions are numbered as in a binary heap, over the first two arguments; the root is 0.
static Fingerprint sample(const Cell *term, unsigned position) {
  if (flat_is_variable(term) || position > SAMPLED_POSITIONS)
    return 0;
  Fingerprint bits = 0;
  if (position > 0)
    bits = UINT64_C(1) << ((position - 1) * CHAR_BIT + (unsigned)term->symbol % CHAR_BIT);
  const Cell *argument = term + 1;
  for (unsigned i = 1; i <= 2 && argument < flat_next(term); i++) {
    bits |= sample(argument, 2 * position + i);
    argument = flat_next(argument);
  }
  return bits;
}

Fingerprint fingerprint_of(const Cell *term) {
  return sample(term, 0);
}

Fingerprint fingerprint_clashes(Fingerprint fingerprint) {
  Fingerprint clashes = 0;
  for (Fingerprint byte = UCHAR_MAX; byte != 0; byte <<= CHAR_BIT)
    clashes |= (fingerprint & byte) != 0 ? byte & ~fingerprint : 0;
  return clashes;
}

void sites_add(SiteList *lists, Arena *arena, const Rule *rule, const Cell *term) {
  Site site = {fingerprint_of(term), rule, (uint16_t)(term - rule->left), term->size};
  vec_push(arena, &lists[term->symbol], site);
}

void sites_sweep(SiteList *list) {
  size_t kept = 0;
  for (size_t i = 0; i < list->count; i++)
    if (list->items[i].rule->fact->state == FACT_ACTIVE)
      list->items[kept++] = list->items[i];
  list->count = kept;
}
