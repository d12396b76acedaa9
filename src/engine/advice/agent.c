// The lives of agents.
#include "engine/advice/agent.h"

#include <math.h>

#define TASTE_RATE 0.1
#define STARTING_BUDGET 40.0F
#define STAKES_FOR_A_REWARD 4.0

enum {
  SCARS_IN_A_WOUND = 12,
  LEGACY_ROUTES = 4,
  LEGACY_ROUND = 5,
  LEGACY_TICKS = 512000,
};

static const double rewards[DEED_KINDS] = {[DEED_CERTIFICATE] = 3,
                                           [DEED_OBSTRUCTION] = 1.5,
                                           [DEED_HELD_BACK] = 0.5,
                                           [DEED_MISS] = -1,
                                           [DEED_INVALID] = -2};

// Three syllables tell the agents of one book apart.
static void name_agent(Agent *agent, size_t serial) {
  static const char consonants[] = "bdfgklmnprstvz", vowels[] = "aeiou";
  constexpr size_t syllables = (sizeof consonants - 1) * (sizeof vowels - 1);
  constexpr size_t names = syllables * syllables * syllables;
  size_t digits = (serial * 104729 + 12345) % names + serial / names * names;
  char *at = agent->name;
  for (; at < agent->name + 6 || digits; digits /= syllables) {
    *at++ = consonants[digits % syllables / (sizeof vowels - 1)];
    *at++ = vowels[digits % (sizeof vowels - 1)];
  }
  *at = 0;
}

Agents agents_found(Arena *arena, const RouteFamily *const *families) {
  Agents agents = {};
  for (; *families; families++)
    for (size_t i = 0; (*families)->settings[1].name && i < (*families)->route_count; i++) {
      const Route *route = &(*families)->routes[i];
      Agent agent = {.budget = STARTING_BUDGET, .record = {.boldness = 0.5F, .curiosity = 0.5F}};
      name_agent(&agent, agents.count);
      snprintf(agent.route, sizeof agent.route, "%s", route->name);
      memcpy(agent.settings, route->settings, sizeof agent.settings);
      if (route->seeks != SEEKS_OBSTRUCTION)
        vec_push(arena, &agents, agent);
    }
  return agents;
}

static float within(float value, float least, float most) {
  return fminf(fmaxf(value, least), most); // NaN becomes the least
}

// A stored agent may be anything, and this makes it one that could exist.
static void tame(Agent *agent) {
  char *names[] = {agent->name, agent->parent, agent->route};
  for (size_t i = 0; i < COUNT_OF(names); i++) {
    names[i][AGENT_NAME_SIZE - 1] = 0;
    names[i][strspn(names[i], "abcdefghijklmnopqrstuvwxyz0123456789-")] = 0;
  }
  agent->state = MIN(agent->state, AGENT_BURNED);
  agent->budget = within(agent->budget, 0, 1e6F);
  agent->record.boldness = within(agent->record.boldness, 0, 1);
  agent->record.curiosity = within(agent->record.curiosity, 0, 1);
  for (size_t i = 0; i < BASIN_COUNT; i++)
    agent->record.taste[i] = within(agent->record.taste[i], -100, 100);
  for (Deed *deed = agent->record.deeds; deed < agent->record.deeds + REMEMBERED_DEEDS; deed++) {
    deed->kind = MIN(deed->kind, DEED_INVALID);
    deed->claim[sizeof deed->claim - 1] = 0;
  }
}

typedef struct {
  Arena *arena;
  Agents agents;
} Roll;

static bool enrol(void *context, Text, Text value) {
  Roll *roll = context;
  Agent agent;
  if (shelf_value_read(value, &agent, sizeof agent)) {
    tame(&agent);
    vec_push(roll->arena, &roll->agents, agent);
  }
  return true;
}

static int by_birth(const void *a, const void *b) {
  const Agent *left = a, *right = b;
  return left->born != right->born ? (left->born < right->born ? -1 : 1)
                                   : strcmp(left->name, right->name);
}

Agents agents_read(Book *book, Diagnostics *diagnostics) {
  Roll roll = {.arena = diagnostics->arena};
  shelf_scan(book, AGENT_SHELF, TEXT(""), enrol, &roll, diagnostics);
  vec_sort(&roll.agents, by_birth);
  return roll.agents;
}

static Text replace_unless_dead(void *agent, Arena *, Text old) {
  Agent stored;
  const bool is_dead = shelf_value_read(old, &stored, sizeof stored) && stored.state != AGENT_ALIVE;
  return is_dead ? old : (Text){agent, sizeof(Agent)};
}

void agent_save(Book *book, const Agent *agent) {
  shelf_change(book, AGENT_SHELF, text_of(agent->name), replace_unless_dead, KEY_OF(*agent));
}

