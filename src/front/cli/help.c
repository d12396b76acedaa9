// --help, from the table of operations.
#include "front/cli/cli.h"

#include "front/cli/commands.h"
#include "support/base/text.h"

enum {
  HELP_COLUMN = 28
};

void help_list(FILE *out, const char *group) {
  fprintf(out, "Lawbook: models propose, verifiers decide, the Lawbook remembers.\n\n"
               "usage: lawbook COMMAND [ARGUMENT...] [OPTION...]\n\n");
  const lawbook_operation *operation;
  for (size_t i = 0; (operation = command_at(i)); i++)
    if (text_starts_with(text_of(operation->name), group))
      fprintf(out, "  %-18s%s\n", operation->name, operation->summary);
  fprintf(out, "\n`lawbook COMMAND --help` describes one.\n"
               "Exit codes: 0 decided or accepted, 1 rejected, 2 bad usage or input, 3 open.\n");
}

static void print_option(const lawbook_option *option) {
  int width = option->letter ? printf("  -%c, ", option->letter) : printf("      ");
  width += printf("--%s %s", option->name, option->value_name ? option->value_name : "");
  if (width >= HELP_COLUMN) {
    putchar('\n');
    width = 0;
  }
  printf("%*s%s", HELP_COLUMN - width, "", option->help);
  if (option->fallback)
    printf(" (default: %s)", option->fallback);
  putchar('\n');
}

void help_operation(Arena *arena, const lawbook_operation *operation) {
  printf("usage: lawbook %s %s\n\n%s\n\n", operation->name,
         operation->usage ? operation->usage : "",
         operation->description ? operation->description : operation->summary);
  const Options options = command_options(arena, operation);
  VEC_EACH (option, options)
    print_option(*option);
}
