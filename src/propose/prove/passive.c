// The passive set as a binary heap of bounded size.
#include "propose/prove/passive.h"

#include <string.h>

// 16 MiB of recipes. A search of minutes selects far fewer than half of that many.
enum {
  FIRST_CAPACITY = 64,
  GROWTH = 4,
  CAPACITY_LIMIT = 1 << 20
};

static inline uint64_t key(const Recipe *recipe) {
  uint32_t age = recipe->outer > recipe->inner ? recipe->outer : recipe->inner;
  return (uint64_t)recipe->score << 32U | age;
}

static void sift_up(Passive *passive, Recipe recipe) {
  size_t slot = passive->count++;
  while (slot > 0 && key(&recipe) < key(&passive->heap[(slot - 1) / 2])) {
    passive->heap[slot] = passive->heap[(slot - 1) / 2];
    slot = (slot - 1) / 2;
  }
  passive->heap[slot] = recipe;
}

// The greatest key with at most half of the recipes below it.
static uint64_t median_key(const Passive *passive) {
  uint64_t median = 0;
  uint64_t greatest = 0;
  for (size_t i = 0; i < passive->count; i++)
    greatest |= key(&passive->heap[i]);
  for (uint64_t bit = UINT64_C(1) << 63U; bit != 0; bit >>= 1U) {
    size_t below = 0;
    for (size_t i = 0; (greatest & bit) != 0 && i < passive->count; i++)
      below += key(&passive->heap[i]) < (median | bit);
    median |= below <= passive->count / 2 ? greatest & bit : 0;
  }
  return median;
}

static void forget_worse_half(Passive *passive) {
  uint64_t median = median_key(passive);
  size_t count = passive->count;
  passive->count = 0;
  for (size_t i = 0; i < count; i++)
    if (key(&passive->heap[i]) < median)
      sift_up(passive, passive->heap[i]);
  passive->ceiling = (uint32_t)(median >> 32U) + 1;
}

void passive_push(Passive *passive, Arena *arena, Recipe recipe) {
  if (passive->count == CAPACITY_LIMIT)
    forget_worse_half(passive);
  if (passive->count == passive->capacity) {
    passive->capacity = passive->capacity == 0 ? FIRST_CAPACITY : GROWTH * passive->capacity;
    Recipe *heap = arena_reserve(arena, passive->capacity * sizeof(Recipe));
    if (passive->count > 0)
      memcpy(heap, passive->heap, passive->count * sizeof *heap);
    passive->heap = heap;
  }
  sift_up(passive, recipe);
}

bool passive_pop(Passive *passive, Recipe *recipe) {
  if (passive->count == 0)
    return false;
  Recipe *heap = passive->heap;
  *recipe = heap[0];
  Recipe last = heap[--passive->count];
  size_t slot = 0;
  for (size_t child = 1; child < passive->count; child = 2 * slot + 1) {
    child += child + 1 < passive->count && key(&heap[child + 1]) < key(&heap[child]);
    if (key(&last) <= key(&heap[child]))
      break;
    heap[slot] = heap[child];
    slot = child;
  }
  heap[slot] = last;
  return true;
}