const Route *agent_route(Arena *arena, const RouteFamily *const *families, const Agent *agent) {
  const RouteFamily *family;
  const Route *origin = route_named(families, text_of(agent->route), &family);
  if (!origin || agent->state != AGENT_ALIVE)
    return NULL;
  Route *route = route_tuned(arena, family, origin, agent->settings);
  route->name = text_format(arena, "%s" AGENT_MARK "%s", origin->name, agent->name).data;
  route->first_round = LEGACY_ROUND;
  route->first_ticks = LEGACY_TICKS;
  return route;
}

Text agent_policy(Arena *arena, const RouteFamily *const *families, const Agent *agent) {
  const RouteFamily *family;
  const Route *origin = route_named(families, text_of(agent->route), &family);
  Buffer out = {.arena = arena};
  buffer_add_string(&out, agent->route);
  for (size_t i = 0; origin && i < ROUTE_SETTINGS && family->settings[i].name; i++)
    if (agent->settings[i] != origin->settings[i])
      buffer_printf(&out, " %s=%d", family->settings[i].name, agent->settings[i]);
  return buffer_text(&out);
}

static int by_certificates(const void *a, const void *b) {
  const uint32_t left = ((const Agent *)a)->totals[DEED_CERTIFICATE],
                 right = ((const Agent *)b)->totals[DEED_CERTIFICATE];
  return left != right ? (left < right ? 1 : -1) : by_birth(a, b);
}

Routes agents_legacy(Arena *arena, const RouteFamily *const *families, Agents agents) {
  Routes routes = {};
  vec_sort(&agents, by_certificates);
  VEC_EACH (agent, agents) {
    const Route *route = agent_route(arena, families, agent);
    if (route && agent->generation && agent->totals[DEED_CERTIFICATE] &&
        routes.count < LEGACY_ROUTES)
      vec_push(arena, &routes, route);
  }
  return routes;
}

bool agent_is_wounded(const Agent *agent, Basin basin) {
  return agent->record.scars[basin] >= SCARS_IN_A_WOUND;
}

double agent_appetite(const Agent *agent, Basin basin) {
  const PrivateRecord *record = &agent->record;
  return expf(record->taste[basin] + (record->visited[basin] ? 0 : 2 * record->curiosity));
}

double agent_stake(const Agent *agent) {
  return pow(4, 2 * agent->record.boldness - 1);
}

static void die(Agent *agent, uint32_t epoch, AgentState death) {
  agent->state = death;
  agent->died = epoch;
  agent->budget = 0;
  if (death != AGENT_SEALED)
    agent->record = (PrivateRecord){};
  if (death == AGENT_BURNED)
    memset(agent->totals, 0, sizeof agent->totals);
}

void agent_experience(Agent *agent, Basin basin, Deed deed, double cost, AgentState death) {
  PrivateRecord *record = &agent->record;
  const double reward = rewards[deed.kind];
  const bool has_gained = deed.kind < DEED_HELD_BACK;
  agent->totals[deed.kind]++;
  agent->last_acted = deed.epoch;
  agent->budget += (float)((has_gained ? STAKES_FOR_A_REWARD * reward : 0) - cost);
  record->taste[basin] =
      within(record->taste[basin] + (float)(TASTE_RATE * (reward - cost)), -10, 10);
  record->visited[basin] = true;
  if (has_gained)
    record->scars[basin] = 0;
  else if (reward < 0)
    record->scars[basin] = (uint8_t)MIN(record->scars[basin] - reward, SCARS_IN_A_WOUND);
  if (has_gained || record->deeds[REMEMBERED_DEEDS - 1].kind >= DEED_HELD_BACK ||
      !record->deeds[REMEMBERED_DEEDS - 1].epoch) {
    memmove(record->deeds + 1, record->deeds, sizeof record->deeds - sizeof deed);
    record->deeds[0] = deed;
  }
  if (agent->budget <= 0)
    die(agent, deed.epoch, death);
}

static float nudged(float value, Random *random) {
  return within(value + (float)(random_unit(random) - 0.5) / 2, 0, 1);
}

Agent agent_child(const RouteFamily *const *families, Agent *parent, uint32_t epoch, size_t serial,
                  Random *random) {
  Agent child = {.generation = parent->generation + 1,
                 .born = epoch,
                 .budget = STARTING_BUDGET / 2,
                 .record = {nudged(parent->record.boldness, random),
                            .curiosity = nudged(parent->record.curiosity, random)}};
  name_agent(&child, serial);
  memcpy(child.parent, parent->name, sizeof child.parent);
  memcpy(child.route, parent->route, sizeof child.route);
  memcpy(child.settings, parent->settings, sizeof child.settings);
  memcpy(child.record.taste, parent->record.taste, sizeof child.record.taste);
  child.budget += parent->budget / 4;
  parent->budget -= parent->budget / 4;
  const RouteFamily *family;
  if (route_named(families, text_of(parent->route), &family))
    route_settings_mutate(family, child.settings, random);
  return child;
}
