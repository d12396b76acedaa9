// Has the assembler include each resource. cmake/Generated.cmake lists them.
#include "support/base/resource.h"

#define RESOURCE(index, name, path)                                                                \
  __asm__(".pushsection .rodata.resources, \"a\"\n"                                                \
          "resource_" #index ": .incbin \"" path "\"\n"                                            \
          "resource_end_" #index ": .byte 0\n"                                                     \
          ".popsection");                                                                          \
  __attribute__((visibility("hidden"))) extern const char resource_##index[],                      \
      resource_end_##index[];
#include "resources.inc"
#undef RESOURCE

static const struct {
  const char *name;
  const char *start;
  const char *end;
} resources[] = {
#define RESOURCE(index, name, path) {name, resource_##index, resource_end_##index},
#include "resources.inc" // NOLINT(readability-duplicate-include)
#undef RESOURCE
    {NULL, NULL, NULL},
};

Text resource_named(const char *name) {
  for (size_t i = 0; resources[i].name; i++)
    if (strcmp(resources[i].name, name) == 0)
      return (Text){resources[i].start, (size_t)(resources[i].end - resources[i].start)};
  return (Text){0};
}
