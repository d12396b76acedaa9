// The table of commands.
#include "front/cli/commands.h"

const lawbook_option session_options[] = {
    {"book", LAWBOOK_OPTION_TEXT, "DIR",
     .help = "the book's folder (default: $LAWBOOK_HOME, else under the XDG data folder)"},
    {"no-book", LAWBOOK_OPTION_FLAG, .help = "neither read nor write a book"},
    {"key", LAWBOOK_OPTION_TEXT, "FILE",
     .help = "the signing key (default: $LAWBOOK_KEY, else the book's own)"},
    {"help", LAWBOOK_OPTION_FLAG, .help = "show this help", .letter = 'h'},
    {},
};

static const Front *const fronts[] = {&serve_front, &mcp_front, &manual_front};

const lawbook_operation *command_at(size_t index) {
  size_t operations = 0;
  while (lawbook_operation_at(operations))
    operations++;
  if (index < operations)
    return lawbook_operation_at(index);
  return index - operations < COUNT_OF(fronts) ? &fronts[index - operations]->about : NULL;
}

const Front *command_front(const lawbook_operation *command) {
  for (size_t i = 0; i < COUNT_OF(fronts); i++)
    if (command == &fronts[i]->about)
      return fronts[i];
  return NULL;
}

Options command_options(Arena *arena, const lawbook_operation *command) {
  const Front *front = command_front(command);
  Options options = {};
  for (const lawbook_option *option;
       !front && (option = lawbook_option_at(command, options.count));)
    vec_push(arena, &options, option);
  for (size_t i = 0; front && front->options[i].name; i++)
    vec_push(arena, &options, &front->options[i]);
  for (const lawbook_option *option = session_options; option->name; option++)
    vec_push(arena, &options, option);
  return options;
}
