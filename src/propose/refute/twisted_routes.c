// Twisted powers of a small model M: on M^k, (x ◇ y)[i] = x[i + s] ◇ y[i + t].
#include "propose/refute/finite/bases.h"

enum {
  LARGEST_BASE = 3,
  LARGEST_POWER = 81,
  MOST_DIGITS = 6,
};

typedef struct {
  const Tables *base;
  uint32_t digits;
  uint32_t shifts[2];
} Twist;

static bool apply(const void *model, uint32_t, uint32_t, const int64_t *arguments, int64_t *value) {
  const Twist *twist = model;
  const uint32_t size = twist->base->size;
  uint8_t digits[2][MOST_DIGITS];
  for (size_t side = 0; side < 2; side++)
    for (uint32_t i = 0, rest = (uint32_t)arguments[side]; i < twist->digits; i++, rest /= size)
      digits[side][(i + twist->shifts[side]) % twist->digits] = (uint8_t)(rest % size);
  *value = 0;
  for (uint32_t i = twist->digits; i-- > 0;)
    *value = *value * size + twist->base->cells[0][digits[0][i] * size + digits[1][i]];
  return true;
}

// Most twists break a hypothesis at one of a few random points, and then need no table.
static bool looks_lawful(Quarry *quarry, const Interpretation *meaning, uint32_t size,
                         Random *random) {
  const Attempt *attempt = quarry->attempt;
  for (size_t i = 0; i < 16 * attempt->claim.hypothesis_count; i++) {
    const Law *law = &attempt->claim.hypotheses[i % attempt->claim.hypothesis_count];
    for (uint32_t variable = 0; variable < law->variable_count; variable++)
      quarry->values[variable] = random_below(random, size);
    if (!budget_spend(attempt->budget, 4 * law_size(law)) ||
        law_fails_at(meaning, law, quarry->values))
      return false;
  }
  return true;
}

static void try_twists(Quarry *quarry, const Tables *base, uint32_t digits, uint32_t size) {
  Attempt *attempt = quarry->attempt;
  Random random = {attempt->seed};
  for (uint32_t shifts = 1; shifts < digits * digits && quarry->count; shifts++) {
    const Twist twist = {base, digits, {shifts % digits, shifts / digits}};
    const Interpretation meaning = {&twist, apply};
    if (!looks_lawful(quarry, &meaning, size, &random) ||
        !budget_spend(attempt->budget, 6 * size * size))
      continue;
    const Tables power = tables_of(attempt->arena, attempt->claim.signature, &meaning, size);
    if (quarry_admits(quarry, &power))
      quarry_offer(quarry, &power);
  }
}

static RouteEnd run(const Route *, Attempt *attempt) {
  Quarry quarry = quarry_new(attempt);
  const Bases bases = bases_of(&quarry, 2, LARGEST_BASE);
  VEC_EACH (base, bases)
    for (uint32_t digits = 2, size = base->size * base->size; size <= LARGEST_POWER;
         digits++, size *= base->size)
      try_twists(&quarry, base, digits, size);
  return attempt->budget->state == BUDGET_LEFT ? ROUTE_EXHAUSTED : ROUTE_UNFINISHED;
}

static const Route routes[] = {
    {"twisted", SEEKS_FINITE_MODEL, 4, 200000, route_takes_magmas, run, {}},
};

const RouteFamily twisted_routes = {"twisted", routes, COUNT_OF(routes), {{}}};
