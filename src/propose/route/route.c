// Collecting what a route proposes.
#include "propose/route/route.h"

void attempt_propose(Attempt *attempt, const CertificateKind *kind, const void *body,
                     const size_t *goals, size_t goal_count) {
  const Claim claim = claim_select(attempt->arena, &attempt->claim, goals, goal_count);
  vec_push(attempt->arena, &attempt->proposals, certificate_new(attempt->arena, kind, claim, body));
}

bool route_takes_magmas(const Route *, const Claim *claim) {
  return claim_is_magma(claim);
}

const Route *route_named(const RouteFamily *const *families, Text name,
                         const RouteFamily **family) {
  for (; *families; families++)
    for (size_t i = 0; i < (*families)->route_count; i++)
      if (text_is(name, (*families)->routes[i].name)) {
        *family = *families;
        return &(*families)->routes[i];
      }
  return NULL;
}

Route *route_tuned(Arena *arena, const RouteFamily *family, const Route *route,
                   const int32_t *settings) {
  Route *tuned = arena_copy(arena, route, sizeof *route);
  for (size_t i = 0; i < ROUTE_SETTINGS && family->settings[i].name; i++)
    tuned->settings[i] = MAX(family->settings[i].least, MIN(settings[i], family->settings[i].most));
  return tuned;
}

void route_settings_mutate(const RouteFamily *family, int32_t *settings, Random *random) {
  uint32_t count = 0;
  while (count < ROUTE_SETTINGS && family->settings[count].name)
    count++;
  for (bool goes_on = count > 0; goes_on; goes_on = random_below(random, 2)) {
    const uint32_t chosen = random_below(random, count);
    const RouteSetting *setting = &family->settings[chosen];
    const int32_t other =
        setting->least + (int32_t)random_below(random, (uint32_t)(setting->most - setting->least));
    settings[chosen] = other + (other >= settings[chosen]);
  }
}
