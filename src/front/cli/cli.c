// From the words of a command line to a request.
#include "front/cli/cli.h"

#include "front/cli/commands.h"
#include "support/base/text.h"
#include "support/base/vec.h"
#include "support/os/path.h"

#include <errno.h>
#include <popt.h>
#include <unistd.h>

typedef VEC(const char *) Words;

// Whether the word is an option that takes the next word as its value, in any command.
static bool takes_next_word(Arena *arena, const char *word) {
  const lawbook_operation *operation;
  for (size_t i = 0; word[1] == '-' && (operation = command_at(i)); i++) {
    const Options options = command_options(arena, operation);
    VEC_EACH (option, options)
      if (strcmp((*option)->name, word + 2) == 0)
        return (*option)->type != LAWBOOK_OPTION_FLAG;
  }
  return false;
}

// The place of the first word that is no option or value, or the count of words.
static size_t first_plain_word(Arena *arena, const Words *words) {
  size_t at = 1;
  while (at < words->count && words->items[at][0] == '-' && words->items[at][1])
    at += 1 + takes_next_word(arena, words->items[at]);
  return MIN(at, words->count);
}

static const char *take_word(Words *words, size_t at) {
  const char *word = words->items[at];
  memmove(&words->items[at], &words->items[at + 1], (--words->count - at) * sizeof word);
  return word;
}

static bool is_in_group(const lawbook_operation *operation, const char *group) {
  return text_starts_with(text_of(operation->name), group) && operation->name[strlen(group)] == ' ';
}

// Takes the command's one or two words out of `words`. `*group` is set if the first names a group.
static const lawbook_operation *take_command(Arena *arena, Words *words, const char **group) {
  const char *first = take_word(words, first_plain_word(arena, words));
  const size_t next = first_plain_word(arena, words);
  const lawbook_operation *operation, *fallback = NULL;
  for (size_t i = 0; (operation = command_at(i)); i++) {
    if (strcmp(operation->name, first) == 0)
      fallback = operation;
    if (!is_in_group(operation, first))
      continue;
    *group = first;
    if (next < words->count && !strcmp(operation->name + strlen(first) + 1, words->items[next])) {
      take_word(words, next);
      return operation;
    }
    if (operation->is_default && next < words->count)
      fallback = operation;
  }
  if (!fallback && !*group)
    fprintf(stderr, "lawbook: error: there is no command '%s'; see lawbook --help\n", first);
  return fallback;
}

typedef struct {
  VEC(FrontOption) options;
  Words arguments;
  lawbook_settings settings;
  bool wants_help;
} Command;

static void take_option(Arena *arena, Command *command, const char *name, const char *value) {
  if (strcmp(name, "book") == 0)
    command->settings.book = value;
  else if (strcmp(name, "no-book") == 0)
    command->settings.no_book = true;
  else if (strcmp(name, "key") == 0)
    command->settings.key = value;
  else if (strcmp(name, "help") == 0)
    command->wants_help = true;
  else
    vec_push(arena, &command->options, (FrontOption){name, value});
}

static bool parse(Arena *arena, const lawbook_operation *operation, Words words, Command *command) {
  const Options options = command_options(arena, operation);
  struct poptOption *table = NEW_ARRAY(arena, struct poptOption, options.count + 1);
  for (size_t i = 0; i < options.count; i++) {
    const lawbook_option *option = options.items[i];
    table[i] = (struct poptOption){.longName = option->name,
                                   .shortName = option->letter,
                                   .argInfo = option->type == LAWBOOK_OPTION_FLAG ? POPT_ARG_NONE
                                                                                  : POPT_ARG_STRING,
                                   .val = (int)i + 1};
  }
  poptContext context =
      poptGetContext(NULL, (int)words.count, words.items, table, POPT_CONTEXT_NO_EXEC);
  int code;
  while ((code = poptGetNextOpt(context)) > 0) {
    char *value = poptGetOptArg(context);
    take_option(arena, command, options.items[code - 1]->name,
                text_copy(arena, text_of(value)).data);
    free(value);
  }
  if (code != -1)
    fprintf(stderr, "lawbook: error: %s: %s; see lawbook %s --help\n", poptBadOption(context, 0),
            poptStrerror(code), operation->name);
  for (const char *argument; (argument = poptGetArg(context));)
    vec_push(arena, &command->arguments, text_copy(arena, text_of(argument)).data);
  poptFreeContext(context);
  return code == -1;
}

