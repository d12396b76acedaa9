// The book's agents, for the commands that show them.
#pragma once

#include "engine/advice/agent.h"
#include "engine/world/advice_write.h"

// The founders, if the book has no agents yet. False after failing the call.
bool call_agents(Call *call, Agents *agents);

// The one that the call's argument names. NULL after failing the call.
const Agent *call_agent(Call *call, Agents agents);

const Agent *agent_named(Agents agents, const char *name); // or NULL

// Its public record, as fields and as one line.
Advice agent_advice(Call *call, const Agent *agent);
