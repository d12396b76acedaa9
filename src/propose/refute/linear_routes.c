// Linear and affine countermodels over small rings, for any signature.
#include "propose/refute/finite/coefficients.h"
#include "propose/refute/finite/quarry.h"

enum {
  SETTING_FIRST_RING,
  SETTING_RING_COUNT,
};

enum {
  MOST_CONSTANT_TRIES = 256
};

#define MODULO(modulus) {RING_FIELD, modulus, 1}
#define FIELD(prime, degree) {RING_FIELD, prime, degree}
#define MATRICES(prime) {RING_MATRICES, prime, 2}

// A modulus with two prime factors gives a product of smaller models, and so breaks nothing new.
static const RingName rings[] = {
    MODULO(2),   MODULO(3),   MODULO(4),   FIELD(2, 2), MODULO(5),   MODULO(7),   MATRICES(2),
    MODULO(8),   FIELD(2, 3), MODULO(9),   FIELD(3, 2), MODULO(11),  MODULO(13),  MODULO(16),
    FIELD(2, 4), MODULO(17),  MODULO(19),  MODULO(23),  MODULO(25),  FIELD(5, 2), MODULO(27),
    FIELD(3, 3), MODULO(29),  MODULO(31),  MODULO(32),  FIELD(2, 5), MATRICES(3), MODULO(37),
    MODULO(41),  MODULO(43),  MODULO(47),  MODULO(49),  FIELD(7, 2), MODULO(53),  MODULO(59),
    MODULO(61),  MODULO(64),  FIELD(2, 6), MODULO(67),  MODULO(71),  MODULO(73),  MODULO(79),
    MODULO(81),  MODULO(83),  MODULO(89),  MODULO(97),  MODULO(101), MODULO(103), MODULO(107),
    MODULO(109), MODULO(113), MODULO(127), FIELD(2, 7), MATRICES(4),
};

typedef struct {
  Quarry quarry;
  const Signature *signature;
  LinearModel model;
  AffineMap *maps;
  uint16_t *matrices; // of all the maps
  size_t argument_count;
  uint16_t *constants; // likewise
} Hunt;

static bool model_breaks(void *model, const Law *law, Budget *budget, int64_t *values) {
  return law_is_equation(law) && linear_breaks(model, law, budget, values);
}

static AffineMap *lay_maps(const Hunt *hunt, const uint16_t *matrices, const uint16_t *constants,
                           AffineMap *maps) {
  const uint32_t dimension = hunt->model.dimension;
  for (size_t symbol = 0; symbol < hunt->signature->count; symbol++) {
    maps[symbol] = (AffineMap){matrices, constants + symbol * dimension};
    matrices += hunt->signature->items[symbol].arity * dimension * dimension;
  }
  return maps;
}

static void offer(Hunt *hunt) {
  Attempt *attempt = hunt->quarry.attempt;
  Arena *arena = attempt->arena;
  const Catch caught = quarry_take(&hunt->quarry, model_breaks, &hunt->model);
  if (caught.goals.count == 0)
    return;
  const size_t symbols = hunt->signature->count, vector = hunt->model.dimension * sizeof(uint16_t);
  LinearBody *body = NEW(arena, LinearBody);
  *body = (LinearBody){hunt->model, caught.assignments.items};
  body->model.maps = lay_maps(
      hunt,
      arena_copy(arena, hunt->matrices, hunt->argument_count * hunt->model.dimension * vector),
      arena_copy(arena, hunt->constants, symbols * vector), NEW_ARRAY(arena, AffineMap, symbols));
  attempt_propose(attempt, &linear_kind, body, caught.goals.items, caught.goals.count);
}

// The linear parts agree already, so it is enough to look at zero.
static bool hypotheses_hold(Hunt *hunt) {
  const Attempt *attempt = hunt->quarry.attempt;
  const Interpretation meaning = linear_interpretation(&hunt->model);
  for (size_t i = 0; i < attempt->claim.hypothesis_count; i++) {
    const Law *law = &attempt->claim.hypotheses[i];
    memset(hunt->quarry.values, 0, law->variable_count * sizeof(int64_t));
    if (!budget_spend(attempt->budget, law_size(law)) ||
        law_fails_at(&meaning, law, hunt->quarry.values))
      return false;
  }
  return true;
}

