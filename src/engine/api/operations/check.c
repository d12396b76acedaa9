// lawbook check: hands each file to its world.
#include "engine/api/operation.h"
#include "engine/world/checking.h"

static const Option options[] = {
    {"format", LAWBOOK_OPTION_CHOICE, "text|json|sarif", "how to answer", .fallback = "text"},
    {0},
};

typedef struct {
  Call *call;
  size_t counts[VERDICT_COUNT];
  size_t total;
} Report;

static void deliver(void *context, Answer *answer) {
  Report *report = context;
  report->counts[answer->verdict]++;
  report->total++;
  answer_deliver(report->call, answer);
}

static void run(Call *call) {
  Report report = {.call = call};
  check_subjects(call, deliver, &report);
  if (report.total > 1)
    call_note(call, "%zu accepted, %zu rejected, %zu open, %zu unreadable",
              report.counts[VERDICT_ACCEPTED], report.counts[VERDICT_REJECTED],
              report.counts[VERDICT_OPEN], report.counts[VERDICT_ERROR]);
}

const Operation check_operation = {
    .about = {"check", "PATH...", "check evidence that someone brings", .served = true},
    .most_arguments = ANY_NUMBER,
    .options = {options},
    .takes_world_options = true,
    .run = run,
};
