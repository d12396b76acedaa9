// The rows by which an entry is found. They follow from its evidence. Private to this folder.
#pragma once

#include "remember/book/edge.h"
#include "remember/book/store.h"

typedef struct {
  VEC(int64_t) names;
  VEC(ClaimKey) goals;
  VEC(BookEdge) edges;
  Conclusion conclusion;
} EntryIndex;

EntryIndex entry_index_of(Arena *arena, Arena *scratch, const Evidence *evidence, bool is_derived);
void entry_index_insert(Store *store, const EntryIndex *index, int64_t row);
// Whether the store has all these rows.
bool entry_index_is_stored(Store *store, const EntryIndex *index, int64_t row);
static inline size_t entry_index_size(const EntryIndex *index) {
  return index->names.count + index->goals.count + index->edges.count;
}
// The rows that the store has, for entries up to this one.
size_t entry_index_stored_size(Store *store, int64_t last_row);
