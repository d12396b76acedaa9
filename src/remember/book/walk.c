// A pipeline over pages of entries.
#include "remember/book/walk.h"

#include "support/os/workers.h"

enum {
  PAGE_ENTRIES = 16,
  PAGES_PER_JOB = 4
};

typedef struct {
  const BookWalk *walk;
  EntryFilter filter;
  Diagnostics *diagnostics;
  bool has_failed;
} Walker;

typedef struct {
  BookEntries entries;
  const void *results[PAGE_ENTRIES];
} Page;

static bool take(void *context, void *item, Arena *arena) {
  Walker *walker = context;
  Page *page = item;
  if (atomic_load(walker->walk->cancelled))
    return false;
  walker->has_failed =
      !book_list(walker->walk->book, arena, &walker->filter, &page->entries, walker->diagnostics);
  if (walker->has_failed || !page->entries.count)
    return false;
  walker->filter.after = vec_last(&page->entries).row;
  return true;
}

static void work(void *context, void *item, Arena *arena, int worker) {
  const BookWalk *walk = ((const Walker *)context)->walk;
  Page *page = item;
  for (size_t i = 0; walk->work && i < page->entries.count; i++)
    page->results[i] = walk->work(walk->context, &page->entries.items[i], arena, worker);
}

static void deliver(void *context, void *item, Arena *arena) {
  const BookWalk *walk = ((const Walker *)context)->walk;
  const Page *page = item;
  for (size_t i = 0; walk->deliver && i < page->entries.count; i++)
    walk->deliver(walk->context, &page->entries.items[i], page->results[i], arena);
}

bool book_walk(const BookWalk *walk, Diagnostics *diagnostics) {
  Walker walker = {walk, walk->filter, .diagnostics = diagnostics};
  walker.filter.limit = PAGE_ENTRIES;
  pipeline_run(
      &(Pipeline){sizeof(Page), PAGES_PER_JOB * (size_t)walk->jobs, &walker, take, work, deliver},
      walk->jobs);
  return !walker.has_failed;
}
