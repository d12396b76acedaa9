// Going through many entries on all cores, in bounded memory.
#pragma once

#include "remember/book/entry.h"

typedef struct {
  Book *book;
  EntryFilter filter;
  int jobs;
  const atomic_bool *cancelled;
  void *context;
  // From any thread. The arena lasts until the result is delivered. May be NULL.
  const void *(*work)(void *context, const BookEntry *entry, Arena *arena, int worker);
  // One at a time, in the order of the rows. May be NULL.
  void (*deliver)(void *context, const BookEntry *entry, const void *result, Arena *arena);
} BookWalk;

bool book_walk(const BookWalk *walk, Diagnostics *diagnostics);
