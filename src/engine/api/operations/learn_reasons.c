// lawbook learn reasons: the features that explain whole families of answers.
#include "engine/advice/proposal.h"
#include "engine/advice/reason.h"
#include "engine/api/operation.h"
#include "engine/map/chosen_laws.h"
#include "engine/map/known.h"
#include "engine/world/advice_write.h"

static const Option options[] = {
    {"top", LAWBOOK_OPTION_INTEGER, "N", "how many to find", "12", .least = 1, .most = 1000},
    {},
};

static Json propose(const Chart *chart, Arena *arena, const Reason *reason) {
  Buffer rule = {.arena = arena};
  reason_write(&rule, reason);
  Json fields = json_object();
  json_set(arena, &fields, "rule", json_text(buffer_text(&rule)));
  json_set(arena, &fields, "coverage", json_integer(arena, (int64_t)reason->coverage));
  json_set(arena, &fields, "new", json_integer(arena, (int64_t)reason->fresh));
  json_set(arena, &fields, "open", json_integer(arena, (int64_t)reason->open));
  const Text summary = text_format(
      arena, "%s It covers %llu pairs with no exception, %llu of them new; %llu more are open.",
      rule.data, (unsigned long long)reason->coverage, (unsigned long long)reason->fresh,
      (unsigned long long)reason->open);
  return proposal_offer(chart->book, arena, "reason", buffer_text(&rule), summary, fields);
}

static void run(Call *call) {
  const Chart *chart = call_chart(call);
  if (!chart)
    return;
  if (!claim_is_magma(
          &(Claim){chart->set->signature, .goals = chart->set->laws, chart->set->count})) {
    call_fail(call, "reasons are found among equations of one binary operation");
    return;
  }
  const Reasons reasons =
      reasons_find(&call->arena, &chart->projection, (size_t)call_integer(call, "top"));
  Json proposals = json_array();
  VEC_EACH (reason, reasons)
    if (reason->coverage > reason->open)
      json_push(&call->arena, &proposals, propose(chart, &call->arena, reason));
  proposals_print(call, &proposals,
                  "The book knows too little about these laws; run `lawbook map` first.");
}

const Operation learn_reasons_operation = {
    .about = {"learn reasons", NULL, "find the few features that explain whole families of answers",
              .served = true, .is_slow = true},
    .options = {law_set_options, options},
    .run = run,
};
