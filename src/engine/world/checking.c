// Finds the subjects, picks a world for each, and checks them in parallel.
#include "engine/world/checking.h"

#include "support/os/workers.h"

enum {
  SUBJECTS_IN_FLIGHT = 256
};

typedef struct {
  bool tried;
  void *state;
} Preparation;

typedef struct {
  Call *call;
  Inputs found;
  size_t taken;
  size_t delivered;
  Preparation *preparations; // one for each world
  void (*deliver)(void *context, Answer *answer);
  void *context;
} Checking;

typedef struct {
  Subject subject;
  const World *world; // NULL if there is nothing to check
} Item;

static size_t count_takers(const char *path) {
  size_t count = 0;
  for (size_t i = 0; worlds[i]; i++)
    count += world_takes_extension(worlds[i], path);
  return count;
}

static bool is_of_some_world(const char *path) {
  return count_takers(path) > 0;
}

Inputs call_inputs(Call *call, bool (*is_wanted)(const char *path)) {
  Inputs inputs = {};
  VEC_EACH (argument, call->arguments) {
    if (call->confined || !file_is_folder(*argument)) {
      vec_push(&call->arena, &inputs, (Input){*argument, false});
      continue;
    }
    Paths paths = {};
    Diagnostics diagnostics = {.arena = &call->arena};
    if (!folder_list(&call->arena, *argument, &paths, &diagnostics))
      call_fail_with(call, &diagnostics);
    VEC_EACH (path, paths)
      if (is_wanted(*path))
        vec_push(&call->arena, &inputs, (Input){*path, true});
  }
  return inputs;
}

// The place of the subject's world in the table, or SIZE_MAX.
static size_t choose_world(Subject *subject) {
  const size_t takers = count_takers(subject->path);
  Diagnostics diagnostics = {.arena = subject->arena};
  Text bytes = {};
  if (takers == 1 ||
      call_read(subject->call, subject->arena, subject->path, &bytes, &diagnostics)) {
    for (size_t i = 0; worlds[i]; i++) {
      const bool takes = world_takes_extension(worlds[i], subject->path);
      if (takers == 1 ? takes
                      : (takes || !takers) && worlds[i]->recognises && worlds[i]->recognises(bytes))
        return i;
    }
    if (subject->from_folder)
      return SIZE_MAX;
    diagnose_error(&diagnostics, "unknown-kind", NO_SPAN, "cannot tell what kind of file this is")
        ->hint = "`lawbook worlds` lists the kinds; for data, name its grammar with --grammar";
  }
  subject_fail(subject, &diagnostics, bytes);
  return SIZE_MAX;
}

static bool take(void *context, void *slot, Arena *arena) {
  Checking *checking = context;
  Item *item = slot;
  if (checking->taken == checking->found.count || atomic_load(&checking->call->cancelled))
    return false;
  const Input found = checking->found.items[checking->taken++];
  item->subject = (Subject){.call = checking->call,
                            .path = found.path,
                            .from_folder = found.from_folder,
                            .is_only = checking->found.count == 1,
                            .arena = arena};
  const size_t chosen = choose_world(&item->subject);
  if (chosen == SIZE_MAX)
    return true;
  const World *world = worlds[chosen];
  Preparation *preparation = &checking->preparations[chosen];
  if (world->prepare && !preparation->tried)
    *preparation = (Preparation){true, world->prepare(checking->call)};
  item->subject.prepared = preparation->state;
  item->world = world->prepare && !preparation->state ? NULL : world;
  return true;
}

static void work(void *, void *slot, Arena *, int) {
  Item *item = slot;
  if (item->world)
    item->world->check(&item->subject);
}

static void deliver_item(void *context, void *slot, Arena *) {
  Checking *checking = context;
  Item *item = slot;
  VEC_EACH (answer, item->subject.answers)
    checking->deliver(checking->context, answer);
  const size_t done = ++checking->delivered, total = checking->found.count;
  call_progress(checking->call, (double)done / (double)total, "%zu of %zu files", done, total);
}

// Standard input can be read only once, but is looked at before its world reads it.
static bool hold_standard_input(Call *call) {
  VEC_EACH (argument, call->arguments) {
    if (strcmp(*argument, "-") != 0 && !text_starts_with(text_of(*argument), "/dev/"))
      continue;
    Diagnostics diagnostics = {.arena = &call->arena};
    Text bytes;
    if (!call_read(call, &call->arena, *argument, &bytes, &diagnostics))
      return call_fail_with(call, &diagnostics);
    lawbook_request_file(call, *argument, bytes.data, bytes.size);
  }
  return true;
}

void check_subjects(Call *call, void (*deliver)(void *context, Answer *answer), void *context) {
  size_t world_count = 0;
  for (; worlds[world_count]; world_count++)
    if (worlds[world_count]->take_over && worlds[world_count]->take_over(call, deliver, context))
      return;
  Checking checking = {.call = call, .deliver = deliver, .context = context};
  checking.preparations = NEW_ARRAY(&call->arena, Preparation, world_count);
  checking.found = call_inputs(call, is_of_some_world);
  if (checking.found.count == 0)
    call_fail(call,
              call->arguments.count ? "found no file to check" : "usage: lawbook check PATH...");
  if (checking.found.count == 0 || !hold_standard_input(call))
    return;
  const Pipeline pipeline = {sizeof(Item), SUBJECTS_IN_FLIGHT, &checking, take, work, deliver_item};
  pipeline_run(&pipeline, (int)MIN((size_t)call->jobs, checking.found.count));
  if (checking.taken < checking.found.count)
    call_raise(call, LAWBOOK_OPEN);
}
