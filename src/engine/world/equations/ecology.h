// An ecology: epoch after epoch, each living agent stakes a part of its budget on an open claim.
#pragma once

#include "engine/advice/agent.h"
#include "engine/world/call.h"

typedef VEC(Claim) Claims;

typedef struct {
  Call *call;
  Agents agents;  // all that the book has had, and so more with each birth
  Claims open;    // loses each that is settled
  uint64_t stake; // in ticks
  size_t population;
  AgentState death;
  Budget budget;

  size_t settled, settled_by_children, births, deaths;
} Ecology;

// Runs until that many epochs have passed, the budget ends or nothing is open. It saves the agents,
// and adds their certificates to the book.
void ecology_run(Ecology *ecology, size_t epochs);
