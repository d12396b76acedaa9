// Extensions of a model B by the integers modulo a prime: (x, s) ◇ (y, t) = (x ◇ y, αs + βt + f(x,
// y)). The hypotheses are linear equations in the values of f, so their solutions are a null space.
#include "language/certificate/model/linear.h"
#include "propose/refute/finite/bases.h"

enum {
  LARGEST_BASE = 13,
  LARGEST_EXTENSION = 130,
  SOLUTIONS_TRIED = 3,
};

static const uint8_t primes[] = {2, 3, 5, 7, 11, 13};

typedef struct {
  Quarry *quarry;
  const Tables *base;
  uint32_t prime;
  uint16_t weights[2]; // α and β
  uint32_t unknowns;
  // Row i, if its own entry is 1, is an equation that starts at unknown i.
  uint8_t rows[LARGEST_BASE * LARGEST_BASE][LARGEST_BASE * LARGEST_BASE];
  uint8_t row[LARGEST_BASE * LARGEST_BASE];
  uint8_t products[LARGEST_BASE + 1][2 * LARGEST_BASE]; // a × b modulo the prime
  Random random;
} Extension;

// Adds how the term's second part depends on f to the row, and gives its first part.
static uint32_t add_term(Extension *extension, const Term *term, uint32_t weight) {
  if (term->is_variable)
    return (uint32_t)extension->quarry->values[term->index];
  uint32_t cell = 0;
  for (size_t i = 0; i < 2; i++)
    cell =
        cell * extension->base->size +
        add_term(extension, term->arguments[i], extension->products[weight][extension->weights[i]]);
  extension->row[cell] = extension->products[1][extension->row[cell] + weight];
  return extension->base->cells[0][cell];
}

static void eliminate(Extension *extension) {
  uint8_t *row = extension->row;
  for (uint32_t lead = 0; lead < extension->unknowns; lead++) {
    if (!row[lead])
      continue;
    uint8_t *pivot = extension->rows[lead];
    extension->quarry->attempt->budget->ticks += 1 + (extension->unknowns - lead) / 8;
    if (!pivot[lead]) {
      uint32_t inverse = 1;
      while (extension->products[inverse][row[lead]] != 1)
        inverse++;
      for (uint32_t i = lead; i < extension->unknowns; i++)
        pivot[i] = extension->products[inverse][row[i]];
    }
    const uint8_t *times = extension->products[extension->prime - row[lead]];
    for (uint32_t i = lead; i < extension->unknowns; i++)
      row[i] = extension->products[1][row[i] + times[pivot[i]]];
  }
}

static bool impose(Extension *extension, const Law *law) {
  int64_t *values = memset(extension->quarry->values, 0, law->variable_count * sizeof *values);
  for (uint32_t i = 0; i < law->variable_count;) {
    add_term(extension, law->conclusion.left, 1);
    add_term(extension, law->conclusion.right, extension->prime - 1);
    eliminate(extension);
    if (!budget_spend(extension->quarry->attempt->budget, law_size(law)))
      return false;
    for (i = 0; i < law->variable_count && ++values[i] == extension->base->size; i++)
      values[i] = 0;
  }
  return true;
}

// A random solution breaks most of the goals that any solution does.
static void offer_solution(Extension *extension) {
  uint8_t solution[COUNT_OF(extension->row)], *cells;
  for (uint32_t i = extension->unknowns; i-- > 0;) {
    uint32_t sum = 0;
    for (uint32_t j = i + 1; j < extension->unknowns; j++)
      sum += extension->rows[i][j] * solution[j];
    solution[i] =
        (uint8_t)(extension->rows[i][i] ? (extension->prime - 1) * sum % extension->prime
                                        : random_below(&extension->random, extension->prime));
  }
  const uint32_t prime = extension->prime, size = extension->base->size * prime;
  const Tables tables = magma_new(extension->quarry->attempt->arena, size, &cells);
  for (uint32_t x = 0; x < size; x++)
    for (uint32_t y = 0; y < size; y++) {
      const uint32_t cell = x / prime * extension->base->size + y / prime;
      *cells++ =
          (uint8_t)(extension->base->cells[0][cell] * prime +
                    (extension->weights[0] * x + extension->weights[1] * y + solution[cell]) %
                        prime);
    }
  budget_spend(extension->quarry->attempt->budget, size * size / 2);
  quarry_offer(extension->quarry, &tables);
}

static bool fibre_is_lawful(Extension *extension) {
  const Attempt *attempt = extension->quarry->attempt;
  const LinearModel fibre = {extension->prime, 1, &(AffineMap){extension->weights, &(uint16_t){}}};
  for (size_t i = 0; i < attempt->claim.hypothesis_count; i++)
    if (linear_breaks(&fibre, &attempt->claim.hypotheses[i], attempt->budget,
                      extension->quarry->values))
      return false;
  return attempt->budget->state == BUDGET_LEFT;
}

static void try_fibres(Extension *extension, uint32_t prime) {
  const Claim *claim = &extension->quarry->attempt->claim;
  extension->prime = prime;
  for (uint32_t a = 0; a < prime; a++)
    for (uint32_t b = 0; b < 2 * prime; b++)
      extension->products[a][b] = (uint8_t)(a * b % prime);
  for (uint32_t weights = 0; weights < prime * prime && extension->quarry->count; weights++) {
    extension->weights[0] = (uint16_t)(weights % prime);
    extension->weights[1] = (uint16_t)(weights / prime);
    bool is_lawful = fibre_is_lawful(extension);
    if (is_lawful)
      memset(extension->rows, 0, extension->unknowns * sizeof extension->rows[0]);
    for (size_t i = 0; is_lawful && i < claim->hypothesis_count; i++)
      is_lawful = impose(extension, &claim->hypotheses[i]);
    for (int i = 0; is_lawful && i < SOLUTIONS_TRIED; i++)
      offer_solution(extension);
  }
}

static RouteEnd run(const Route *, Attempt *attempt) {
  Quarry quarry = quarry_new(attempt);
  const Bases bases = bases_of(&quarry, 2, LARGEST_BASE);
  Extension *extension = NEW(attempt->arena, Extension);
  extension->quarry = &quarry;
  extension->random.state = attempt->seed;
  VEC_EACH (base, bases)
    for (size_t i = 0; i < COUNT_OF(primes) && base->size * primes[i] <= LARGEST_EXTENSION &&
                       budget_look(attempt->budget);
         i++) {
      extension->base = base;
      extension->unknowns = base->size * base->size;
      try_fibres(extension, primes[i]);
    }
  return attempt->budget->state == BUDGET_LEFT ? ROUTE_EXHAUSTED : ROUTE_UNFINISHED;
}

static const Route routes[] = {
    {"extension", SEEKS_FINITE_MODEL, 4, 400000, route_takes_magmas, run, {}},
};

const RouteFamily extension_routes = {"extension", routes, COUNT_OF(routes), {{}}};
