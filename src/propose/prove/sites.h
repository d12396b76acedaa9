// Sites: subterms of the active rules, listed by head symbol with a fingerprint that rules out most
// failing unifications and matches at the cost of one instruction.
#pragma once

#include "propose/prove/fact.h"
#include "support/base/vec.h"

// A byte for each of eight positions, with one bit set for the symbol there, or none.
typedef uint64_t Fingerprint;

typedef struct {
  Fingerprint fingerprint;
  const Rule *rule;
  uint16_t offset; // from the rule's left side
  uint16_t size;
} Site;

typedef VEC(Site) SiteList;

Fingerprint fingerprint_of(const Cell *term);

// The bits that no term which unifies with this one has.
Fingerprint fingerprint_clashes(Fingerprint fingerprint);

static inline const Cell *site_term(const Site *site) {
  return site->rule->left + site->offset;
}

// Lists `term`, a subterm of `rule` that is no variable, in `lists`, which has one for each symbol.
void sites_add(SiteList *lists, Arena *arena, const Rule *rule, const Cell *term);

// Drops the sites of facts that are no longer active.
void sites_sweep(SiteList *list);
