// lawbook learn habits: routes that keep working in a basin.
#include "engine/advice/habit.h"
#include "engine/api/operation.h"
#include "engine/world/advice_write.h"
#include "engine/world/equations/advisor.h"
#include "engine/world/session.h"

static void run(Call *call) {
  Advisor *advisor = advisor_open(call);
  const Json habits =
      habits_propose(session_book(call->session), &call->arena, advisor_fixed(advisor));
  proposals_print(call, &habits, "No route has worked often enough to be a habit.");
  advisor_close(advisor);
}

const Operation learn_habits_operation = {
    .about = {"learn habits", NULL, "propose which route to try first on which claims",
              "A habit has settled at least 3 claims of its basin and 60% of them, and has wasted "
              "at most half its "
              "ticks. It steers once it is accepted.",
              .served = true},
    .run = run,
};
