// lawbook pocket patterns: what the stored documents keep saying.
#include "engine/api/operation.h"
#include "engine/world/aisp/pockets.h"
#include "engine/world/session.h"
#include "language/aisp/parse.h"
#include "remember/pocket/pattern.h"
#include "verify/witness/printable.h"

enum {
  MOST_PATTERNS = 200
};

static const Option options[] = {
    {"rounds", LAWBOOK_OPTION_INTEGER, "N", "how often to unify the two most similar patterns", "5",
     .most = MOST_PATTERNS},
    {"sample", LAWBOOK_OPTION_INTEGER, "N", "without ids: read at most so many pockets", "10000",
     .least = 1, .most = 1e6},
    {},
};

static void report(Call *call, const Pattern *pattern) {
  Arena *arena = &call->arena;
  const Text text = pattern_text(arena, pattern);
  const Text example = aisp_span_text(pattern->items[0].document, pattern->items[0].node->span);
  Answer answer = answer_new(arena, text);
  answer.verdict = VERDICT_ACCEPTED;
  answer_set(&answer, "instances", json_integer(arena, (int64_t)pattern->count));
  answer_set(&answer, "example", json_text(example));
  buffer_printf(&answer.text, "%6zu  %s    such as  %s\n", pattern->count, printable(arena, text),
                printable(arena, example));
  answer_deliver(call, &answer);
}

static void run(Call *call) {
  Arena *arena = &call->arena;
  Diagnostics diagnostics = {.arena = arena};
  Book *book = session_book(call->session);
  PocketIds ids = {};
  Patterns patterns = {};
  if (!call_pocket_ids(call, &ids))
    return;
  if (!ids.count && !pocket_list(book, (size_t)call_integer(call, "sample"), &ids, &diagnostics)) {
    call_fail_with(call, &diagnostics);
    return;
  }
  VEC_EACH (id, ids) {
    Nucleus nucleus;
    if (pocket_open(book, arena, *id, &nucleus, &(PublicKey){}, &diagnostics))
      patterns_learn(arena, &patterns,
                     aisp_parse(arena, nucleus.definition, &(Diagnostics){.arena = arena}));
  }
  call_show(call, &diagnostics);
  patterns_generalise(arena, &patterns, MOST_PATTERNS, (size_t)call_integer(call, "rounds"));
  VEC_EACH (pattern, patterns.list)
    if (pattern->count > 1)
      report(call, pattern);
}

const Operation pocket_patterns_operation = {
    .about = {"pocket patterns", "[ID...]",
              "find the statements that recur in pockets, and generalise them", .served = true},
    .most_arguments = ANY_NUMBER,
    .options = {options},
    .run = run,
};
