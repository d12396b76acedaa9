// Follows a script's assertion stack.
#include "language/logic/smt/script.h"

#include "support/base/limits.h"

struct SmtCommand {
  const Sexp *sexp;
  const SmtCommand *previous;
};

typedef struct {
  Arena *arena;
  const SmtCommand *last, *logic;
  VEC(const SmtCommand *) levels;
} Stack;

static bool is_among(Text name, const char *list) {
  Text rest = text_of(list);
  for (Text word; text_split(&rest, ' ', &word);)
    if (text_equal(word, name))
      return true;
  return false;
}

static const char *change_level(Stack *stack, const Sexp *command) {
  int64_t count = 1;
  const bool pushes = sexp_starts(command, "push");
  if (sexp_at(command, 1) && !text_to_integer(sexp_at(command, 1)->text, &count))
    return "expected a number of levels";
  if ((uint64_t)count > (pushes ? LIMIT_NESTING - stack->levels.count : stack->levels.count))
    return pushes ? "this pushes past the limit of nesting"
                  : "this pops more levels than were pushed";
  while (count--)
    if (pushes)
      vec_push(stack->arena, &stack->levels, stack->last);
    else
      stack->last = vec_pop(&stack->levels);
  return NULL;
}

// Returns what is wrong with the command, or NULL.
static const char *follow(Stack *stack, const Sexp *command, SmtQueries *queries) {
  const Text name = sexp_at(command, 0) ? sexp_at(command, 0)->text : (Text){};
  if (is_among(name,
               "assert declare-const declare-fun declare-sort declare-datatype declare-datatypes "
               "define-const define-fun define-fun-rec define-funs-rec define-sort set-logic")) {
    stack->last = arena_copy(stack->arena, &(SmtCommand){command, stack->last}, sizeof(SmtCommand));
    stack->logic = text_is(name, "set-logic") ? stack->last : stack->logic;
  } else if (is_among(name, "check-sat check-sat-assuming")) {
    vec_push(stack->arena, queries, (SmtQuery){command, stack->last});
  } else if (is_among(name, "push pop")) {
    return change_level(stack, command);
  } else if (is_among(name, "reset reset-assertions")) {
    stack->last = stack->logic = text_is(name, "reset") ? NULL : stack->logic;
    stack->levels.count = 0;
  } else if (!is_among(name, "set-info set-option echo eval simplify") &&
             !text_starts_with(name, "get-")) {
    return "this is no command of SMT-LIB 2.6";
  }
  return NULL;
}

bool smt_script_read(Arena *arena, Text text, SmtQueries *queries, Diagnostics *diagnostics) {
  const Sexp *script = sexp_read(arena, text, diagnostics), *command;
  Stack stack = {.arena = arena};
  for (size_t i = 0; (command = sexp_at(script, i)) && !sexp_starts(command, "exit"); i++) {
    const char *problem = follow(&stack, command, queries);
    if (problem) {
      diagnose_error(diagnostics, "syntax", command->span, "%s", problem);
      return false;
    }
  }
  if (script && !queries->count)
    diagnose_error(diagnostics, "syntax", NO_SPAN, "the script asks nothing")->hint =
        "assert the negation of the property, and end with (check-sat)";
  return queries->count;
}

SmtCommands smt_query_commands(Arena *arena, const SmtQuery *query) {
  SmtCommands commands = {};
  for (const SmtCommand *command = query->last; command; command = command->previous)
    vec_push(arena, &commands, NULL);
  size_t at = commands.count;
  for (const SmtCommand *command = query->last; command; command = command->previous)
    commands.items[--at] = command->sexp;
  return commands;
}

Text smt_query_text(Arena *arena, const SmtQuery *query) {
  Buffer out = {.arena = arena};
  SmtCommands commands = smt_query_commands(arena, query);
  vec_push(arena, &commands, query->check);
  VEC_EACH (command, commands) {
    sexp_write(&out, *command);
    buffer_add_byte(&out, '\n');
  }
  return buffer_text(&out);
}
