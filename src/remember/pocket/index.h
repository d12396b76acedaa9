// The V_H of every pocket, a byte to a component, in one mapped file beside the book. It is a cache
// that only makes short lists: it catches up with the book when opened, and may be deleted.
#pragma once

#include "remember/pocket/pocket.h"

typedef struct PocketIndex PocketIndex;

PocketIndex *pocket_index_open(Book *book, Diagnostics *diagnostics); // NULL on an error
void pocket_index_close(void *index);
size_t pocket_index_size(const PocketIndex *index);

// Has the next opening start afresh, without the pockets that are gone.
void pocket_index_drop(Book *book, Arena *arena);

typedef struct {
  const float *semantic;
  PocketIds nearest; // the result, nearest first
} Probe;

// Finds for each probe, in one pass, about the `limit` nearest pockets among those of the maker.
void pocket_index_scan(const PocketIndex *index, Arena *arena, uint64_t maker, Probe *probes,
                       size_t count, size_t limit, int jobs);
