// A bump allocator over a list of chunks that double in size.
#include "support/base/arena.h"

#include "support/base/limits.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

struct ArenaChunk {
  ArenaChunk *older;
  size_t size;
  char memory[];
};

#define SMALLEST_CHUNK ((size_t)4000)
#define PAGE 4096
#define HUGE_PAGE (2 * MEBIBYTE)
#define LARGEST_CHUNK (4 * HUGE_PAGE - sizeof(ArenaChunk))

static void *or_abort(void *memory) {
  if (!memory)
    abort();
  return memory;
}

// Huge pages take far fewer faults to fill. The advice covers whole pages, so that a mapping stays
// in one piece and can still be moved.
static void *on_huge_pages(void *memory, size_t size) {
  const size_t offset = (uintptr_t)memory % PAGE;
  if (size >= HUGE_PAGE)
    madvise((char *)memory - offset, offset + size, MADV_HUGEPAGE);
  return memory;
}

void *heap_resize(void *memory, size_t count, size_t size) {
  return on_huge_pages(or_abort(reallocarray(memory, MAX(count, 1), MAX(size, 1))), count * size);
}

void *heap_allocate(size_t count, size_t size) {
  return or_abort(calloc(MAX(count, 1), MAX(size, 1)));
}

static ArenaChunk *chunk_new(size_t size) {
  void *memory = NULL;
  if (size < HUGE_PAGE)
    return heap_resize(NULL, 1, size);
  return posix_memalign(&memory, HUGE_PAGE, size) == 0 ? on_huge_pages(memory, size)
                                                       : or_abort(NULL);
}

void *arena_grow(Arena *arena, size_t size) {
  const size_t usual = MIN(MAX(arena->bytes, SMALLEST_CHUNK), LARGEST_CHUNK);
  const size_t chunk_size = MAX(size, usual);
  ArenaChunk *chunk = chunk_new(sizeof *chunk + chunk_size);
  chunk->size = chunk_size;
  arena->bytes += chunk_size;
  if (size >= usual && arena->chunk) {
    // A large block goes behind the current chunk, whose free space is still of use.
    chunk->older = arena->chunk->older;
    arena->chunk->older = chunk;
  } else {
    chunk->older = arena->chunk;
    arena->chunk = chunk;
    arena->next = chunk->memory + size;
    arena->end = chunk->memory + chunk_size;
  }
  return chunk->memory;
}

void *arena_allocate(Arena *arena, size_t count, size_t size) {
  ptrdiff_t bytes;
  if (ckd_mul(&bytes, count, size))
    abort();
  return memset(arena_reserve(arena, (size_t)bytes), 0, (size_t)bytes);
}

void *arena_allocate_aligned(Arena *arena, size_t size, size_t alignment) {
  char *memory = arena_allocate(arena, 1, size + alignment);
  return memory + (-(uintptr_t)memory & (alignment - 1));
}

void *arena_copy(Arena *arena, const void *source, size_t size) {
  void *copy = arena_reserve(arena, size);
  return size ? memcpy(copy, source, size) : copy;
}

static void free_chunks(ArenaChunk *chunk) {
  while (chunk) {
    ArenaChunk *older = chunk->older;
    free(chunk);
    chunk = older;
  }
}

void arena_reset(Arena *arena) {
  ArenaChunk *kept = arena->chunk;
  if (!kept)
    return;
  free_chunks(kept->older);
  kept->older = NULL;
  *arena = (Arena){kept, kept->memory, kept->memory + kept->size, kept->size};
}

void arena_free(Arena *arena) {
  free_chunks(arena->chunk);
  *arena = (Arena){};
}
