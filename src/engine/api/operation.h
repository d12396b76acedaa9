// An operation is one command, defined by a file in operations/. The command line, HTTP and MCP
// are all made from this table.
#pragma once

#include "engine/world/call.h"

enum {
  OPTION_LISTS = 4,
  ANY_NUMBER = -1
};

typedef struct {
  lawbook_operation about;
  int least_arguments;
  int most_arguments; // or ANY_NUMBER
  // Lists of options; several, so that operations can share one. --json, --quiet, --jobs and
  // --seed come with every operation.
  const Option *options[OPTION_LISTS];
  bool takes_world_options;
  void (*run)(Call *call);
} Operation;

const Operation *operation_named(const char *name); // or NULL
