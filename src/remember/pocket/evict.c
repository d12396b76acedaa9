// Eviction.
#include "remember/pocket/evict.h"

#include "remember/pocket/index.h"
#include "remember/pocket/membrane.h"

typedef struct {
  Arena *arena;
  int64_t time;
  PocketIds *ids;
} Ageing;

static bool note_if_unused(void *context, Text key, Text value) {
  const Ageing *ageing = context;
  PocketId id;
  if (shelf_value_read(key, &id, sizeof id) && membrane_read(value).last_used <= ageing->time)
    vec_push(ageing->arena, ageing->ids, id);
  return true;
}

bool pockets_unused_since(Book *book, int64_t time, PocketIds *ids, Diagnostics *diagnostics) {
  Ageing ageing = {diagnostics->arena, time, ids};
  return shelf_scan(book, MEMBRANE_SHELF, TEXT(""), note_if_unused, &ageing, diagnostics);
}

typedef struct {
  Arena *arena;
  Map doomed;       // 1 for each candidate that is not spared yet
  PocketIds spared; // in the order in which they were
} Sparing;

static bool is_doomed(const Sparing *sparing, PocketId id) {
  const MapValue *found = map_find(&sparing->doomed, KEY_OF(id));
  return found && found->number;
}

static bool follow_reference(void *context, Text key, Text) {
  Sparing *sparing = context;
  PocketId pair[2];
  if (shelf_value_read(key, pair, sizeof pair) && !is_doomed(sparing, pair[0]) &&
      is_doomed(sparing, pair[1])) {
    map_find(&sparing->doomed, KEY_OF(pair[1]))->number = 0;
    vec_push(sparing->arena, &sparing->spared, pair[1]);
  }
  return true;
}

Eviction eviction_plan(Book *book, PocketIds candidates, Diagnostics *diagnostics) {
  Sparing sparing = {.arena = diagnostics->arena};
  VEC_EACH (id, candidates)
    map_insert(sparing.arena, &sparing.doomed, KEY_OF(*id), NULL)->number = 1;
  shelf_scan(book, REFERENCE_SHELF, TEXT(""), follow_reference, &sparing, diagnostics);
  for (size_t i = 0; i < sparing.spared.count; i++) {
    const PocketId id = sparing.spared.items[i];
    shelf_scan(book, REFERENCE_SHELF, KEY_OF(id), follow_reference, &sparing, diagnostics);
  }
  Eviction plan = {.spared = sparing.spared};
  VEC_EACH (id, candidates)
    if (is_doomed(&sparing, *id))
      vec_push(sparing.arena, &plan.doomed, *id);
  return plan;
}

bool eviction_carry_out(Book *book, const Eviction *plan, Diagnostics *diagnostics) {
  static const char *const shelves[] = {HEADER_SHELF,   NUCLEUS_SHELF,   TAG_SHELF,
                                        AFFINITY_SHELF, REFERENCE_SHELF, MEMBRANE_SHELF};
  VEC_EACH (id, plan->doomed)
    for (size_t i = 0; i < COUNT_OF(shelves); i++)
      shelf_clear(book, shelves[i], KEY_OF(*id));
  const bool is_done = book_flush(book, diagnostics);
  pocket_index_drop(book, diagnostics->arena);
  return is_done;
}
