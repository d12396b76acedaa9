// Proposer programs.
#include "propose/outside/proposer.h"

#include "support/base/utf8.h"

#include <ctype.h>

enum {
  QUOTED_ERROR_BYTES = 400
};

struct Proposer {
  VEC(const char *) words; // then NULL
};

// Takes the next word off `*rest`. NULL if a quote is left open.
static const char *take_word(Arena *arena, const char **rest) {
  Buffer word = {.arena = arena};
  char quote = 0;
  for (; **rest && (quote || !isspace((unsigned char)**rest)); ++*rest) {
    if (quote ? **rest == quote : **rest == '\'' || **rest == '"')
      quote = quote ? 0 : **rest;
    else
      buffer_add_byte(&word, **rest);
  }
  return quote ? NULL : buffer_text(&word).data;
}

const Proposer *proposer_open(Arena *arena, const char *command, Diagnostics *diagnostics) {
  Proposer *proposer = NEW(arena, Proposer);
  for (const char *rest = command; *(rest += strspn(rest, " \t\n\v\f\r"));) {
    const char *word = take_word(arena, &rest);
    if (!word) {
      diagnose_error(diagnostics, "proposer", NO_SPAN, "a quote is left open in: %s", command);
      return NULL;
    }
    vec_push(arena, &proposer->words, word);
  }
  const char *name = proposer->words.count ? proposer->words.items[0] : "";
  const char *program = program_find(arena, name);
  if (!program) {
    diagnose_error(diagnostics, "proposer", NO_SPAN, "cannot find the program '%s'", name)->hint =
        "name a program on PATH, or give the path of an executable file, such as ./propose.py";
    return NULL;
  }
  proposer->words.items[0] = program;
  vec_push(arena, &proposer->words, NULL);
  return proposer;
}

bool proposer_ask(Arena *arena, const Proposer *proposer, const Json *question,
                  const Budget *budget, Text *reply, Diagnostics *diagnostics) {
  Buffer input = {.arena = arena};
  json_write(&input, question);
  buffer_add_byte(&input, '\n');
  const Process process = {.arguments = proposer->words.items,
                           .environment = process_user_environment(arena),
                           .input = buffer_text(&input),
                           .deadline = budget->deadline,
                           .cancelled = budget->cancelled};
  const ProcessResult result = process_run(arena, &process);
  if (process_succeeded(&result)) {
    *reply = result.output;
    return true;
  }
  Text complaint = text_trim(result.errors);
  complaint = text_from(complaint, complaint.size - MIN(complaint.size, QUOTED_ERROR_BYTES));
  while (complaint.size && utf8_continues(complaint.data[0]))
    complaint = text_from(complaint, 1);
  diagnose_error(diagnostics, "proposer", NO_SPAN, "the proposer %s%s%.*s",
                 process_describe_end(arena, &result), complaint.size ? ": " : "",
                 TEXT_ARGS(complaint));
  return false;
}
