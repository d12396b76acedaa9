// lawbook check: hands each file to its world.
#include "engine/api/operation.h"
#include "engine/world/checking.h"
#include "engine/world/tally.h"

static void deliver(void *tally, Answer *answer) {
  tally_deliver(tally, answer);
}

static void run(Call *call) {
  Tally tally = {.call = call};
  if (!attest_begin(call))
    return;
  check_subjects(call, deliver, &tally);
  attest_end(call);
  tally_finish(&tally);
  if (tally.total > 1)
    call_note(call, "%zu accepted, %zu rejected, %zu open, %zu unreadable",
              tally.counts[VERDICT_ACCEPTED], tally.counts[VERDICT_REJECTED],
              tally.counts[VERDICT_OPEN], tally.counts[VERDICT_ERROR]);
}

const Operation check_operation = {
    .about = {"check", "PATH...", "check evidence that someone brings", .served = true},
    .most_arguments = ANY_NUMBER,
    .options = {tally_options, attest_options, trust_options},
    .takes_world_options = true,
    .run = run,
};
