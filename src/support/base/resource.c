// The files that cmake/Generated.cmake embeds.
#include "support/base/resource.h"

static const struct {
  const char *name;
  const unsigned char *bytes;
  size_t size; // with the NUL
} resources[] = {
#include "resources.inc"
};

Text resource_named(const char *name) {
  for (size_t i = 0; i < COUNT_OF(resources); i++)
    if (strcmp(resources[i].name, name) == 0)
      return (Text){(const char *)resources[i].bytes, resources[i].size - 1};
  return (Text){};
}
