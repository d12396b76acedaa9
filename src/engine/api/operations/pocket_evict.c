// lawbook pocket evict: forgets pockets, after a preview.
#include <time.h>

#include "engine/api/operation.h"
#include "engine/world/aisp/pockets.h"
#include "engine/world/session.h"
#include "remember/pocket/evict.h"

enum {
  SECONDS_IN_A_DAY = 86400
};

static const Option options[] = {
    {"older-than", LAWBOOK_OPTION_NUMBER, "DAYS", "without ids: those unused for so long", "90",
     .most = 1e6},
    {"confirm", LAWBOOK_OPTION_FLAG, .help = "remove them; without it, only show which"},
    {},
};

static void list(Call *call, PocketIds ids, const char *fate) {
  Arena arena = {};
  VEC_EACH (id, ids) {
    arena_reset(&arena);
    Answer answer = answer_new(&arena, pocket_id_text(&arena, *id));
    answer.verdict = VERDICT_ACCEPTED;
    answer_set(&answer, "fate", json_string(fate));
    buffer_printf(&answer.text, "%s  %s\n", answer.id.text.data, fate);
    answer_deliver(call, &answer);
  }
  arena_free(&arena);
}

static void run(Call *call) {
  Diagnostics diagnostics = {.arena = &call->arena};
  Book *book = session_book(call->session);
  const bool confirmed = call_has(call, "confirm");
  const int64_t age = (int64_t)(call_number(call, "older-than") * SECONDS_IN_A_DAY);
  PocketIds candidates = {};
  if (!call_pocket_ids(call, &candidates))
    return;
  if (!candidates.count)
    pockets_unused_since(book, time(NULL) - age, &candidates, &diagnostics);
  const Eviction plan = eviction_plan(book, candidates, &diagnostics);
  if (diagnostics_error(&diagnostics) ||
      (confirmed && !eviction_carry_out(book, &plan, &diagnostics))) {
    call_fail_with(call, &diagnostics);
    return;
  }
  list(call, plan.doomed, confirmed ? "removed" : "to be removed");
  list(call, plan.spared, "spared");
  call_note(call, "%zu pocket%s %s, and %zu spared because others refer to them.",
            plan.doomed.count, plural(plan.doomed.count),
            confirmed ? "removed" : "would be removed by --confirm", plan.spared.count);
}

const Operation pocket_evict_operation = {
    .about = {"pocket evict", "[ID...]",
              .summary = "show the pockets that are long unused, and remove them"},
    .most_arguments = ANY_NUMBER,
    .options = {options},
    .run = run,
};
