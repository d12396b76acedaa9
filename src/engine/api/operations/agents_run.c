// lawbook agents run: an ecology on the claims that are still open.
#include "engine/api/operation.h"
#include "engine/map/chosen_laws.h"
#include "engine/map/known.h"
#include "engine/world/equations/decider.h"
#include "engine/world/equations/ecology.h"
#include "engine/world/equations/roster.h"
#include "engine/world/equations/statements.h"
#include "engine/world/session.h"

enum {
  MOST_CLAIMS = 100000
};

static const Option options[] = {
    {"timeout", LAWBOOK_OPTION_NUMBER, "SECONDS", "for the whole run", "30", .least = 0.001,
     .most = 1e9},
    {"epochs", LAWBOOK_OPTION_INTEGER, "N", "in each, every living agent tries one claim", "1000",
     .least = 1, .most = 1e6},
    {"stake", LAWBOOK_OPTION_INTEGER, "TICKS", "what an agent usually spends on a claim", "2000000",
     .least = 100, .most = 1e12},
    {"population", LAWBOOK_OPTION_INTEGER, "N",
     "children are born until so many live; with 0, none are", "24", .most = 256},
    {"on-death", LAWBOOK_OPTION_CHOICE, "seal|summarise|burn", "what becomes of a private record",
     .fallback = "summarise"},
    {},
};

static bool claims_of_chart(Call *call, Claims *claims) {
  const Chart *chart = call_chart(call);
  const LawPairs pairs = chart ? chart_open_pairs(chart, call, MOST_CLAIMS) : (LawPairs){};
  VEC_EACH (pair, pairs)
    vec_push(&call->arena, claims,
             (Claim){chart->set->signature, &chart->set->laws[pair->hypothesis], 1,
                     &chart->set->laws[pair->goal], 1});
  return chart;
}

static bool claims_of_arguments(Call *call, Claims *claims) {
  Arena *arena = &call->arena;
  Diagnostics diagnostics = {.arena = arena};
  Statements *statements = statements_open(call);
  if (!statements)
    return false;
  Decider *decider = decider_open(call, (DeciderSettings){.read_only = true});
  Problem problem;
  for (Statement statement; claims->count < MOST_CLAIMS &&
                            statements_next(statements, arena, &statement, &diagnostics);) {
    if (!problem_read(arena, &statement, text_of(call_text(call, "constants")), &problem,
                      &diagnostics))
      break;
    Decision *decision = decider_decide(decider, 0, &problem.claim, (Laws){}, &diagnostics);
    if (!decision->evidence)
      vec_push(arena, claims, claim_copy(arena, &problem.claim));
    decision_free(decision);
  }
  decider_close(decider);
  statements_close(statements);
  return !diagnostics_error(&diagnostics) || call_fail_with(call, &diagnostics);
}

static void run(Call *call) {
  Ecology ecology = {
      call,
      .stake = (uint64_t)call_integer(call, "stake"),
      .population = (size_t)call_integer(call, "population"),
      .death = call_text_is(call, "on-death", "seal")   ? AGENT_SEALED
               : call_text_is(call, "on-death", "burn") ? AGENT_BURNED
                                                        : AGENT_SUMMARISED,
  };
  if (!call_agents(call, &ecology.agents) ||
      !(call->arguments.count ? claims_of_arguments : claims_of_chart)(call, &ecology.open))
    return;
  ecology.budget = call_budget(call, call_number(call, "timeout"));
  ecology_run(&ecology, (size_t)call_integer(call, "epochs"));
  Diagnostics diagnostics = {.arena = &call->arena};
  if (!book_flush(session_book(call->session), &diagnostics)) {
    call_fail_with(call, &diagnostics);
    return;
  }
  Advice advice = advice_new(call, TEXT("ecology"));
  advice_set_number(&advice, "settled", (double)ecology.settled);
  advice_set_number(&advice, "settled_by_children", (double)ecology.settled_by_children);
  advice_set_number(&advice, "open", (double)ecology.open.count);
  advice_set_number(&advice, "births", (double)ecology.births);
  advice_set_number(&advice, "deaths", (double)ecology.deaths);
  buffer_printf(&advice.text,
                "The agents settled %zu claim%s, their children %zu of them; %zu stay open. %zu "
                "were born, and %zu died.\n",
                ecology.settled, plural(ecology.settled), ecology.settled_by_children,
                ecology.open.count, ecology.births, ecology.deaths);
  advice_print(&advice);
  call_raise(call, ecology.open.count ? LAWBOOK_OPEN : LAWBOOK_SETTLED);
}

const Operation agents_run_operation = {
    .about = {"agents run", "[FILE...]", "let the agents compete on open claims, and evolve",
              "The claims are the problems of the files, or else the open pairs among the laws of "
              "--order or --laws. "
              "The policies of the best surviving children join every later search.",
              .served = true, .is_slow = true},
    .most_arguments = ANY_NUMBER,
    .options = {law_set_options, options},
    .run = run,
};
