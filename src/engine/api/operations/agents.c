// lawbook agents: the search policies that live in the book.
#include "engine/api/operation.h"
#include "engine/world/equations/roster.h"

static const Option options[] = {
    {"all", LAWBOOK_OPTION_FLAG, .help = "the dead too"},
    {},
};

static void run(Call *call) {
  Agents agents;
  if (!call_agents(call, &agents))
    return;
  VEC_EACH (agent, agents)
    if (agent->state == AGENT_ALIVE || call_has(call, "all")) {
      Advice advice = agent_advice(call, agent);
      advice_print(&advice);
    }
}

const Operation agents_operation = {
    .about = {"agents",
              .summary = "list the agents: search policies with budgets, tastes and children",
              .served = true},
    .options = {options},
    .run = run,
};
