// A front is a command that takes over the process, and is no operation of the library.
#pragma once

#include <lawbook/lawbook.h>

#include "support/base/common.h"

typedef struct {
  const char *name, *value;
} FrontOption;

typedef struct {
  const FrontOption *items; // with the defaults first
  size_t count;
} FrontOptions;

typedef struct {
  lawbook_operation about;
  const lawbook_option *options; // ends with a zeroed one
  lawbook_status (*run)(lawbook_session *session, FrontOptions options);
} Front;

extern const Front serve_front, mcp_front;

// The last value of the option, or NULL.
static inline const char *front_option(FrontOptions options, const char *name) {
  for (size_t i = options.count; i-- > 0;)
    if (strcmp(options.items[i].name, name) == 0)
      return options.items[i].value;
  return NULL;
}
