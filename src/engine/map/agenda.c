// A law that has refuted few goals is likely to be strong. Weak hypotheses go first, each against
// its strongest open goals, so that one proof brings in a whole row that is finished already.
#include "engine/map/agenda.h"

enum {
  // A trial gets one goal for this many ticks, and more whenever it settles some.
  TICKS_PER_GOAL_TO_PROVE = 128,
  TICKS_PER_GOAL_TO_REFUTE = 16,
  MOST_CONSEQUENCES = 24,
  FIRST_VALUED_ROUND = 7,
  MOST_VALUED = 256,
  CHANGES_PER_RANKING = 64, // as a fraction of the laws
};

Agenda agenda_new(Arena *arena, Chart *chart, const Schedule *schedule) {
  const LawSet *set = chart->set;
  Agenda agenda = {chart,
                   attempts_load(arena, chart->book, set, schedule),
                   .ranks = 1,
                   .experience = telemetry_read(chart->book, arena, schedule, BASIN_MAPS),
                   .by_strength = NEW_ARRAY(arena, uint32_t, set->count),
                   .by_weakness = NEW_ARRAY(arena, uint32_t, set->count),
                   .open = NEW_ARRAY(arena, uint64_t, bits_words(set->count))};
  vec_reserve(arena, &agenda.hypotheses, set->count);
  for (uint32_t law = 0; law < set->count; law++)
    agenda.by_strength[law] = agenda.by_weakness[law] = law;
  return agenda;
}

static int by_number(const void *left, const void *right) {
  const uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
  return (a > b) - (a < b);
}

// Among laws that look equally strong, the first of the set leads in both orders.
static void rank_laws(Agenda *agenda) {
  const BitMatrix refuted = agenda->chart->projection.refuted;
  const uint32_t count = agenda->chart->set->count;
  uint64_t *keys = heap_allocate(count, sizeof *keys);
  for (uint32_t law = 0; law < count; law++)
    keys[law] = (uint64_t)bits_count(matrix_row(refuted, law), refuted.words) << 32 | law;
  qsort(keys, count, sizeof *keys, by_number);
  for (uint32_t start = 0, end = 0; start < count; start = end) {
    while (end < count && keys[end] >> 32 == keys[start] >> 32)
      end++;
    for (uint32_t i = start; i < end; i++)
      agenda->by_strength[i] = agenda->by_weakness[count - end + i - start] = (uint32_t)keys[i];
  }
  free(keys);
  agenda->changes_at_ranking = agenda->chart->changes;
}

static bool stands_for_itself(const Projection *projection, uint32_t law) {
  const uint32_t *duals = projection->set->duals;
  return bits_has(projection->leading, law) && (!duals || projection->leaders[duals[law]] >= law);
}

// Small models cost least and tell the strong laws from the weak, so they open the map.
static bool next_turn(Agenda *agenda) {
  const Turns turns = agenda->attempts.schedule->turns;
  while (!agenda->has_opened && agenda->cursor < turns.count) {
    agenda->turn = turns.items[agenda->cursor++];
    if (agenda->turn.round == 0 && agenda->turn.route->seeks == SEEKS_FINITE_MODEL)
      return true;
  }
  agenda->cursor = agenda->has_opened ? agenda->cursor : 0;
  agenda->has_opened = true;
  if (agenda->cursor == turns.count)
    return false;
  agenda->turn = turns.items[agenda->cursor++];
  return true;
}

// Once trials are long and the hypotheses few, the most valuable goes first.
static void rank_by_value(Agenda *agenda) {
  const Projection *projection = &agenda->chart->projection;
  const Outlook outlook =
      outlook_from(agenda->attempts.schedule, agenda->experience, agenda->turn.round);
  PairValue values[MOST_VALUED];
  const size_t count = agenda->hypotheses.count;
  for (size_t i = 0; i < count; i++) {
    const uint32_t law = agenda->hypotheses.items[i], *goal = agenda->by_weakness;
    projection_open(projection, law, projection->leading, agenda->open);
    while (!bits_has(agenda->open, *goal))
      goal++;
    values[i] = pair_value(projection, &outlook, law, *goal);
  }
  qsort(values, count, sizeof *values, pair_value_compare);
  for (size_t i = 0; i < count; i++)
    agenda->hypotheses.items[count - 1 - i] = values[i].hypothesis;
}

