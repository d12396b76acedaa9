// lawbook intake: prose, read as claims where it can be.
#include "engine/advice/intake.h"

#include "engine/api/operation.h"
#include "engine/world/advice_write.h"
#include "engine/world/equations/decider.h"
#include "engine/world/equations/decision_write.h"
#include "engine/world/equations/problem.h"
#include "engine/world/session.h"
#include "verify/witness/printable.h"

static const Option options[] = {
    {"timeout", LAWBOOK_OPTION_NUMBER, "SECONDS", "for each claim; with 0, only the book is asked",
     "10", .most = 1e9},
    {},
};

static Verdict decide_reading(Advice *advice, Decider *decider, const char *reading,
                              Json *answers) {
  Call *call = advice->call;
  Arena *arena = &call->arena;
  Answer answer = answer_new(arena, text_of(reading));
  Problem problem;
  answer.verdict = VERDICT_ERROR;
  Decision *decision =
      problem_read(arena, &(Statement){STATED_AS_LINE, "", text_of(reading), .line = 1}, (Text){},
                   &problem, &answer.diagnostics)
          ? decider_decide(decider, 0, &problem.claim, (Laws){}, &answer.diagnostics)
          : NULL;
  if (decision) {
    answer.verdict = book_wait(session_book(call->session), decision->ticket, &answer.diagnostics)
                         ? decision->verdict
                         : VERDICT_ERROR;
    (call->json ? decision_detail : decision_describe)(decision, false, &answer);
  }
  if (call->json) {
    answer_write_json(&answer); // its fields borrow from the decision
    json_push(arena, answers,
              *json_read_unbounded(arena, buffer_text(&answer.text), &answer.diagnostics));
  } else {
    call_show(call, &answer.diagnostics);
    buffer_printf(&advice->text, "\nRead as %s", buffer_text(&answer.text).data);
  }
  if (decision)
    decision_free(decision);
  call_raise(call, verdict_status(answer.verdict));
  return answer.verdict;
}

// Yes or no to the sentence as it was read, or NULL.
static const char *decide_segment(Advice *advice, const Segment *segment) {
  Call *call = advice->call;
  Decider *decider = decider_open(
      call, (DeciderSettings){call_number(call, "timeout"), .finite = segment->finite});
  Json answers = json_array();
  size_t counts[VERDICT_COUNT] = {};
  VEC_EACH (claim, segment->claims)
    counts[decide_reading(advice, decider, *claim, &answers)]++;
  decider_close(decider);
  advice_set(advice, "claims", answers);
  if (!counts[VERDICT_FALSE] &&
      (!counts[VERDICT_TRUE] || counts[VERDICT_TRUE] < segment->claims.count))
    return NULL;
  return (counts[VERDICT_FALSE] > 0) == segment->asks_for_counterexample ? "yes" : "no";
}

static void take_in(Call *call, const Segment *segment) {
  Arena *arena = &call->arena;
  Advice advice = advice_new(call, segment->text);
  Json ambiguities = json_array();
  advice_set_number(&advice, "line", (double)segment->line);
  advice_set(&advice, "world", json_string(segment->world));
  advice_set(&advice, "request", json_string(segment->request));
  buffer_printf(&advice.text, "“%s”\n", printable(arena, segment->text));
  VEC_EACH (ambiguity, segment->ambiguities) {
    json_push(arena, &ambiguities, json_string(*ambiguity));
    buffer_printf(&advice.text, "  Ambiguous: %s.\n", *ambiguity);
  }
  advice_set(&advice, "ambiguities", ambiguities);
  const char *reply = decide_segment(&advice, segment);
  advice_set(&advice, "under_this_reading", json_string(reply));
  if (segment->request) {
    buffer_printf(&advice.text, "  A task (%s): %s.\n\n", segment->world,
                  printable(arena, text_of(segment->request)));
    call_raise(call, LAWBOOK_OPEN);
  } else {
    buffer_printf(&advice.text, "\nUnder this reading: %s. The sentence itself stays advisory.\n\n",
                  reply ? reply : "open");
  }
  advice_print(&advice);
}

static void run(Call *call) {
  Diagnostics diagnostics = {.arena = &call->arena};
  VEC_EACH (argument, call->arguments) {
    Text prose = text_of(*argument);
    if (call_has_file(call, *argument) &&
        !call_read_text(call, &call->arena, *argument, &prose, &diagnostics))
      continue;
    const Segments segments = intake_read(&call->arena, prose);
    VEC_EACH (segment, segments)
      if (!atomic_load(&call->cancelled))
        take_in(call, segment);
  }
  if (diagnostics_error(&diagnostics))
    call_fail_with(call, &diagnostics);
}

const Operation intake_operation = {
    .about = {"intake", "TEXT | FILE...",
              "read questions in English, and decide those that are about laws",
              "Each sentence is shown with the reading that was used, or with what is needed to "
              "formalise it.",
              .served = true, .is_slow = true},
    .least_arguments = 1,
    .most_arguments = ANY_NUMBER,
    .options = {options},
    .run = run,
};
