// Searches the sizes in order.
#include "engine/world/equations/least.h"

#include "engine/world/equations/trial.h"
#include "language/certificate/exclusion.h"
#include "propose/refute/finite/board.h"
#include "propose/refute/table_routes.h"
#include "verify/boundary/kernel_door.h"

uint32_t decision_minimise(Decision *decision, Budget budget) {
  Diagnostics *diagnostics = decision->episode.diagnostics;
  for (uint32_t size = 1; size <= LARGEST_BOARD_SIZE; size++) {
    Arena scratch = {};
    Attempt attempt = {decision->claim, &budget, .arena = &scratch};
    const bool is_complete = tables_fit(decision->claim.signature, size) &&
                             attempt_tables(&attempt, size) == TABLES_COMPLETE;
    const Certificate *found =
        attempt.proposals.count ? certificate_copy(diagnostics->arena, attempt.proposals.items[0])
                                : NULL;
    const Evidence *evidence = found ? certify(diagnostics->arena, found, diagnostics) : NULL;
    arena_free(&scratch);
    if (evidence)
      decision_conclude(decision, evidence, 0, BASIS_VERIFIED, "smallest");
    if (found || !is_complete)
      return size;
  }
  return LARGEST_BOARD_SIZE + 1;
}

static const Evidence *checked(Arena *arena, const Claim *claim, Exclusion exclusion,
                               double seconds) {
  Budget budget = {.tick_limit = (uint64_t)(seconds * TICKS_PER_SECOND) + 1};
  return boundary_check_certificate(
      arena, &(Check){arena, &budget, NULL},
      certificate_new(arena, &exclusion_kind, *claim,
                      arena_copy(arena, &exclusion, sizeof exclusion)));
}

const Evidence *claim_exclusion(Arena *arena, const Claim *claim, uint32_t most_size,
                                bool with_linear, double seconds) {
  Exclusion known = {};
  while (known.size < MIN(most_size, LARGEST_EXCLUDED_SIZE) &&
         checked(arena, claim, (Exclusion){.size = known.size + 1}, seconds / 4))
    known.size++;
  for (uint32_t modulus = 2;
       with_linear && signature_is_magma(claim->signature) && modulus <= LARGEST_EXCLUDED_MODULUS &&
       checked(arena, claim, (Exclusion){.modulus = modulus}, seconds / 4);
       modulus *= 2)
    known.modulus = modulus;
  return known.size || known.modulus ? checked(arena, claim, known, seconds) : NULL;
}
