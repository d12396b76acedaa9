// Finding agents, and summing one up.
#include "engine/world/equations/roster.h"

#include "engine/world/equations/advisor.h"
#include "engine/world/session.h"

bool call_agents(Call *call, Agents *agents) {
  Diagnostics diagnostics = {.arena = &call->arena};
  *agents = agents_read(session_book(call->session), &diagnostics);
  if (!agents->count)
    *agents = agents_found(&call->arena, route_families);
  return !diagnostics_error(&diagnostics) || call_fail_with(call, &diagnostics);
}

const Agent *agent_named(Agents agents, const char *name) {
  VEC_EACH (agent, agents)
    if (strcmp(agent->name, name) == 0)
      return agent;
  return NULL;
}

const Agent *call_agent(Call *call, Agents agents) {
  const Agent *agent = agent_named(agents, call->arguments.items[0]);
  if (!agent)
    call_fail(call, "there is no agent named %s; `lawbook agents --all` lists them",
              call->arguments.items[0]);
  return agent;
}

Advice agent_advice(Call *call, const Agent *agent) {
  static const char *const states[] = {[AGENT_ALIVE] = "alive",
                                       [AGENT_SEALED] = "sealed",
                                       [AGENT_SUMMARISED] = "summarised",
                                       [AGENT_BURNED] = "burned"};
  const Text policy = agent_policy(&call->arena, route_families, agent);
  Advice advice = advice_new(call, text_of(agent->name));
  advice_set(&advice, "state", json_string(states[agent->state]));
  advice_set(&advice, "parent", json_string(*agent->parent ? agent->parent : NULL));
  advice_set(&advice, "policy", json_text(policy));
  advice_set_number(&advice, "generation", agent->generation);
  advice_set_number(&advice, "budget", agent->budget);
  advice_set_number(&advice, "certificates", agent->totals[DEED_CERTIFICATE]);
  advice_set_number(&advice, "scars", agent->totals[DEED_MISS] + 2.0 * agent->totals[DEED_INVALID]);
  advice_set_number(&advice, "held_back", agent->totals[DEED_HELD_BACK]);
  buffer_printf(&advice.text, "%-8s %-10s generation %-3u budget %-6.1f certificates %-4u %s\n",
                agent->name, states[agent->state], agent->generation, agent->budget,
                agent->totals[DEED_CERTIFICATE], policy.data);
  return advice;
}