// The constants that the hypotheses allow form a group, and so do those that a goal allows. So it
// is enough to try generators: each has a divisor of the modulus as its highest digit.
static bool next_constants(Hunt *hunt) {
  const size_t count = hunt->signature->count * hunt->model.dimension;
  const uint32_t modulus = hunt->model.modulus;
  for (;;) {
    size_t digit = 0;
    while (digit < count && ++hunt->constants[digit] == modulus)
      hunt->constants[digit++] = 0;
    if (digit == count)
      return false;
    size_t highest = count - 1;
    while (hunt->constants[highest] == 0)
      highest--;
    if (modulus % hunt->constants[highest] == 0)
      return true;
  }
}

static void try_constants(Hunt *hunt) {
  memset(hunt->constants, 0, hunt->signature->count * hunt->model.dimension * sizeof(uint16_t));
  offer(hunt);
  for (int i = 0; i < MOST_CONSTANT_TRIES && hunt->quarry.count && next_constants(hunt); i++)
    if (hypotheses_hold(hunt))
      offer(hunt);
}

static void try_ring(Hunt *hunt, CoefficientSearch *search, RingName name) {
  Attempt *attempt = hunt->quarry.attempt;
  const Ring ring = ring_new(attempt->arena, name);
  const size_t area = ring.dimension * ring.dimension;
  budget_spend(attempt->budget, 20 + ring.size * ring.size / 2);
  hunt->model = (LinearModel){ring.modulus, ring.dimension, hunt->maps};
  lay_maps(hunt, hunt->matrices, hunt->constants, hunt->maps);
  coefficients_restart(search, &ring);
  const uint8_t *coefficients;
  while (hunt->quarry.count && (coefficients = coefficients_next(search, attempt->budget))) {
    for (size_t i = 0; i < hunt->argument_count; i++)
      memcpy(hunt->matrices + i * area, ring.matrices + coefficients[i] * area,
             area * sizeof(uint16_t));
    try_constants(hunt);
  }
}

static RouteEnd run(const Route *route, Attempt *attempt) {
  Arena *arena = attempt->arena;
  const Signature *signature = attempt->claim.signature;
  Hunt hunt = {quarry_new(attempt), signature,
               .maps = NEW_ARRAY(arena, AffineMap, signature->count),
               .constants = NEW_ARRAY(arena, uint16_t, signature->count *LARGEST_DIMENSION)};
  VEC_EACH (symbol, *signature)
    hunt.argument_count += symbol->arity;
  hunt.matrices =
      NEW_ARRAY(arena, uint16_t, hunt.argument_count * LARGEST_DIMENSION * LARGEST_DIMENSION);
  CoefficientSearch *search = coefficients_new(arena, &attempt->claim);
  const size_t first = (size_t)route->settings[SETTING_FIRST_RING];
  const size_t end = MIN(first + (size_t)route->settings[SETTING_RING_COUNT], COUNT_OF(rings));
  for (size_t i = first; i < end && hunt.quarry.count; i++) {
    try_ring(&hunt, search, rings[i]);
    if (attempt->budget->state != BUDGET_LEFT)
      return ROUTE_UNFINISHED;
  }
  return ROUTE_EXHAUSTED;
}

static bool applies(const Route *, const Claim *claim) {
  for (size_t i = 0; i < claim->hypothesis_count; i++)
    if (!law_is_equation(&claim->hypotheses[i]))
      return false;
  return signature_is_interpretable(claim->signature);
}

static const Route routes[] = {
    {"linear-small", SEEKS_FINITE_MODEL, 0, 4000, applies, run, {0, 7}},
    {"linear", SEEKS_FINITE_MODEL, 2, 40000, applies, run, {7, 20}},
    {"linear-large", SEEKS_FINITE_MODEL, 5, 1000000, applies, run, {27, COUNT_OF(rings)}},
};

const RouteFamily linear_routes = {
    "linear",
    routes,
    COUNT_OF(routes),
    {{"first-ring", 0, COUNT_OF(rings)}, {"ring-count", 1, COUNT_OF(rings)}},
};
