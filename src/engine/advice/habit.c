// From telemetry to habits, and from habits to turns.
#include "engine/advice/habit.h"

#include "engine/advice/proposal.h"

#define LEAST_SUPPORT 3
#define LEAST_SUCCESS 0.6
#define MOST_RISK 0.5 // the share of its ticks that gave nothing

static Json propose(Book *book, Arena *arena, Basin basin, const Turn *turn, const Experience *sum,
                    double episodes) {
  const double success = sum->successes / episodes,
               risk = 1 - sum->successful_ticks / MAX(sum->ticks, 1);
  Buffer summary = {.arena = arena};
  buffer_add_string(&summary, "When ");
  basin_write(&summary, basin);
  buffer_printf(&summary, ", try %s first, for %llu ticks. It settled %.0f of %.0f.",
                turn->route->name, (unsigned long long)turn->ticks, sum->successes, episodes);
  Json fields = json_object();
  json_set(arena, &fields, "basin", json_integer(arena, basin));
  json_set(arena, &fields, "route", json_string(turn->route->name));
  json_set(arena, &fields, "round", json_integer(arena, turn->round));
  json_set(arena, &fields, "support", json_real(arena, sum->successes));
  json_set(arena, &fields, "success", json_real(arena, success));
  json_set(arena, &fields, "risk", json_real(arena, risk));
  return proposal_offer(book, arena, "habit", text_format(arena, "%d %s", basin, turn->route->name),
                        buffer_text(&summary), fields);
}

Json habits_propose(Book *book, Arena *arena, const Schedule *schedule) {
  Json habits = json_array();
  for (Basin basin = BASIN_THEORIES; basin < BASIN_COUNT; basin++) {
    const RouteExperience *experience = telemetry_read(book, arena, schedule, basin);
    double episodes = 0, settled = 0;
    VEC_EACH (turn, schedule->turns) {
      episodes = MAX(episodes, experience[turn->place].rounds[turn->round].trials);
      settled += experience[turn->place].rounds[turn->round].successes;
    }
    episodes = MAX(episodes, settled);
    // No two routes can each settle most of the episodes, so the first turn that does is the habit.
    Experience *sums = NEW_ARRAY(arena, Experience, schedule->routes.count);
    VEC_EACH (turn, schedule->turns) {
      const Experience *round = &experience[turn->place].rounds[turn->round];
      Experience *sum = &sums[turn->place];
      sum->successes += round->successes;
      sum->ticks += round->ticks;
      sum->successful_ticks += round->successful_ticks;
      if (basin != BASIN_ALL_LAWS && sum->successes >= LEAST_SUPPORT &&
          sum->successes >= LEAST_SUCCESS * episodes &&
          sum->successful_ticks >= (1 - MOST_RISK) * sum->ticks) {
        json_push(arena, &habits, propose(book, arena, basin, turn, sum, episodes));
        break;
      }
    }
  }
  return habits;
}

void habits_open(Arena *arena, const Json *proposals, const Schedule *schedule, Basin basin,
                 Turns *turns) {
  for (size_t i = 0; i < json_length(proposals); i++) {
    const Json *habit = json_at(proposals, i);
    const size_t place = schedule_place(schedule, json_as_text(json_get(habit, "route")));
    int64_t its_basin, round;
    if (place != SIZE_MAX && json_as_integer(json_get(habit, "basin"), &its_basin) &&
        its_basin == basin && json_as_integer(json_get(habit, "round"), &round) &&
        round >= schedule->routes.items[place]->first_round && round <= LAST_ROUND)
      vec_push(arena, turns, schedule_turn(schedule, place, (int)round));
  }
}