// Under mpirun, a map goes on in the program beside this one that links MPI. Returns only if it
// cannot.
static int become_rank(Arena *arena, const char **argv) {
  const char *program =
      path_join(arena, path_parent(arena, path_resolve(arena, "/proc/self/exe")), "lawbook-mpi");
  execv(program, (char *const *)argv);
  fprintf(stderr, "lawbook: error: cannot run %s: %s; install libopenmpi-dev, and build again\n",
          program, strerror(errno));
  return LAWBOOK_ERROR;
}

static lawbook_status run_request(lawbook_session *session, const lawbook_operation *operation,
                                  const Command *command, const lawbook_peers *peers) {
  lawbook_request *request = lawbook_request_new(operation->name);
  VEC_EACH (option, command->options)
    lawbook_request_option(request, option->name, option->value);
  VEC_EACH (argument, command->arguments)
    lawbook_request_argument(request, *argument);
  if (peers)
    lawbook_request_peers(request, peers);
  const lawbook_status status = terminal_run(session, request);
  lawbook_request_free(request);
  return status;
}

static lawbook_status run_front(Arena *arena, lawbook_session *session, const Front *front,
                                const Command *command) {
  char fault[256] = "";
  VEC(FrontOption) options = {};
  if (command->arguments.count)
    snprintf(fault, sizeof fault, "%s takes no arguments", front->about.name);
  for (const lawbook_option *option = front->options; option->name; option++) {
    if (option->fallback)
      vec_push(arena, &options, (FrontOption){option->name, option->fallback});
    VEC_EACH (given, command->options)
      if (strcmp(given->name, option->name) == 0 &&
          lawbook_option_takes(option, given->value, fault, sizeof fault))
        vec_push(arena, &options, *given);
  }
  if (!*fault)
    return front->run(session, (FrontOptions){options.items, options.count});
  fprintf(stderr, "lawbook: error: %s\n", fault);
  return LAWBOOK_ERROR;
}

static int run_operation(Arena *arena, const lawbook_operation *operation, Words words,
                         const lawbook_peers *peers) {
  Command command = {};
  if (!parse(arena, operation, words, &command))
    return LAWBOOK_ERROR;
  if (command.wants_help) {
    help_operation(arena, operation);
    return LAWBOOK_SETTLED;
  }
  command.settings.no_book |= peers && peers->rank > 0;
  lawbook_session *session = lawbook_open(&command.settings);
  const Front *front = command_front(operation);
  const lawbook_status status = front ? run_front(arena, session, front, &command)
                                      : run_request(session, operation, &command, peers);
  lawbook_close(session);
  return (int)status;
}

static bool has_word(const Words *words, const char *word) {
  VEC_EACH (given, *words)
    if (strcmp(*given, word) == 0)
      return true;
  return false;
}

static int run_words(Arena *arena, size_t count, const char **argv, const lawbook_peers *peers) {
  Words words = {arena_copy(arena, argv, (count + 1) * sizeof *argv), count, count + 1};
  if (words.count > 1 && strcmp(words.items[1], "help") == 0)
    words.items[1] = "--help";
  const char *group = NULL;
  if (first_plain_word(arena, &words) < words.count) {
    const lawbook_operation *operation = take_command(arena, &words, &group);
    if (operation && !peers && strcmp(operation->name, "map") == 0 &&
        getenv("OMPI_COMM_WORLD_SIZE"))
      return become_rank(arena, argv);
    if (operation || !group)
      return operation ? run_operation(arena, operation, words, peers) : LAWBOOK_ERROR;
  }
  if (has_word(&words, "--version")) {
    printf("lawbook %s\n", lawbook_version());
    return LAWBOOK_SETTLED;
  }
  const bool asked = has_word(&words, "--help") || has_word(&words, "-h");
  help_list(asked ? stdout : stderr, group ? group : "");
  return asked ? LAWBOOK_SETTLED : LAWBOOK_ERROR;
}

int cli_main(int argc, const char **argv, const lawbook_peers *peers) {
  Arena arena = {};
  const int status = run_words(&arena, (size_t)argc, argv, peers);
  arena_free(&arena);
  return status;
}
