// The table of operations, and their options.
#include "engine/api/operation.h"

#include "engine/world/world.h"

#define ROW(operation) extern const Operation operation;
#include "operations.inc"
#undef ROW

static const Operation *const operations[] = {
#define ROW(operation) &(operation),
#include "operations.inc" // NOLINT(readability-duplicate-include)
#undef ROW
    NULL,
};

static const Option common_options[] = {
    {"json", LAWBOOK_OPTION_FLAG, .help = "answer in JSON, a line for each claim", .letter = 'j'},
    {"quiet", LAWBOOK_OPTION_FLAG, .help = "show no progress, summary or warning", .letter = 'q'},
    {"jobs", LAWBOOK_OPTION_INTEGER, "N", "threads to use (default: all cores)", .least = 1,
     .most = 1024, .local = true},
    {"seed", LAWBOOK_OPTION_INTEGER, "N", "seed for every random choice", .fallback = "0"},
    {},
};

const Operation *operation_named(const char *name) {
  const Operation *const *operation = operations;
  while (*operation && strcmp((*operation)->about.name, name) != 0)
    operation++;
  return *operation;
}

const lawbook_operation *lawbook_operation_at(size_t index) {
  return index + 1 < COUNT_OF(operations) ? &operations[index]->about : NULL;
}

// The option at `*index`, or NULL after taking the list's length off the index.
static const Option *option_in(const Option *list, size_t *index) {
  for (; list && list->name; list++)
    if ((*index)-- == 0)
      return list;
  return NULL;
}

const lawbook_option *lawbook_option_at(const lawbook_operation *operation, size_t index) {
  const Operation *whole = (const Operation *)operation;
  const Option *found = NULL;
  for (size_t i = 0; !found && i < OPTION_LISTS; i++)
    found = option_in(whole->options[i], &index);
  for (size_t i = 0; !found && whole->takes_world_options && worlds[i]; i++)
    for (size_t j = 0; !found && j < COUNT_OF(worlds[i]->options); j++)
      found = option_in(worlds[i]->options[j], &index);
  return found ? found : option_in(common_options, &index);
}
