// A constructor plan, as fields and as text.
#include "engine/world/equations/plan.h"

#include "engine/advice/continuation.h"
#include "engine/advice/features.h"
#include "language/algebra/notation.h"
#include "remember/book/known_models.h"
#include "verify/kernel/kernel.h"

enum {
  TURNS_SHOWN = 20
};

static void add_list(Answer *answer, const char *field, const char *title, Json words) {
  answer_set(answer, field, words);
  buffer_printf(&answer->text, "  %s:%s", title, words.count ? "" : " none");
  for (size_t i = 0; i < words.count; i++)
    buffer_printf(&answer->text, "%s %.*s", i ? "," : "", TEXT_ARGS(words.items[i].text));
  buffer_add_byte(&answer->text, '\n');
}

static Json model_sizes(Arena *arena, const Attempt *task) {
  const Claim *claim = &task->claim;
  Json sizes = json_array();
  for (size_t i = 0, last = 0; i < task->model_count; i++) {
    Budget budget = {.tick_limit = TICKS_PER_SECOND / 100};
    uint8_t *standings = NEW_ARRAY(arena, uint8_t, claim->hypothesis_count);
    kernel_survey(&(Check){arena, &budget, NULL}, task->models[i], claim->hypotheses,
                  claim->hypothesis_count, standings);
    const size_t size = model_size(task->models[i]);
    if (size > last && size != UINT32_MAX &&
        !memchr(standings, LAW_FAILS, claim->hypothesis_count) &&
        !memchr(standings, LAW_UNJUDGED, claim->hypothesis_count)) {
      json_push(arena, &sizes, json_integer(arena, (int64_t)size));
      last = size;
    }
  }
  return sizes;
}

static void add_signals(const Episode *episode, Answer *answer) {
  Arena *arena = answer->diagnostics.arena;
  Json ended = json_array(), unfit = json_array();
  for (size_t i = 0; i < episode->schedule->routes.count; i++) {
    const Route *route = episode->schedule->routes.items[i];
    if (!route_applies(route, &episode->task.claim))
      json_push(arena, &unfit, json_string(route->name));
    else if (episode->next_round[i] > LAST_ROUND)
      json_push(arena, &ended, json_string(route->name));
  }
  add_list(answer, "model_sizes", "Sizes of known models of the hypotheses",
           model_sizes(arena, &episode->task));
  add_list(answer, "ended", "Routes that are exhausted or ruled out", ended);
  add_list(answer, "unfit", "Routes that do not apply", unfit);
}

static void add_turns(const Episode *episode, Answer *answer) {
  Arena *arena = answer->diagnostics.arena;
  Json turns = json_array();
  buffer_add_string(&answer->text, "  The first trials:\n");
  VEC_EACH (turn, episode->schedule->turns) {
    if (turns.count == TURNS_SHOWN || turn->round < episode->next_round[turn->place] ||
        !route_applies(turn->route, &episode->task.claim))
      continue;
    Json json = json_object();
    json_set(arena, &json, "route", json_string(turn->route->name));
    json_set(arena, &json, "ticks", json_integer(arena, (int64_t)turn->ticks));
    json_push(arena, &turns, json);
    buffer_printf(&answer->text, "    %-24s %12llu ticks\n", turn->route->name,
                  (unsigned long long)turn->ticks);
  }
  answer_set(answer, "plan", turns);
}

void plan_describe(const Decision *decision, Answer *answer) {
  Arena *arena = answer->diagnostics.arena;
  buffer_add_string(&answer->text, "\n  Its basin: ");
  basin_write(&answer->text, claim_basin(&decision->claim));
  buffer_add_string(&answer->text, ".\n");
  add_signals(&decision->episode, answer);
  add_turns(&decision->episode, answer);
  const Curriculum curriculum = curriculum_for(arena, &decision->claim);
  Json stages = json_array();
  buffer_add_string(&answer->text, "  With --curriculum, if it stays hard:\n");
  VEC_EACH (action, curriculum) {
    Buffer claim = {.arena = arena};
    claim_write(&claim, &action->claim);
    Json stage = json_object();
    json_set(arena, &stage, "action", json_string(action_name(action->kind)));
    json_set(arena, &stage, "claim", json_text(buffer_text(&claim)));
    json_push(arena, &stages, stage);
    buffer_printf(&answer->text, "    %-20s %s\n", action_name(action->kind), claim.data);
  }
  answer_set(answer, "curriculum", stages);
}
