// A pipeline over volumes.
#include "verify/witness/bundle_walk.h"

#include "support/os/workers.h"

#include <stdatomic.h>

typedef struct {
  const BundleWalk *walk;
  Volumes volumes;
  size_t taken;
  atomic_bool has_failed;
  Buffer fault;
} Walker;

typedef struct {
  Text bytes;
  const Bundle *bundle;
  const char *fault;
  const void *result;
} Volume;

static bool take(void *context, void *item, Arena *) {
  Walker *walker = context;
  if (walker->taken == walker->volumes.count || atomic_load(&walker->has_failed))
    return false;
  ((Volume *)item)->bytes = walker->volumes.items[walker->taken++];
  return true;
}

static void work(void *context, void *item, Arena *arena, int) {
  const BundleWalk *walk = ((const Walker *)context)->walk;
  Volume *volume = item;
  volume->bundle = bundle_read(arena, volume->bytes, &volume->fault);
  if (volume->bundle && walk->work)
    volume->result = walk->work(walk->context, volume->bundle, arena);
}

static void deliver(void *context, void *item, Arena *arena) {
  Walker *walker = context;
  const Volume *volume = item;
  if (atomic_load(&walker->has_failed))
    return;
  if (volume->bundle) {
    walker->walk->deliver(walker->walk->context, volume->bundle, volume->result, arena);
    return;
  }
  buffer_add_string(&walker->fault, volume->fault);
  atomic_store(&walker->has_failed, true);
}

const char *bundle_walk(Arena *arena, Text file, const BundleWalk *walk) {
  Walker walker = {.walk = walk};
  const char *fault = bundle_split(arena, file, &walker.volumes);
  if (fault)
    return fault;
  const size_t jobs = MAX(MIN((size_t)walk->jobs, walker.volumes.count), 1);
  pipeline_run(&(Pipeline){sizeof(Volume), jobs + 1, &walker, take, work, deliver}, (int)jobs);
  if (walker.has_failed)
    fault = text_copy(arena, buffer_text(&walker.fault)).data;
  buffer_free(&walker.fault);
  return fault;
}
