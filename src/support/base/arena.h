// Memory with one lifetime: a claim, a search or a request.
//
// Searches keep within their budget by watching `Arena.bytes`. If the system itself refuses memory
// the process aborts, so no allocation here returns NULL.
#pragma once

#include "support/base/common.h"

typedef struct ArenaChunk ArenaChunk;

// A zeroed Arena is empty and ready. One thread uses it at a time.
typedef struct {
  ArenaChunk *chunk;
  char *next;
  char *end;
  size_t bytes; // held from the system
} Arena;

enum {
  ARENA_ALIGNMENT = 8
};

void *arena_grow(Arena *arena, size_t size);

// Uninitialised memory, aligned to ARENA_ALIGNMENT.
static inline void *arena_reserve(Arena *arena, size_t size) {
  size = (size + ARENA_ALIGNMENT - 1) & ~(size_t)(ARENA_ALIGNMENT - 1);
  if (size >= (size_t)((uintptr_t)arena->end - (uintptr_t)arena->next))
    return arena_grow(arena, size);
  void *memory = arena->next;
  arena->next += size;
  return memory;
}

// Zeroed memory for `count` items.
void *arena_allocate(Arena *arena, size_t count, size_t size);
// The same, on a boundary of `alignment`, a power of two.
void *arena_allocate_aligned(Arena *arena, size_t size, size_t alignment);
void *arena_copy(Arena *arena, const void *source, size_t size);

#define NEW(arena, Type) ((Type *)arena_allocate(arena, 1, sizeof(Type)))
#define NEW_ARRAY(arena, Type, count) ((Type *)arena_allocate(arena, count, sizeof(Type)))

// Forgets every allocation, and keeps the newest chunk for reuse.
void arena_reset(Arena *arena);
// Returns all memory to the system, and leaves the arena empty and ready.
void arena_free(Arena *arena);

// realloc and calloc, for what outlives any arena. Release with free.
void *heap_resize(void *memory, size_t count, size_t size);
void *heap_allocate(size_t count, size_t size);
