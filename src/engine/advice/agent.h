// An agent is a named, lasting and mortal search policy: a route with settings of its own. Nothing
// about it bears on truth, and its certificates outlive it.
#pragma once

#include "engine/advice/features.h"
#include "propose/route/schedule.h"
#include "remember/book/shelf.h"
#include "support/base/random.h"

#define AGENT_SHELF "advice.agents"

enum {
  AGENT_NAME_SIZE = 32,
  REMEMBERED_DEEDS = 12,
};

// Books store these numbers. All but the first are ways of being dead.
typedef enum : uint32_t {
  AGENT_ALIVE,
  AGENT_SEALED,     // its private record is kept, and not shown
  AGENT_SUMMARISED, // only its totals are left
  AGENT_BURNED,     // only its name, policy and descent are left
} AgentState;

typedef enum : uint32_t {
  DEED_CERTIFICATE,
  DEED_OBSTRUCTION,
  DEED_HELD_BACK,
  DEED_MISS,
  DEED_INVALID,
  DEED_KINDS,
} DeedKind;

typedef struct {
  uint32_t epoch;
  DeedKind kind;
  char claim[120];
} Deed;

typedef struct {
  float boldness, curiosity; // its values, from 0 to 1
  float taste[BASIN_COUNT];
  uint8_t scars[BASIN_COUNT]; // enough of them are a wound, which locks its route in that basin
  uint8_t visited[BASIN_COUNT];
  Deed deeds[REMEMBERED_DEEDS]; // the latest first
} PrivateRecord;

// Books store these bytes.
typedef struct {
  char name[AGENT_NAME_SIZE], parent[AGENT_NAME_SIZE], route[AGENT_NAME_SIZE];
  int32_t settings[ROUTE_SETTINGS];
  AgentState state;
  uint32_t generation;
  uint32_t born, last_acted, died; // epochs
  uint32_t totals[DEED_KINDS];
  float budget; // in stakes
  PrivateRecord record;
} Agent;

typedef VEC(Agent) Agents;

// `families` ends with NULL. These are the agents that a book starts with: one for each route
// whose settings can be tuned.
Agents agents_found(Arena *arena, const RouteFamily *const *families);

Agents agents_read(Book *book, Diagnostics *diagnostics);

// Never brings a dead agent back.
void agent_save(Book *book, const Agent *agent);

// Its policy as a route with its name. NULL if it is dead, or its route is unknown.
const Route *agent_route(Arena *arena, const RouteFamily *const *families, const Agent *agent);
Text agent_policy(Arena *arena, const RouteFamily *const *families, const Agent *agent);

// The policies of the best living agents that evolution made, to join every schedule.
Routes agents_legacy(Arena *arena, const RouteFamily *const *families, Agents agents);

bool agent_is_wounded(const Agent *agent, Basin basin);
double agent_appetite(const Agent *agent, Basin basin);
double agent_stake(const Agent *agent); // the stakes that it puts on one claim

// Pays the cost, in stakes, and learns from the outcome. A spent agent dies in that way.
void agent_experience(Agent *agent, Basin basin, Deed deed, double cost, AgentState death);

// It takes a part of the parent's budget, its tastes, and a mutation of its policy and values.
Agent agent_child(const RouteFamily *const *families, Agent *parent, uint32_t epoch, size_t serial,
                  Random *random);
