// lawbook learn tilt: the weights that experience gives to routes.
#include <math.h>

#include "engine/api/operation.h"
#include "engine/world/advice_write.h"
#include "engine/world/equations/advisor.h"
#include "engine/world/equations/statements.h"
#include "engine/world/session.h"

static const Option options[] = {
    {"schedule", LAWBOOK_OPTION_CHOICE, "lite|spectral", "which tilt", .fallback = "lite"},
    {"maps", LAWBOOK_OPTION_FLAG, .help = "from the experience of `map`, not that of `decide`"},
    {"top", LAWBOOK_OPTION_INTEGER, "N", "how many turns to show", "20", .least = 1, .most = 10000},
    {},
};

static void print_turn(Call *call, const TiltedTurn *it, bool is_spectral) {
  Advice advice = advice_new(call, text_of(it->turn.route->name));
  const struct {
    const char *name;
    double value;
  } numbers[] = {{"ticks", (double)it->turn.ticks},
                 {"trials", it->trials},
                 {"weight", it->weight},
                 {"base", it->base},
                 {"taste", it->taste},
                 {"projection", it->projection},
                 {"compression", it->compression},
                 {"cost", it->cost},
                 {"scars", it->scars},
                 {"h", it->h},
                 {"q", it->q},
                 {"share", it->share}};
  for (size_t i = 0; i < COUNT_OF(numbers) - (is_spectral ? 0 : 3); i++)
    advice_set_number(&advice, numbers[i].name, numbers[i].value);
  buffer_printf(&advice.text, "%-24s %10llu %8.0f %7.2f", it->turn.route->name,
                (unsigned long long)it->turn.ticks, it->trials, it->weight);
  if (is_spectral)
    buffer_printf(&advice.text, " %9.2e %9.2e %9.2e\n", it->h, it->q, it->share);
  else
    buffer_printf(&advice.text, " %6.2f %6.2f %6.2f %6.2f %6.2f %5.0f\n", it->base, it->taste,
                  it->projection, it->compression, it->cost, it->scars);
  advice_print(&advice);
}

static void run(Call *call) {
  Problem problem;
  Basin basin = call_has(call, "maps") ? BASIN_MAPS : BASIN_ALL_LAWS;
  if (call->arguments.count && !call_problem(call, &problem))
    return;
  if (call->arguments.count)
    basin = claim_basin(&problem.claim);
  Advisor *advisor = advisor_open(call);
  const bool is_spectral = advisor_tilt(advisor) == TILT_SPECTRAL;
  const Tilt tilt = tilt_of(session_book(call->session), &call->arena, advisor_fixed(advisor),
                            basin, advisor_tilt(advisor));
  if (!tilt.count)
    call_note(call, "The book has too little experience yet, so the fixed order is used.");
  else if (!call->json)
    call_printf(call, "%-24s %10s %8s %7s %s\n", "route", "ticks", "trials", "weight",
                is_spectral ? "        h         q     share"
                            : "  base  taste  proj. compr.   cost scars");
  for (size_t i = 0; i < MIN(tilt.count, (size_t)call_integer(call, "top")); i++)
    print_turn(call, &tilt.items[i], is_spectral);
  advisor_close(advisor);
}

const Operation learn_tilt_operation = {
    .about = {"learn tilt", "[HYPOTHESIS... GOAL]",
              "show the order of trials that experience suggests, and why",
              "With a claim, the order is that of its basin. Weights and their terms are natural "
              "logarithms.",
              .served = true},
    .most_arguments = ANY_NUMBER,
    .options = {options},
    .run = run,
};