static bool is_ours(const Agenda *agenda, uint32_t law) {
  const uint64_t task[] = {law, agenda->turn.place};
  return agenda->ranks == 1 ||
         text_hash(KEY_OF(task)) % (uint64_t)agenda->ranks == (uint64_t)agenda->rank;
}

// False if no law has an open goal.
static bool list_hypotheses(Agenda *agenda) {
  Chart *chart = agenda->chart;
  Projection *projection = &chart->projection;
  projection_settle(projection);
  if (chart->changes - agenda->changes_at_ranking > chart->set->count / CHANGES_PER_RANKING ||
      (agenda->turn.round == 0 && chart->changes > agenda->changes_at_ranking))
    rank_laws(agenda);
  bool is_unfinished = false;
  for (uint32_t i = chart->set->count; i-- > 0;) {
    const uint32_t law = agenda->by_weakness[i];
    if (!bits_has(chart->unfinished, law))
      continue;
    if (!bits_has(projection->leading, law) ||
        !projection_open(projection, law, projection->leading, agenda->open)) {
      bits_remove(chart->unfinished, law);
      continue;
    }
    is_unfinished = true;
    if (is_ours(agenda, law) && !attempts_cover(&agenda->attempts, &agenda->turn, law))
      agenda->hypotheses.items[agenda->hypotheses.count++] = law;
  }
  if (agenda->turn.round >= FIRST_VALUED_ROUND && agenda->hypotheses.count <= MOST_VALUED)
    rank_by_value(agenda);
  return is_unfinished;
}

bool agenda_next(Agenda *agenda, Task *task) {
  for (;;) {
    while (agenda->hypotheses.count) {
      const uint32_t law = vec_pop(&agenda->hypotheses);
      const Turn turn = agenda->turn;
      const bool refutes = turn.route->seeks == SEEKS_FINITE_MODEL;
      *task = (Task){turn, law,
                     .most_goals = 1 + turn.ticks / (refutes ? TICKS_PER_GOAL_TO_REFUTE
                                                             : TICKS_PER_GOAL_TO_PROVE)};
      if (stands_for_itself(&agenda->chart->projection, law))
        return true;
    }
    if (!next_turn(agenda) || !list_hypotheses(agenda))
      return false;
  }
}

size_t agenda_open_goals(Agenda *agenda, const Task *task) {
  const Chart *chart = agenda->chart;
  const Projection *projection = &chart->projection;
  const size_t count =
      projection_open(projection, task->hypothesis, projection->leading, agenda->open);
  const uint64_t *infinite = chart->infinite[task->hypothesis];
  const Seeks seeks = task->turn.route->seeks;
  if (!infinite || seeks == SEEKS_PROOF || seeks == SEEKS_INFINITE_MODEL)
    return count;
  bits_subtract(agenda->open, infinite, projection->implies.words);
  return bits_count(agenda->open, projection->implies.words);
}

static void advise(const Chart *chart, Arena *arena, uint32_t hypothesis, Attempt *attempt) {
  const BitMatrix implies = chart->projection.implies;
  Law *consequences = NEW_ARRAY(arena, Law, MOST_CONSEQUENCES);
  BITS_EACH (law, matrix_row(implies, hypothesis), implies.words) {
    if (law != hypothesis)
      consequences[attempt->consequence_count++] = chart->set->laws[law];
    if (attempt->consequence_count == MOST_CONSEQUENCES)
      break;
  }
  attempt->consequences = consequences;
  attempt->models = chart->models.items;
  attempt->model_count = chart->models.count;
}

Attempt agenda_attempt(Agenda *agenda, Arena *arena, Task *task) {
  const LawSet *set = agenda->chart->set;
  const size_t open = agenda_open_goals(agenda, task), count = MIN(open, task->most_goals);
  task->has_every_goal = count == open;
  task->open_goals = open;
  Law *goals = arena_reserve(arena, count * sizeof *goals);
  for (size_t i = 0, taken = 0; taken < count; i++)
    if (bits_has(agenda->open, agenda->by_strength[i]))
      goals[taken++] = set->laws[agenda->by_strength[i]];
  Attempt attempt = {{set->signature, &set->laws[task->hypothesis], 1, goals, count},
                     .arena = arena};
  advise(agenda->chart, arena, task->hypothesis, &attempt);
  return attempt;
}
