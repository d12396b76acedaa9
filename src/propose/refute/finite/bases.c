// Gathering models of the hypotheses.
#include "propose/refute/finite/bases.h"

#include "language/certificate/linear_kind.h"
#include "propose/refute/finite/table_search.h"
#include "support/base/map.h"

enum {
  LARGEST_SEARCHED = 5,
  MOST_OF_A_SIZE = 24,
  SEARCH_CONFLICTS = 200,
  TICKS_PER_ADVICE = 20,
};

Tables magma_new(Arena *arena, uint32_t size, uint8_t **cells) {
  *cells = NEW_ARRAY(arena, uint8_t, size *size);
  return (Tables){size, arena_copy(arena, cells, sizeof *cells)};
}

typedef struct {
  Quarry *quarry;
  Bases bases;
  Map seen;
  size_t end; // no more bases of the present size than reach up to here
} Gathering;

static bool has_room(const Gathering *gathering) {
  return gathering->bases.count < gathering->end &&
         gathering->quarry->attempt->budget->state == BUDGET_LEFT;
}

static void consider(Gathering *gathering, const Tables *tables) {
  Attempt *attempt = gathering->quarry->attempt;
  bool is_new = false;
  if (has_room(gathering) && quarry_admits(gathering->quarry, tables))
    map_insert(attempt->arena, &gathering->seen,
               (Text){(const char *)tables->cells[0], tables->size * tables->size}, &is_new);
  if (is_new)
    vec_push(attempt->arena, &gathering->bases,
             tables_copy(attempt->arena, attempt->claim.signature, tables));
}

// Looking at one point first spares most of the tables.
static void add_affine(Gathering *gathering, uint32_t size) {
  Attempt *attempt = gathering->quarry->attempt;
  for (uint32_t i = 0; i < 2 * size * size && has_room(gathering); i++) {
    const uint16_t coefficients[] = {(uint16_t)(i % size), (uint16_t)(i / size % size)};
    const uint16_t constant = (uint16_t)(i / size / size);
    const LinearModel model = {size, 1, &(AffineMap){coefficients, &constant}};
    const Interpretation meaning = linear_interpretation(&model);
    if (attempt->claim.hypothesis_count &&
        linear_breaks(&model, attempt->claim.hypotheses, attempt->budget,
                      gathering->quarry->values))
      continue;
    const Tables tables = tables_of(attempt->arena, attempt->claim.signature, &meaning, size);
    consider(gathering, &tables);
  }
}

static void add_searched(Gathering *gathering, uint32_t size) {
  Attempt *attempt = gathering->quarry->attempt;
  const Theory theory = theory_of(attempt->arena, &attempt->claim, NULL, 0);
  if (table_search_cost(&theory, size) == UINT64_MAX)
    return;
  TableSearch *search = table_search_new(attempt->arena, attempt->budget, &theory, size, 0);
  while (has_room(gathering) && table_search_next(search, SEARCH_CONFLICTS) == STEP_FOUND)
    consider(gathering, table_search_tables(search));
}

static void add_advised(Gathering *gathering, Bases advised, uint32_t size) {
  Attempt *attempt = gathering->quarry->attempt;
  VEC_EACH (tables, advised) {
    if (tables->size != size)
      continue;
    budget_spend(attempt->budget, TICKS_PER_ADVICE);
    const Tables mirrored = tables_mirror(attempt->arena, attempt->claim.signature, tables);
    consider(gathering, tables);
    consider(gathering, &mirrored);
  }
}

Bases bases_of(Quarry *quarry, uint32_t least, uint32_t most) {
  Attempt *attempt = quarry->attempt;
  Bases advised = {};
  for (size_t i = 0; i < attempt->model_count; i++) {
    Tables tables;
    if (certificate_tables(attempt->arena, attempt->models[i], most, &tables))
      vec_push(attempt->arena, &advised, tables);
  }
  Gathering gathering = {.quarry = quarry};
  for (uint32_t size = MAX(least, 2); size <= most; size++) {
    gathering.end = gathering.bases.count + MOST_OF_A_SIZE;
    add_affine(&gathering, size);
    add_advised(&gathering, advised, size);
    if (size <= LARGEST_SEARCHED)
      add_searched(&gathering, size);
  }
  return gathering.bases;
}
