// lawbook manual: the command reference and the shell completions, from the table of commands.
#include "front/cli/commands.h"

static const lawbook_option options[] = {
    {"format", LAWBOOK_OPTION_CHOICE, "markdown|man|bash|zsh|fish", "what to write",
     .fallback = "markdown"},
    {},
};

// How a reference is marked up: what stands before and after each part.
typedef struct {
  const char *head;
  const char *section[2], *usage[2], *paragraph[2], *option[2], *help[2];
  const char *special; // characters that text escapes with a backslash
} Markup;

static const Markup markdown = {
    "# Command reference\n\n`lawbook manual` writes this page. [Limits and exit codes](limits.md) "
    "are the same for "
    "every command.\n",
    {"\n## ", "\n"},
    {"\n    ", "\n"},
    {"\n", "\n\n"},
    {"- `", "`: "},
    {"", "\n"},
    "*<\\",
};

static const Markup man = {
    ".TH LAWBOOK 1\n.SH NAME\nlawbook \\- find or check the evidence for a claim, sign what holds, "
    "and keep it\n"
    ".SH EXIT STATUS\n0 decided or accepted, 1 rejected, 2 bad usage or input, 3 left open.\n.SH "
    "COMMANDS\n",
    {".SS ", "\n"},
    {".B ", "\n"},
    {".PP\n\\&", "\n"},
    {".TP\n.B ", "\n"},
    {"\\&", "\n"},
    "-\\",
};

static void print_text(const Markup *markup, const char *text) {
  for (; *text; text++)
    printf("%s%c", strchr(markup->special, *text) ? "\\" : "", *text);
}

static void print_option(const Markup *markup, const lawbook_option *option) {
  printf("%s--%s%s%s%s%s", markup->option[0], option->name, option->value_name ? " " : "",
         option->value_name ? option->value_name : "", markup->option[1], markup->help[0]);
  print_text(markup, option->help);
  if (option->fallback)
    printf(" (default: %s)", option->fallback);
  printf("%s", markup->help[1]);
}

static bool has_option(Options list, const lawbook_option *option) {
  VEC_EACH (other, list)
    if (*other == option)
      return true;
  return false;
}

static Options common_options(Arena *arena) {
  const Options first = command_options(arena, command_at(0));
  Options common = {};
  VEC_EACH (option, first) {
    bool is_common = true;
    for (size_t i = 0; lawbook_operation_at(i); i++)
      is_common &= has_option(command_options(arena, command_at(i)), *option);
    if (is_common)
      vec_push(arena, &common, *option);
  }
  return common;
}

static void print_reference(Arena *arena, const Markup *markup) {
  const Options common = common_options(arena);
  printf("%s%sOptions for every operation%s%sThey may stand before or after the arguments.%s",
         markup->head, markup->section[0], markup->section[1], markup->paragraph[0],
         markup->paragraph[1]);
  VEC_EACH (option, common)
    print_option(markup, *option);
  const lawbook_operation *command;
  for (size_t i = 0; (command = command_at(i)); i++) {
    printf("%s%s%s", markup->section[0], command->name, markup->section[1]);
    printf("%slawbook %s%s%s%s", markup->usage[0], command->name,
           command->usage && *command->usage ? " " : "", command->usage ? command->usage : "",
           markup->usage[1]);
    printf("%s%c", markup->paragraph[0], *command->summary - 'a' + 'A');
    print_text(markup,
               text_format(arena, "%s.%s%s", command->summary + 1, command->description ? " " : "",
                           command->description ? command->description : "")
                   .data);
    printf("%s", markup->paragraph[1]);
    const Options all = command_options(arena, command);
    VEC_EACH (option, all)
      if (!has_option(common, *option))
        print_option(markup, *option);
  }
}

static void print_bash(Arena *arena) {
  printf("_lawbook() {\n  local words= before=\"${COMP_WORDS[*]:1:COMP_CWORD-1} \" name\n  case "
         "$before in\n");
  const lawbook_operation *command;
  for (size_t i = 0; (command = command_at(i)); i++) {
    const Options all = command_options(arena, command);
    printf("    '%s '*) words='", command->name);
    VEC_EACH (option, all)
      printf("--%s ", (*option)->name);
    printf("' ;;\n");
  }
  printf("    *) for name in");
  for (size_t i = 0; (command = command_at(i)); i++)
    printf(" '%s'", command->name);
  printf("; do\n"
         "      [[ $name == \"${before# }\"* ]] && name=${name#\"${before# }\"} && words+=\" "
         "${name%%%% *}\"\n"
         "    done ;;\n  esac\n"
         "  [[ $words == --* && ${COMP_WORDS[COMP_CWORD]} != -* ]] ||\n"
         "    COMPREPLY=($(compgen -W \"$words\" -- \"${COMP_WORDS[COMP_CWORD]}\"))\n"
         "}\ncomplete -o default -F _lawbook lawbook\n");
}

static void print_fish(Arena *arena) {
  const lawbook_operation *command;
  for (size_t i = 0; (command = command_at(i)); i++) {
    Text last = text_of(command->name), group;
    text_split(&last, ' ', &group);
    printf("complete -c lawbook -f -n __fish_use_subcommand -a %.*s\n", TEXT_ARGS(group));
    if (last.size)
      printf("complete -c lawbook -n '__fish_seen_subcommand_from %.*s' -a %.*s\n",
             TEXT_ARGS(group), TEXT_ARGS(last));
    const Options all = command_options(arena, command);
    VEC_EACH (option, all)
      printf("complete -c lawbook -n '__fish_seen_subcommand_from %.*s' -l %s%s\n",
             TEXT_ARGS(last.size ? last : group), (*option)->name,
             (*option)->type == LAWBOOK_OPTION_FLAG ? "" : " -r");
  }
}

static lawbook_status run(lawbook_session *, FrontOptions given) {
  Arena arena = {};
  const Text format = text_of(front_option(given, "format"));
  if (text_is(format, "zsh"))
    printf("#compdef lawbook\nautoload -U +X bashcompinit && bashcompinit\n");
  if (text_is(format, "bash") || text_is(format, "zsh"))
    print_bash(&arena);
  else if (text_is(format, "fish"))
    print_fish(&arena);
  else
    print_reference(&arena, text_is(format, "man") ? &man : &markdown);
  arena_free(&arena);
  return LAWBOOK_SETTLED;
}

const Front manual_front = {
    {"manual", .summary = "write the command reference, or the completions for a shell"},
    options,
    run,
};
