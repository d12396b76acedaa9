// lawbook agents lineage: an agent's ancestors and children.
#include "engine/api/operation.h"
#include "engine/world/equations/roster.h"

static void print_agent(Call *call, const Agent *agent) {
  Advice advice = agent_advice(call, agent);
  advice_print(&advice);
}

static void run(Call *call) {
  Agents agents;
  const Agent *agent = call_agents(call, &agents) ? call_agent(call, agents) : NULL;
  VEC(const Agent *) line = {};
  for (const Agent *it = agent; it && line.count < agents.count;
       it = agent_named(agents, it->parent))
    vec_push(&call->arena, &line, it);
  while (line.count)
    print_agent(call, vec_pop(&line));
  VEC_EACH (child, agents)
    if (agent && strcmp(child->parent, agent->name) == 0)
      print_agent(call, child);
}

const Operation agents_lineage_operation = {
    .about = {"agents lineage", "NAME", "list an agent's ancestors, itself and its children",
              .served = true},
    .least_arguments = 1,
    .most_arguments = 1,
    .run = run,
};
